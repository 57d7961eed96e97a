//! The ratings' model, apart from any game.

use gyoji_core::{Kind, Seed};
use gyoji_research::{Contest, Identity, PLAYERS_MAX, Participant, Ratings};

fn contest(finishers: impl IntoIterator<Item = (u32, String)>) -> Contest {
    let participant = |(place, name): (u32, String)| Participant {
        player: Identity::new(name, Kind::Model),
        place,
        fallbacks: 0,
        cost_micros: None,
    };
    Contest::new(finishers.into_iter().map(participant).collect())
}

/// Each letter is a player, from first to last.
fn order(letters: &str) -> Contest {
    contest((1..).zip(letters.chars().map(String::from)))
}

fn rate(contests: &[Contest]) -> Ratings {
    Ratings::of_contests(&Vec::from_iter(contests)).unwrap()
}

fn figures(contests: &[Contest]) -> Vec<String> {
    let players = rate(contests).players.into_iter();
    players.map(|it| format!("{} {} {:?}", it.who.name, it.rating, it.rating_95)).collect()
}

/// The expected figures are from SciPy: BFGS on the posterior, and a Hessian by differences.
#[test]
fn ratings_agree_with_a_separate_fit() {
    let duels = [vec![order("ab"); 7], vec![order("ba"); 3]].concat();
    assert_eq!(figures(&duels), ["a 1570 [1456, 1683]", "b 1430 [1317, 1544]"]);
    assert_eq!(figures(&vec![order("ab"); 50]), ["a 1890 [1682, 2098]", "b 1110 [902, 1318]"]);
    assert_eq!(
        figures(&["abcdef", "bacfed", "cagbde", "agcb", "fa"].map(order)),
        [
            "a 1741 [1514, 1968]",
            "g 1663 [1394, 1932]",
            "c 1620 [1421, 1820]",
            "b 1571 [1355, 1788]",
            "f 1358 [1112, 1605]",
            "d 1286 [1049, 1522]",
            "e 1259 [1027, 1492]",
        ]
    );
}

#[test]
fn the_order_of_the_games_changes_nothing() {
    let mut contests = ["abcdef", "bacfed", "cagbde", "xy", "yz"].map(order);
    let before = figures(&contests);
    contests.reverse();
    assert_eq!(figures(&contests), before);
}

#[test]
fn two_draws_weigh_as_a_win_and_a_loss_but_are_no_wins() {
    let draw = contest([(1, "a".into()), (1, "b".into()), (3, "c".into())]);
    let drawn = [order("ab"), draw.clone(), draw];
    assert_eq!(figures(&drawn), figures(&["ab", "abc", "bac"].map(order)));
    assert_eq!(Vec::from_iter(rate(&drawn).players.iter().map(|it| it.wins)), [1, 0, 0]);
}

#[test]
fn players_whom_no_game_joins_are_rated_apart() {
    let ratings = rate(&["ab", "wx", "yz", "xy"].map(order));
    let pools = ratings.players.iter().map(|it| format!("{}{}", it.who.name, it.pool));
    assert_eq!(Vec::from_iter(pools), ["w1", "x1", "y1", "z1", "a2", "b2"]);
    assert_eq!(figures(&["ab", "wx", "xw", "wx"].map(order))[2..], figures(&[order("ab")]));
}

#[test]
fn a_bot_is_not_the_model_whose_name_it_bears() {
    let mut impostor = order("ab");
    impostor.participants[0].player.kind = Kind::Bot;
    let players = rate(&[order("ba"), impostor]).players;
    let records = Vec::from_iter(players.iter().map(|it| (&*it.who.name, it.who.kind, it.wins)));
    assert_eq!(records, [("a", Kind::Bot, 1), ("b", Kind::Model, 1), ("a", Kind::Model, 0)]);
}

#[test]
fn a_long_chain_of_players_is_rated_up_to_the_limit() {
    let duel = |at: usize| contest([(1, format!("{at:03}")), (2, format!("{:03}", at + 1))]);
    let chain = Vec::from_iter((0..PLAYERS_MAX).map(duel));
    assert!(Ratings::of_contests(&Vec::from_iter(&chain)).is_err());
    let players = rate(&chain[1..]).players;
    assert_eq!((&*players[0].who.name, &*players[PLAYERS_MAX - 1].who.name), ("001", "500"));
    assert_eq!(players[0].rating + players[PLAYERS_MAX - 1].rating, 3000);
}

#[test]
fn about_95_in_100_intervals_hold_the_true_rating() {
    const TRUTH: [i32; 6] = [1750, 1600, 1500, 1480, 1400, 1270];
    let mut random = Seed::from_text("coverage").key(0).stream(0);
    let mut game = || {
        // Those who finish first in a race of exponential times follow the model exactly.
        let mut times = TRUTH.map(|rating| {
            let uniform = (f64::from(random.below(1 << 30)) + 0.5) / f64::from(1 << 30);
            (-uniform.ln() / 10_f64.powf(f64::from(rating) / 400.0), rating.to_string())
        });
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        contest((1..).zip(times.map(|(_, name)| name)))
    };
    let mut held = 0;
    for _ in 0..500 {
        for player in rate(&[(); 18].map(|()| game())).players {
            let [low, high] = player.rating_95;
            held += u32::from((low..=high).contains(&player.who.name.parse().unwrap()));
        }
    }
    assert!((2805..=2895).contains(&held), "{held} of 3000");
}

#[test]
fn no_two_players_have_one_label_whatever_their_headers_say() {
    let described = |kind, description: &str| Identity {
        description: description.into(),
        ..Identity::new("a", kind)
    };
    let long = "x".repeat(1000);
    let players = [
        Identity::new("a (bot)", Kind::Human),
        described(Kind::Bot, ""),
        described(Kind::Model, "one"),
        described(Kind::Model, &format!("{long}1")),
        described(Kind::Model, &format!("{long}2")),
    ];
    let labels = gyoji_research::labels(&players);
    let [impostor, bot, model, first, second] = players.each_ref().map(|it| labels[it].as_str());
    assert_eq!([impostor, bot, model], ["a (bot)", "a (bot) #2", "a (model, one)"]);
    assert!(first != second && first.len() < 200);
}
