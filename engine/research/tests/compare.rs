//! Paired differences, on made-up players whose true difference is known.

use gyoji_core::{Digest, Kind, Seed, Stream};
use gyoji_research::{
    Contest, Identity, Participant, Rated, Ratings,
    compare::Paired,
    duels::Duel,
    scores::{self, Conditions, Scored},
    teams::{self, Board, Member},
};

type Game = (Digest, Rated);
/// Plays the game of this number. "a" is better than "b" by `edge`, on the game's own scale.
type Play = fn(u32, f64, &mut Stream) -> Vec<Game>;

fn digest(number: u32) -> Digest {
    Digest::of(&number.to_le_bytes())
}

fn uniform(dice: &mut Stream) -> f64 {
    (f64::from(dice.below(1 << 20)) + 0.5) / f64::from(1 << 20)
}

/// Each letter is a seat's player, and the higher score is the better.
fn contest(seated: &str, scores: &[f64]) -> Contest {
    let participant = |(name, own): (char, &f64)| Participant {
        player: Identity::new(name, Kind::Model),
        place: 1 + scores.iter().filter(|&other| other > own).count() as u32,
        fallbacks: 0,
        cost_micros: None,
    };
    Contest::new(seated.chars().zip(scores).map(participant).collect())
}

fn scored(seed: u32, seated: &str, scores: &[i64], course: u32) -> Scored {
    let (name, title, options) = Default::default();
    let (conditions, hash, seats) = (digest(0), digest(0), scores.len());
    Scored {
        conditions: Conditions { conditions, hash, name, title, options, seats },
        contest: contest(seated, &Vec::from_iter(scores.iter().map(|&score| score as f64))),
        scores: scores.into(),
        seed_hash: digest(seed),
        legs: 1,
        course: digest(course),
    }
}

fn paired(games: &[Game]) -> Paired {
    let arm_of = |player: &Identity| ["a", "b"].iter().position(|&name| name == player.name);
    Paired::of(games, arm_of, None).unwrap()
}

/// Each has three of six seats.
fn order(number: u32, edge: f64, dice: &mut Stream) -> Vec<Game> {
    let strength = |name| uniform(dice) + if name == 'a' { edge } else { 0.0 };
    let scores = Vec::from_iter("aaabbb".chars().map(strength));
    vec![(digest(number), Rated::Order(contest("aaabbb", &scores)))]
}

/// Nine seats, of which the first two are wolves, who win a third of even games. The players rotate.
fn table(number: u32, edge: f64, dice: &mut Stream) -> Vec<Game> {
    let seated = Vec::from_iter("aaabbbccc".chars().cycle().skip(number as usize % 9).take(9));
    let strong = |seats: &[char]| seats.iter().filter(|&&name| name == 'a').count() as f64;
    let lead = edge * (strong(&seated[..2]) - strong(&seated[2..]) * 2.0 / 7.0);
    let member = |(seat, &name): (usize, &char)| Member {
        player: Identity::new(name, Kind::Model),
        role: if seat < 2 { "wolf" } else { "villager" }.into(),
        survived: false,
        ballots: 0,
        ballots_at_opponents: 0,
        fallbacks: 0,
        cost_micros: None,
    };
    let board = Board {
        digest: digest(0),
        title: String::new(),
        sides: vec![vec!["wolf".into()], vec!["villager".into()]],
        endings: vec![vec![0], vec![1]],
    };
    let ending = usize::from(uniform(dice) > 1.0 / 3.0 + lead);
    let members = seated.iter().enumerate().map(member).collect();
    vec![(digest(number), Rated::Teams(teams::Contest { board, ending, members }))]
}

/// The seed favours one start, from which each plays once.
fn duel(number: u32, edge: f64, dice: &mut Stream) -> Vec<Game> {
    let (start, seed_hash) = (uniform(dice) - 0.5, digest(number));
    let leg = |(seated, edge): (&str, f64)| {
        let contest = contest(seated, &[uniform(dice) + start + edge, uniform(dice)]);
        (seed_hash, Rated::Duel(Duel { contest, seed_hash, is_friendly: false }))
    };
    [("ab", edge), ("ba", -edge)].map(leg).into()
}

