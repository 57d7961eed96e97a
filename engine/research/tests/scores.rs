//! Ratings from scores, apart from any game.

use gyoji_core::{Digest, Kind, Seed, Stream};
use gyoji_research::{
    Contest, Identity, Participant,
    scores::{Conditions, Rating, Ratings, Scored},
};

/// Each letter is a player, by seat.
fn game(seed: u32, seated: &str, scores: &[i64], course: u32) -> Scored {
    let (digest, seats) = (|number: u32| Digest::of(&number.to_le_bytes()), scores.len());
    let participant = |(name, own): (char, &i64)| Participant {
        player: Identity::new(name, Kind::Model),
        place: 1 + scores.iter().filter(|&other| other > own).count() as u32,
        fallbacks: 0,
        cost_micros: None,
    };
    let (name, title, options) = Default::default();
    let (conditions, hash) = (digest(seats as u32), digest(0));
    Scored {
        conditions: Conditions { conditions, hash, name, title, options, seats },
        contest: Contest::new(seated.chars().zip(scores).map(participant).collect()),
        scores: scores.into(),
        seed_hash: digest(seed),
        legs: 1,
        course: digest(course),
    }
}

fn rate(games: &[Scored]) -> Ratings {
    Ratings::of_games(games).unwrap().remove(0)
}

fn player(ratings: Ratings, name: &str) -> Rating {
    ratings.players.into_iter().find(|player| player.who.name == name).unwrap()
}

#[test]
fn the_legs_of_a_deal_are_one_comparison_by_total_score() {
    // Each wins with the good cards, but "a" wins more with them.
    let ratings = rate(&[game(1, "ab", &[9, -9], 1), game(1, "ba", &[2, -2], 2)]);
    assert_eq!((ratings.games, ratings.comparisons, ratings.deals), (2, 1, 1));
    let (a, alone) = (player(ratings, "a"), player(rate(&[game(1, "ab", &[1, 0], 1)]), "a"));
    assert_eq!((a.rating, a.rating_95), (alone.rating, alone.rating_95));
    assert_eq!((a.games, a.wins, a.score.mean_score, a.score.mean_score_95), (2, 1, 3.5, None));
}

#[test]
fn a_seating_that_always_gives_the_same_game_is_one_comparison() {
    let same = Vec::from_iter((0..20).map(|seed| game(seed, "ab", &[1, 0], 0)));
    let ratings = rate(&same);
    assert_eq!((ratings.games, ratings.comparisons, ratings.repeats), (20, 1, 19));
    assert_eq!(player(ratings, "a").rating_95, player(rate(&same[..1]), "a").rating_95);

    // To drop these repeats would make 20 wins in 21 look like an even match.
    let ratings = rate(&[same, vec![game(20, "ab", &[0, 1], 1)]].concat());
    assert_eq!((ratings.comparisons, ratings.repeats), (21, 19));
}

#[test]
fn a_game_of_one_seat_has_mean_scores_and_no_ratings() {
    let ratings = rate(&[game(1, "a", &[3], 1), game(2, "b", &[8], 2), game(3, "b", &[6], 3)]);
    let rows =
        ratings.players.iter().map(|it| (&*it.who.name, it.pool, it.rating, it.score.mean_score));
    assert_eq!(Vec::from_iter(rows), [("b", 1, None, 7.0), ("a", 1, None, 3.0)]);
}

const EDGE: i64 = 2;

/// A deal is worth up to 30 to one seat, and play adds up to 6 either way. "a" gains [`EDGE`].
fn league(games: u32, is_paired: bool, dice: &mut Stream) -> Ratings {
    let mut spread = |most: i64| *dice.choose(&Vec::from_iter(-most..=most)).unwrap();
    let (mut played, mut luck) = (Vec::new(), 0);
    for number in 0..games {
        let is_return = number % 2 == 1;
        if !(is_paired && is_return) {
            luck = spread(30);
        }
        let first = luck + spread(6) + if is_return { -EDGE } else { EDGE };
        let seed = if is_paired { number / 2 } else { number };
        played.push(game(seed, if is_return { "ba" } else { "ab" }, &[first, -first], number));
    }
    rate(&played)
}

#[test]
fn pairing_narrows_the_interval_and_both_intervals_cover() {
    const LEAGUES: u32 = 1000;
    let mut dice = Seed::from_text("scores").key(0).stream(0);
    // In a deal "a" is ahead if two throws of play add up to more than -2 * EDGE.
    let sums =
        Vec::from_iter((-6..=6).flat_map(|one| (-6..=6).map(move |two| one + two + 2 * EDGE)));
    let points: i64 = sums.iter().map(|sum| sum.signum() + 1).sum();
    let share = points as f64 / (2 * sums.len()) as f64;
    let true_rating = 1500.0 + 200.0 * (share / (1.0 - share)).log10();
    for games in [10, 40] {
        let [apart, paired] = [false, true].map(|is_paired| {
            let (mut width, mut held, mut rating_held) = (0.0, 0, 0);
            for _ in 0..LEAGUES {
                let a = player(league(games, is_paired, &mut dice), "a");
                let [low, high] = a.score.mean_score_95.unwrap();
                width += (high - low) / f64::from(LEAGUES);
                held += u32::from((low..=high).contains(&(EDGE as f64)));
                let [low, high] = a.rating_95.unwrap().map(f64::from);
                rating_held += u32::from((low..=high).contains(&true_rating));
            }
            (width, held, rating_held)
        });
        println!("{games} games: apart {apart:.2?}, paired {paired:.2?}");
        assert!(paired.0 < apart.0 / 2.0, "{paired:?} {apart:?}");
        assert!(paired.1 >= 940 && apart.1 >= 940 && paired.2 >= 940, "{paired:?} {apart:?}");
    }
}
