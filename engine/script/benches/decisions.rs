//! Plays a script at random on one thread, and prints its decisions a second. `benches/script.py` calls this.
//!
//! Usage: decisions FILE.js [prompts]

use std::{env, fs, time::Instant};

use gyoji_core::{Digest, Game, Seed};
use gyoji_script::{RANDOM_BOT, Script, ScriptGame, Setup};

/// Enough calls for the feature `compiler` to have done its work.
const WARM_UP_GAMES: u32 = 100;

fn play(setup: &Setup, number: u32, has_prompts: bool) -> ScriptGame {
    let seed = Seed::from_text(&number.to_string());
    let mut game = ScriptGame::new(setup, 2, &seed.key(0)).unwrap();
    while game.outcome().is_none() {
        for &seat in game.waiting().iter().filter(|_| has_prompts) {
            game.question(seat).unwrap();
        }
        game.play_bots_turn(&[RANDOM_BOT; 2], &seed).unwrap();
    }
    game
}

fn main() {
    let (file, has_prompts) = (env::args().nth(1).unwrap(), env::args().any(|it| it == "prompts"));
    let script = Script::load(&fs::read_to_string(file).unwrap()).unwrap();
    let setup = Setup::new(&script, Default::default()).unwrap();
    let games = (0..WARM_UP_GAMES).map(|number| play(&setup, number, has_prompts));
    // Every runtime must give the same states for the same count of work.
    let course = String::from_iter(games.map(|game| format!("{} {}\n", game.state(), game.work())));

    let start = Instant::now();
    let games = (0..).take_while(|_| start.elapsed().as_secs() < 1);
    let decisions: usize =
        games.map(|number| play(&setup, number, has_prompts).history().len()).sum();
    let rate = decisions as f64 / start.elapsed().as_secs_f64();
    println!("{rate} {}", Digest::of(course.as_bytes()));
}
