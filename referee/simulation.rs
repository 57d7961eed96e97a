//! Many games between built-in bots, with no logs kept.

use std::fmt::{self, Display};

use anyhow::{Context, Result};
use gyoji_core::{Pins, Seed, count, inert};
use gyoji_games::{RawOpening, Rules};
use gyoji_research::wilson_interval;
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use crate::{json_output::json_line, players::Entrant, progress_bar::progress_bar};

/// What a simulation found, for a person and for a script.
pub struct Statistics {
    pub text: String,
    pub json: String,
}

impl Statistics {
    pub fn of(found: &(impl Serialize + Display)) -> Result<Self> {
        Ok(Self { text: found.to_string(), json: json_line(found)? })
    }
}

/// A seed for each game.
pub fn seeds(games: u32, seed: &Seed) -> impl IndexedParallelIterator<Item = Seed> {
    let numbers = (0..games).into_par_iter().progress_with(progress_bar(games.into(), "games"));
    numbers.map(|game| seed.derive(&format!("game {game}")))
}

#[derive(Serialize)]
struct Wins {
    games: u32,
    players: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    wins: u32,
    win_rate_95: [f64; 2],
}

/// How often each player comes first alone, which is what ratings count as a win. The seats are
/// turned from game to game. It serves any game.
pub fn wins(
    rules: &dyn Rules,
    start: &Value,
    players: &[Entrant],
    games: u32,
    seed: &Seed,
) -> Result<Statistics> {
    let play = |(game, seed): (usize, Seed)| {
        let player_in = |seat| (game + seat) % players.len();
        let seated = Vec::from_iter((0..players.len()).map(|seat| &players[player_in(seat)]));
        let names = Vec::from_iter(seated.iter().map(|entrant| entrant.name.clone()));
        let bots = seated.iter().map(|entrant| entrant.player.bot()).collect();
        let opening = RawOpening { bots, ..RawOpening::unsigned(&names, start, "", seed) };
        let log = rules.play_bots(opening)?;
        let results = rules.verify(log.as_bytes(), &Pins::default()).seat_results();
        let results = results.context("a game between bots does not verify")?;
        let mut first = (0..results.len()).filter(|&seat| results[seat].place == 1);
        Ok(first.next().filter(|_| first.next().is_none()).map(player_in))
    };
    let winners = seeds(games, seed).enumerate().map(play).collect::<Result<Vec<_>>>()?;
    let row = |(player, entrant): (usize, &Entrant)| {
        let wins = winners.iter().filter(|&&winner| winner == Some(player)).count() as u32;
        let win_rate_95 = wilson_interval(f64::from(wins) / f64::from(games), games.into());
        Row { name: entrant.name.clone(), wins, win_rate_95 }
    };
    Statistics::of(&Wins { games, players: players.iter().enumerate().map(row).collect() })
}

impl Display for Wins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = count(self.games, "game");
        writeln!(f, "{games} between built-in bots\n\n  wins  95% interval  player")?;
        for Row { name, wins, win_rate_95: [low, high] } in &self.players {
            let interval = format!("{:.1}–{:.1}%", 100.0 * low, 100.0 * high);
            writeln!(f, "{wins:>6}  {interval:>12}  {}", inert(name))?;
        }
        Ok(())
    }
}
