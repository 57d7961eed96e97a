//! How often a short league's intervals hold the ratings that a very long one gives, in real games
//! between the built-in bots. The board is that of any scenario's log.
//!
//! `cargo run --release -p gyoji-scenario --example team_coverage -- LOG`

use gyoji_core::{Kind, Pins, Seed, replay};
use gyoji_research::{
    Identity,
    teams::{Contest, Member, Rating, Ratings},
};
use gyoji_scenario::{
    Mode, Play, Setup,
    bots::{self, Bot},
    results,
};

const GAMES: u32 = 21_600;
/// So many players sit out each game.
const SPARE: usize = 3;

/// Every other player is a sleuth, and the seats are drawn by lot.
fn play(like: &Play, game: u32) -> Contest {
    let (seed, members) = (Seed::from_text(&format!("game {game}")), like.scenario().members());
    let mut players = Vec::from_iter((0..members.len() + SPARE).map(|at| (Bot::ALL[at % 2], at)));
    seed.derive("seating").key(0).stream(0).shuffle(&mut players);
    let (played, _) = bots::play_out(like, &Vec::from_iter(players.iter().map(|it| it.0)), &seed);
    let outcome = played.ending().expect("it was played out");
    let member = |(id, (bot, at)): (&String, (Bot, usize))| Member {
        player: Identity::new(format!("{} {at}", bot.name()), Kind::Bot),
        role: outcome.roles[id].clone(),
        survived: !outcome.dead.contains(id),
        ballots: 0,
        ballots_at_opponents: 0,
        fallbacks: 0,
        cost_micros: None,
    };
    let board = results::board(like.setup()).expect("the scenario has sides");
    let ending = results::ending(&board, outcome).expect("bots reach a goal");
    Contest { board, ending, members: members.iter().zip(players).map(member).collect() }
}

fn main() {
    let log = std::fs::read(std::env::args().nth(1).expect("name a log")).expect("it can be read");
    let replay = replay::<Play>(&log, &Pins::default());
    let scenario = replay.header().expect("it is a scenario's log").setup.scenario.clone();
    let like = Play::new(Setup::new(scenario, Mode::Table), &Seed::from_text("").key(0));
    let like = like.expect("it can be played at a table");
    let games = Vec::from_iter((0..GAMES).map(|game| play(&like, game)));
    let rate = |games: &[Contest]| {
        Ratings::of_contests(&Vec::from_iter(games)).expect("they are few").boards.remove(0)
    };
    let truth = rate(&games).players;
    for Rating { rating, rating_95, sides, who, .. } in &truth {
        let sides = Vec::from_iter(sides.iter().flat_map(|side| side.rating));
        println!("{rating} {rating_95:?} {sides:?} {}", who.name);
    }
    for length in [12, 36, 120, 360, 1200] {
        let leagues = Vec::from_iter(games.chunks(length).map(rate));
        let (mut overall, mut by_side) = (Vec::new(), Vec::new());
        for player in leagues.iter().flat_map(|league| &league.players) {
            let truth = truth.iter().find(|it| it.who.name == player.who.name).expect("all play");
            overall.push((player.rating_95, truth.rating));
            let sides = player.sides.iter().zip(&truth.sides);
            by_side.extend(sides.filter_map(|(own, truth)| own.rating_95.zip(truth.rating)));
        }
        let told_apart = leagues.iter().filter(|league| league.tells_players_apart()).count();
        println!(
            "{length} games: overall {}; by side {}; {told_apart} of {} leagues tell some apart",
            summary(&overall),
            summary(&by_side),
            leagues.len()
        );
    }
}

fn summary(intervals: &[([i32; 2], i32)]) -> String {
    let held = intervals.iter().filter(|([low, high], truth)| (low..=high).contains(&truth));
    let share = 100.0 * held.count() as f64 / intervals.len() as f64;
    let widths: i32 = intervals.iter().map(|([low, high], _)| high - low).sum();
    format!("±{}, {share:.1}% of {} hold", widths / intervals.len() as i32 / 2, intervals.len())
}
