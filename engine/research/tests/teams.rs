//! The model, on made-up players whose strengths are known.

use gyoji_core::{Digest, Kind, Seed, Stream};
use gyoji_research::{
    Identity, PLAYERS_MAX,
    teams::{Board, BoardRatings, Contest, Member, Ratings},
};

/// Each letter of `sides` is a side of one role, and wins alone.
fn board(title: &str, sides: &str) -> Board {
    Board {
        digest: Digest::of(title.as_bytes()),
        title: title.into(),
        sides: sides.chars().map(|side| vec![side.into()]).collect(),
        endings: (0..sides.len()).map(|side| vec![side]).collect(),
    }
}

fn member(name: impl ToString, role: char) -> Member {
    Member {
        player: Identity::new(name.to_string(), Kind::Model),
        role: role.into(),
        survived: false,
        ballots: 0,
        ballots_at_opponents: 0,
        fallbacks: 0,
        cost_micros: None,
    }
}

/// "abc/d 1": a, b and c are side V, d is side W, and the second ending came.
fn game(text: &str) -> Contest {
    let (teams, ending) = text.split_once(' ').unwrap();
    let sides = &"VWX"[..teams.split('/').count()];
    let teams = teams.split('/').zip(sides.chars());
    let members = teams.flat_map(|(team, role)| team.chars().map(move |name| member(name, role)));
    Contest { board: board("", sides), ending: ending.parse().unwrap(), members: members.collect() }
}

fn rate_all(contests: &[Contest]) -> Vec<BoardRatings> {
    Ratings::of_contests(&Vec::from_iter(contests)).unwrap().boards
}

fn rate(contests: &[Contest]) -> BoardRatings {
    let [only] = rate_all(contests).try_into().unwrap();
    only
}

fn figures(contests: &[Contest]) -> Vec<String> {
    let players = rate(contests).players.into_iter().map(|it| {
        let sides = it.sides.iter().map(|side| side.rating.map_or("-".into(), |it| it.to_string()));
        format!(
            "{} {} {:?} {}",
            it.who.name,
            it.rating,
            it.rating_95,
            Vec::from_iter(sides).join(" ")
        )
    });
    players.collect()
}

/// Games of six against three, which the six win 60 times in 100 among equals. `truth` has each
/// player's points above the mean, on each side.
fn league(truth: &[[i32; 2]], games: usize, random: &mut Stream) -> Vec<Contest> {
    let mut order = Vec::from_iter(0..truth.len());
    let game = |_| {
        random.shuffle(&mut order);
        let total =
            |team: &[usize], side: usize| team.iter().map(|&it| truth[it][side]).sum::<i32>();
        let lead = 70 + total(&order[..6], 0) - total(&order[6..9], 1);
        let chance = 1.0 / (1.0 + 10_f64.powf(-f64::from(lead) / 400.0));
        let members = order.iter().zip("VVVVVVWWW".chars()).map(|(name, role)| member(name, role));
        let ending = usize::from(f64::from(random.below(1 << 30)) >= chance * f64::from(1 << 30));
        Contest { board: board("", "VW"), ending, members: members.collect() }
    };
    (0..games).map(game).collect()
}

fn random(name: &str) -> Stream {
    Seed::from_text(name).key(0).stream(0)
}

/// Player 0 is strong only among the three, and player 1 only among the six.
const TRUTH: [[i32; 2]; 12] = [
    [0, 200],
    [160, -40],
    [150, 150],
    [80, 60],
    [40, 40],
    [0, 0],
    [0, 0],
    [-20, -60],
    [-60, -20],
    [-80, -80],
    [-120, -100],
    [-150, -150],
];

/// The expected figures are from SciPy: BFGS on the posterior, and a Hessian by differences.
#[test]
fn ratings_agree_with_a_separate_fit() {
    let two = ["abc/d 0", "abd/c 0", "acd/b 1", "bcd/a 1", "abe/c 0", "cde/a 1", "bce/d 1"];
    assert_eq!(
        figures(&two.map(game)),
        [
            "a 1664 [1402, 1927] 1673 1655",
            "b 1610 [1339, 1881] 1612 1609",
            "e 1446 [1130, 1762] 1441 -",
            "d 1439 [1208, 1670] 1435 1444",
            "c 1340 [1098, 1583] 1340 1341"
        ]
    );
    let three = ["ab/c/d 0", "ac/d/b 2", "bd/a/c 1", "cd/b/a 2", "ad/c/b 0"];
    assert_eq!(
        figures(&three.map(game)),
        [
            "a 1708 [1481, 1936] 1708 1714 1703",
            "b 1516 [1301, 1731] 1516 1507 1525",
            "d 1445 [1209, 1681] 1457 1441 1438",
            "c 1331 [1073, 1588] 1319 1338 1335"
        ]
    );
}

