//! Many games between built-in bots, and what they say of players and of seats. The players are
//! shuffled among the seats for each game, so that the two can be read apart.

use std::fmt;

use anyhow::{Context, Result};
use gyoji_core::{Seed, count};
use gyoji_landwars::{
    PerSeat, Seat,
    bots::{self, Bot},
};
use gyoji_research::wilson_interval;
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    players::Entrant,
    simulation::{self, seeds},
};

/// Sums over games, for one player or one seat.
#[derive(Clone, Copy, Default)]
struct Tally {
    wins: u64,
    eliminations: u64,
    territories: u64,
}

#[derive(Clone, Copy, Default)]
struct Tallies {
    players: PerSeat<Tally>,
    seats: PerSeat<Tally>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    wins: u64,
    win_rate: f64,
    win_rate_95: [f64; 2],
    eliminations: u64,
    mean_territories: f64,
}

#[derive(Serialize)]
struct Statistics {
    games: u32,
    players: Vec<Row>,
    seats: Vec<Row>,
}

pub fn run(seats: &[Entrant], games: u32, seed: &Seed) -> Result<simulation::Statistics> {
    let bots = Vec::from_iter(seats.iter().filter_map(|seat| Bot::named(seat.player.bot()?)));
    let players = PerSeat(bots.try_into().ok().context("a seat has no bot")?);
    let tallies =
        seeds(games, seed).map(|seed| play(players, seed)).reduce(Tallies::default, Tallies::plus);
    let row = |name, tally: &Tally| tally.row(name, games.into());
    let named = seats.iter().zip(&tallies.players.0);
    simulation::Statistics::of(&Statistics {
        games,
        players: named.map(|(player, tally)| row(player.name.clone(), tally)).collect(),
        seats: tallies
            .seats
            .iter()
            .map(|(seat, tally)| row(format!("seat {seat}"), tally))
            .collect(),
    })
}

impl fmt::Display for Statistics {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} of Land Wars between built-in bots", count(self.games, "game"))?;
        table(out, "player", &self.players)?;
        table(out, "seat", &self.seats)
    }
}

fn play(players: PerSeat<Bot>, seed: Seed) -> Tallies {
    let mut seating = PerSeat(Seat::ALL);
    seed.derive("seating").key(0).stream(0).shuffle(&mut seating.0);
    let outcome = bots::simulate(PerSeat::from_fn(|seat| players[seating[seat]]), seed);
    let mut tallies = Tallies::default();
    for row in outcome.standings {
        let tally = Tally {
            wins: (outcome.winner == Some(row.seat)).into(),
            eliminations: (outcome.eliminated == Some(row.seat)).into(),
            territories: row.territories.into(),
        };
        tallies.seats[row.seat] = tally;
        tallies.players[seating[row.seat]] = tally;
    }
    tallies
}

impl Tallies {
    fn plus(self, other: Self) -> Self {
        let sum = |a: PerSeat<Tally>, b: PerSeat<Tally>| {
            PerSeat::from_fn(|seat| Tally {
                wins: a[seat].wins + b[seat].wins,
                eliminations: a[seat].eliminations + b[seat].eliminations,
                territories: a[seat].territories + b[seat].territories,
            })
        };
        Self { players: sum(self.players, other.players), seats: sum(self.seats, other.seats) }
    }
}

impl Tally {
    fn row(&self, name: String, games: f64) -> Row {
        let win_rate = self.wins as f64 / games;
        Row {
            name,
            wins: self.wins,
            win_rate,
            win_rate_95: wilson_interval(win_rate, games),
            eliminations: self.eliminations,
            mean_territories: self.territories as f64 / games,
        }
    }
}

fn table(out: &mut fmt::Formatter<'_>, heading: &str, rows: &[Row]) -> fmt::Result {
    writeln!(
        out,
        "\n{heading:<12} {:>8} {:>7}  {:<13} {:>10} {:>10}",
        "wins", "rate", "95% interval", "eliminated", "mean cells"
    )?;
    for row in rows {
        let [low, high] = row.win_rate_95.map(|rate| 100.0 * rate);
        writeln!(
            out,
            "{:<12} {:>8} {:>6.1}%  {:<13} {:>10} {:>10.1}",
            row.name,
            row.wins,
            100.0 * row.win_rate,
            format!("{low:.1}–{high:.1}%"),
            row.eliminations,
            row.mean_territories,
        )?;
    }
    Ok(())
}