/// A deal is played from each seat. Most pots are small, and one in ten is ten times as large.
fn deal(number: u32, edge: f64, dice: &mut Stream) -> Vec<Game> {
    let luck = 60.0 * (uniform(dice) - 0.5);
    let leg = |(seated, edge): (&str, f64)| {
        let pot = if dice.below(10) == 0 { 100.0 } else { 10.0 };
        let won = (luck + pot * (2.0 * uniform(dice) - 1.0 + edge)).round() as i64;
        (digest(number), Rated::Scores(scored(number, seated, &[won, -won], number)))
    };
    [("ab", edge), ("ba", -edge)].map(leg).into()
}

const KINDS: [(&str, Play); 4] =
    [("order", order), ("table", table), ("duel", duel), ("deal", deal)];
const EDGE: f64 = 0.15;
const LEAGUES: u32 = 400;

fn league(play: Play, seeds: u32, edge: f64, dice: &mut Stream) -> Paired {
    paired(&Vec::from_iter((0..seeds).flat_map(|number| play(number, edge, dice))))
}

#[test]
fn the_interval_holds_the_truth_and_seldom_parts_equals() {
    let dice = &mut Seed::from_text("coverage").key(0).stream(0);
    for (kind, play) in KINDS {
        let truth = league(play, 36_000, EDGE, dice).difference;
        for seeds in [9, 36] {
            let (mut held, mut parted) = (0, 0);
            for _ in 0..LEAGUES {
                // With no interval, nothing is claimed.
                let interval = league(play, seeds, EDGE, dice).difference_95;
                held += u32::from(interval.is_none_or(|[low, high]| (low..=high).contains(&truth)));
                parted += u32::from(league(play, seeds, 0.0, dice).told_apart);
            }
            println!(
                "{kind}, {seeds} seeds, {truth}: of {LEAGUES}, {held} held, {parted} parted equals"
            );
            assert!(held >= LEAGUES * 93 / 100 && parted <= LEAGUES * 7 / 100, "{kind}");
        }
    }
}

#[test]
fn the_games_to_settle_show_the_difference_about_four_times_in_five() {
    let dice = &mut Seed::from_text("power").key(0).stream(0);
    for (kind, play) in KINDS {
        let pilot = league(play, 9000, EDGE, dice);
        let games = pilot.games_to_settle.unwrap() as u32;
        let seeds = games.div_ceil(pilot.games / pilot.seeds);
        let shown = (0..200).filter(|_| league(play, seeds, EDGE, dice).told_apart).count();
        println!("{kind}: {games} games showed it in {shown} of 200");
        assert!((140..=190).contains(&shown), "{kind}");
    }
}

#[test]
fn only_the_seeds_on_which_both_sat_count_but_all_games_are_paid_for() {
    let game = |seed, seated| (digest(seed), Rated::Order(contest(seated, &[3.0, 2.0, 1.0])));
    let games = [game(0, "abc"), game(1, "acb"), game(2, "bac"), game(3, "acd")];
    let found = paired(&games);
    assert_eq!((found.games, found.means, found.difference), (3, [0.833, 0.5], 0.333));
    assert!(!found.told_apart && found.games_to_settle > paired(&games[..3]).games_to_settle);
    assert!(Paired::of(&games[3..], |it| (it.name == "a").then_some(0), None).is_none());
}

#[test]
fn one_game_played_over_and_over_tells_nobody_apart() {
    let same = |seed| (digest(seed), Rated::Scores(scored(seed, "ab", &[1, 0], 0)));
    let found = paired(&Vec::from_iter((0..50).map(same)));
    assert_eq!((found.games, found.seeds, found.difference_95), (50, 1, None));
    assert_eq!((found.told_apart, found.games_to_settle), (false, None));
}

#[test]
fn a_player_gains_nothing_by_having_more_seats() {
    // Two seats of "a" have more in all, but less each.
    let ratings = scores::Ratings::of_games(&[scored(0, "aab", &[4, 4, 6], 0)]).unwrap().remove(0);
    let rows = ratings.players.iter().map(|it| (&*it.who.name, it.who.seats, it.score.mean_score));
    assert_eq!(Vec::from_iter(rows), [("b", None, 6.0), ("a", Some(2), 4.0)]);

    let dice = &mut Seed::from_text("seats").key(0).stream(0);
    let even =
        Vec::from_iter((0..1500).map(|_| contest("aaaaab", &[(); 6].map(|()| uniform(dice)))));
    for player in Ratings::of_contests(&Vec::from_iter(&even)).unwrap().players {
        let [low, high] = player.rating_95;
        assert!((low..=high).contains(&1500) && high - low < 30, "{player:?}");
    }
}
