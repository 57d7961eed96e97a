//! Does one job on one thread for a second, and prints how many of its units that came to each second.
//! The benchmarks that have a peer in another language call this.

use std::{env, fs, hint::black_box, path::Path, time::Instant};

use gyoji_core::{Extras, Finish, Game, Pins, Reply, Seed, SigningKey, Usage, replay};
use gyoji_landwars::{self as landwars, LandWars, PerSeat, Seat, TURNS};
use gyoji_scenario::{
    Mode, Play, Setup,
    bots::{self, Bot},
    transcript::{Briefings, Turn},
};
use gyoji_skirmish::{Match, Slot};
use rayon::prelude::*;

const LONG_MATCH: &[u8] = include_bytes!("../tests/logs/released/skirmish-1-long.jsonl.gz");
const CROWD: u32 = 50;

fn seed(number: u32) -> Seed {
    Seed::from_text(&number.to_string())
}

fn rate(mut job: impl FnMut(Seed) -> u32) -> f64 {
    let start = Instant::now();
    let rounds = (0..).take_while(|_| start.elapsed().as_secs() < 1);
    rounds.map(|round| f64::from(job(seed(round)))).sum::<f64>() / start.elapsed().as_secs_f64()
}

fn land_wars<T>(play: impl Fn(PerSeat<landwars::bots::Bot>, Seed) -> T) -> f64 {
    rate(|seed| {
        black_box(play(PerSeat([landwars::bots::Bot::Random; Seat::COUNT]), seed));
        TURNS * Seat::COUNT as u32
    })
}

fn werewolf(play: impl Fn(&Play, &Seed) -> (Play, u32)) -> f64 {
    let scenario = serde_json::from_str(include_str!("../engine/scenario/tests/village.json"));
    let like = Play::new(Setup::new(scenario.unwrap(), Mode::Table), &seed(0).key(0)).unwrap();
    rate(|seed| {
        let (game, decisions) = play(&like, &seed);
        assert!(game.ending().is_some_and(|ending| ending.qualified));
        decisions
    })
}

/// As a model's seat is played: each prompt is written and hashed, and each reply read from text.
fn play_with_prompts(like: &Play, seed: &Seed) -> (Play, u32) {
    let (mut game, mut decisions, briefings) = (like.again(&seed.key(0)), 0, Briefings::default());
    while game.ending().is_none() {
        let mut turn = Turn::default();
        while turn.awaits(&game).is_some() {
            let text = bots::answer(Bot::Sleuth, &game, &turn, seed);
            turn.hear(&game, &briefings, Reply::new(text, Finish::Complete, Usage::default()));
            decisions += 1;
        }
        game.advance(&turn.close().0, &seed.key(game.records() + 1)).unwrap();
    }
    (game, decisions)
}

/// Only the ticks on which both sides have a crowd are counted and timed.
fn skirmish() -> f64 {
    let checked = replay::<Match>(LONG_MATCH, &Pins::default());
    let (mut ticks, mut seconds) = (0.0, 0.0);
    while seconds < 0.5 {
        let mut game = Match::start(checked.header().unwrap()).unwrap();
        for answers in checked.turns.iter().flat_map(|turn| &turn.inputs.ticks) {
            let sides = Slot::BOTH.map(|slot| game.sample(slot));
            let start = Instant::now();
            game.advance(answers).unwrap();
            if sides.iter().all(|own| (own.workers + own.soldiers) as u32 >= CROWD) {
                (ticks, seconds) = (ticks + 1.0, seconds + start.elapsed().as_secs_f64());
            }
        }
        assert!(ticks > 0.0);
    }
    ticks / seconds
}

fn verify(path: &str) -> f64 {
    let log = fs::read(path).unwrap();
    rate(|_| replay::<LandWars>(&log, &Pins::default()).finished().map(|_| 1).unwrap())
}

fn write_logs(folder: &Path, logs: u32) {
    (0..logs).into_par_iter().for_each(|number| {
        let (bots, key) = (landwars::bots::Bot::PATTERNS, SigningKey::new([1; 32]));
        let recorder = landwars::bots::record(bots, seed(number), Some(key), Extras::default());
        fs::write(folder.join(format!("{number}.jsonl")), recorder.log()).unwrap();
    });
}

fn main() {
    let words = Vec::from_iter(env::args().skip(1).filter(|word| word != "--bench"));
    let rate = match Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["landwars"] => land_wars(landwars::bots::simulate),
        ["landwars", "words"] => {
            land_wars(|bots, seed| landwars::bots::watch(bots, seed, |_| {}, |_, _| {}))
        }
        ["werewolf", "random"] => {
            werewolf(|like, seed| bots::play_out(like, &[Bot::Random; 9], seed))
        }
        ["werewolf", "sleuth"] => {
            werewolf(|like, seed| bots::play_out(like, &[Bot::Sleuth; 9], seed))
        }
        ["werewolf", "prompts"] => werewolf(play_with_prompts),
        ["skirmish"] => skirmish(),
        ["verify", path] => verify(path),
        ["write", folder, logs] => return write_logs(folder.as_ref(), logs.parse().unwrap()),
        _ => return eprintln!("`cargo xtask bench` runs this."),
    };
    println!("{rate}");
}
