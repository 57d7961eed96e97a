//! Many matches between two built-in bots, and what they say of players, starts and races.

use std::fmt;

use anyhow::{Context, Result, anyhow};
use gyoji_core::{Seed, count};
use gyoji_research::wilson_interval;
use gyoji_skirmish::{Ending, Outcome, Race, Setup, bots, clock};
use serde::Serialize;

use super::options::Conditions;
use crate::players::Entrant;

pub struct Sample {
    outcome: Outcome,
    is_swapped: bool,
    races: [Race; 2],
}

/// `setups` have the first player in slot 1. The matches swap starts, and take the maps in turn.
pub fn play(game: u32, seed: &Seed, setups: &[Setup], players: &[Entrant]) -> Result<Sample> {
    let (mut setup, is_swapped) = (setups[game as usize / 2 % setups.len()].clone(), game % 2 == 1);
    Conditions::seat(&mut setup, players, seed);
    let bot = |player: usize| {
        players[player].player.bot().and_then(bots::Bot::named).context("a seat has no bot")
    };
    let mut bots = [bot(0)?, bot(1)?];
    bots.rotate_left(is_swapped.into());
    setup.slots.rotate_left(is_swapped.into());
    let races = setup.slots.map(|slot| slot.race);
    let game = bots::play_out(setup, bots, seed).map_err(|fault| anyhow!(fault))?;
    Ok(Sample { outcome: game.ending().expect("it was played out").clone(), is_swapped, races })
}

#[derive(Serialize)]
struct Row {
    name: String,
    /// Those that it could have won.
    games: u32,
    wins: u32,
    win_rate_95: [f64; 2],
}

#[derive(Serialize)]
pub struct Statistics {
    games: u32,
    draws: u32,
    /// The others ended at the time limit.
    destructions: u32,
    mean_game_ms: u32,
    players: [Row; 2],
    slots: [Row; 2],
    /// Over the matches between different races.
    races: [Row; 2],
}

impl Statistics {
    pub fn of(samples: &[Sample], players: &[Entrant]) -> Self {
        let tally = |holds: &dyn Fn(&Sample) -> bool| {
            samples.iter().filter(|sample| holds(sample)).count() as u32
        };
        let row = |name: String, seat: &dyn Fn(&Sample) -> Option<u32>| {
            let games = tally(&|sample| seat(sample).is_some());
            let wins =
                tally(&|sample| seat(sample).is_some() && seat(sample) == sample.outcome.winner);
            let win_rate_95 = if games == 0 {
                [0.0, 1.0]
            } else {
                wilson_interval(f64::from(wins) / f64::from(games), games.into())
            };
            Row { name, games, wins, win_rate_95 }
        };
        let game_ms: u64 = samples.iter().map(|sample| u64::from(sample.outcome.game_ms)).sum();
        Self {
            games: samples.len() as u32,
            draws: tally(&|sample| sample.outcome.winner.is_none()),
            destructions: tally(&|sample| sample.outcome.ending == Ending::Destruction),
            mean_game_ms: (game_ms / samples.len() as u64) as u32,
            players: [0, 1].map(|own| {
                row(players[own as usize].name.clone(), &|sample| {
                    Some(own ^ u32::from(sample.is_swapped))
                })
            }),
            slots: [0, 1].map(|seat| row(format!("slot {}", seat + 1), &|_| Some(seat))),
            races: Race::ALL.map(|race| {
                row(race.name().into(), &|Sample { races: [one, two], .. }| {
                    (one != two).then_some(u32::from(*two == race))
                })
            }),
        }
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} of Skirmish between built-in bots, lasting {} on average",
            count(self.games, "game"),
            clock(self.mean_game_ms)
        )?;
        writeln!(
            f,
            "{} ended with a slot destroyed, and {} at the time limit. Draws: {}",
            self.destructions,
            self.games - self.destructions,
            self.draws
        )?;
        for (heading, rows) in
            [("player", &self.players), ("start", &self.slots), ("race", &self.races)]
        {
            writeln!(f, "\n{heading:<12} {:>6} {:>6}  95% interval", "wins", "of")?;
            for Row { name, games, wins, win_rate_95: [low, high] } in rows {
                writeln!(
                    f,
                    "{:<12} {wins:>6} {games:>6}  {:.1}–{:.1}%",
                    gyoji_core::inert(name),
                    100.0 * low,
                    100.0 * high
                )?;
            }
        }
        Ok(())
    }
}