#[test]
fn a_long_league_finds_each_players_strength_on_each_side() {
    for player in rate(&league(&TRUTH, 6000, &mut random("long"))).players {
        let truth = TRUTH[player.who.name.parse::<usize>().unwrap()];
        assert!((player.rating - 1500 - (truth[0] + truth[1]) / 2).abs() < 25, "{player:?}");
        for (side, truth) in player.sides.iter().zip(truth) {
            assert!((side.rating.unwrap() - 1500 - truth).abs() < 45, "{player:?}");
        }
        assert!(player.sides_told_apart);
    }
}

#[test]
fn about_95_in_100_intervals_hold_the_true_rating() {
    let (mut random, mut overall, mut by_side) = (random("coverage"), 0, 0);
    for _ in 0..125 {
        for player in rate(&league(&TRUTH, 96, &mut random)).players {
            let truth = TRUTH[player.who.name.parse::<usize>().unwrap()];
            let holds =
                |[low, high]: [i32; 2], truth| u32::from((low..=high).contains(&(1500 + truth)));
            overall += holds(player.rating_95, (truth[0] + truth[1]) / 2);
            by_side +=
                (0..2).map(|at| holds(player.sides[at].rating_95.unwrap(), truth[at])).sum::<u32>();
        }
    }
    assert!((1395..=1463).contains(&overall), "{overall} of 1500");
    assert!((2790..=2955).contains(&by_side), "{by_side} of 3000");
}

#[test]
fn equals_are_seldom_told_apart_and_unequals_are_in_time() {
    let mut random = random("equals");
    let told_apart =
        (0..200).filter(|_| rate(&league(&[[0; 2]; 9], 45, &mut random)).tells_players_apart());
    let told_apart = told_apart.count();
    assert!(told_apart <= 10, "{told_apart} of 200");

    let mut truth = [[0; 2]; 9];
    (truth[0], truth[1]) = ([200; 2], [-200; 2]);
    let players = rate(&league(&truth, 400, &mut random)).players;
    let ranks = Vec::from_iter(players.iter().map(|player| player.rank_95));
    assert_eq!(ranks, [&[[1, 1]][..], &[[2, 8]; 7], &[[9, 9]]].concat());
}

#[test]
fn where_nobody_sits_out_no_strength_is_put_down_to_one_side() {
    let mut truth = [[0; 2]; 9];
    truth[0] = [0, 400];
    let best = rate(&league(&truth, 2000, &mut random("always"))).players.remove(0);
    assert_eq!((&*best.who.name, best.sides_told_apart), ("0", false));
    assert!((best.sides[0].rating.unwrap() - best.sides[1].rating.unwrap()).abs() <= 2, "{best:?}");
    let width = |[low, high]: [i32; 2]| high - low;
    assert!(width(best.sides[0].rating_95.unwrap()) > 4 * width(best.rating_95), "{best:?}");
}

#[test]
fn a_side_that_always_wins_makes_nobody_strong() {
    let games = ["bc/a 1", "ac/b 1", "ab/c 1"].map(game);
    let ratings = rate(&Vec::from_iter(games.iter().cycle().take(60).cloned()));
    assert_eq!(Vec::from_iter(ratings.players.iter().map(|it| it.rating)), [1500; 3]);
    let [village, wolf] = &ratings.players[0].roles[..] else { panic!() };
    let counts = [village, wolf].map(|role| (role.record.wins.wins, role.record.wins.games));
    assert_eq!((counts, ratings.sides[1].wins.wins_95), ([(0, 40), (20, 20)], [94, 100]));
}

#[test]
fn the_order_of_the_games_changes_nothing() {
    let mut games = league(&TRUTH, 30, &mut random("order"));
    let before = figures(&games);
    games.reverse();
    assert_eq!(figures(&games), before);
}

#[test]
fn other_boards_and_players_who_never_met_are_rated_apart() {
    let elsewhere = Contest { board: board("other", "VW"), ..game("ab/c 0") };
    let boards = rate_all(&[elsewhere, game("xy/z 0"), game("ab/c 1"), game("ac/b 0")]);
    let parts = boards.iter().map(|it| (&*it.title, it.pool, it.games, &*it.players[0].who.name));
    assert_eq!(Vec::from_iter(parts), [("", 1, 2, "c"), ("", 2, 1, "x"), ("other", 1, 1, "a")]);
}

#[test]
fn a_side_that_cannot_win_has_no_rating() {
    let mut games = ["a/b/c 0", "b/c/a 1", "c/a/b 1"].map(game);
    games.iter_mut().for_each(|game| game.board.endings.truncate(2));
    for player in rate(&games).players {
        assert_eq!(
            Vec::from_iter(player.sides.iter().map(|it| it.rating.is_some())),
            [true, true, false]
        );
    }
}

#[test]
fn too_many_players_are_refused() {
    let duel =
        |at| Contest { members: vec![member(at, 'V'), member(at + 1, 'W')], ..game("a/b 0") };
    let chain = Vec::from_iter((0..PLAYERS_MAX).map(duel));
    let refusal = Ratings::of_contests(&Vec::from_iter(&chain)).unwrap_err();
    assert_eq!(refusal.to_string(), "the games have 501 players, and at most 500 can be rated");
}
