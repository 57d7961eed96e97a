use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use gyoji_core::{Seed, count};
use gyoji_landwars::{
    PerSeat, Seat,
    bots::{self, Bot},
};
use gyoji_research::wilson_interval;
use gyoji_scenario::{Mode, Play, Setup};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    arena::{self, Conditions, WholeMap},
    games::Choice,
    places::Places,
    players::Spec,
    roster::Roster,
    scenario, secrets,
};

/// Play many games between built-in bots, with no logs, and print statistics
///
/// In Land Wars the players are shuffled among the seats for each game, so that the figures for
/// players and for seats can be read apart. For a scenario, they are each ending's share, by role,
/// by seat, by the number of counts and by who died first. For Skirmish, they are wins by
/// player, by start and by race.
#[derive(Args)]
#[command(after_help = "Examples:
  gyoji simulate landwars --games 10000
  gyoji simulate landwars --seat bot:random --seed trial --json
  gyoji simulate skirmish --games 200 --seat bot:rush bot:economy
  gyoji simulate examples/scenarios/nine.en.yaml --table")]
pub struct Simulate {
    /// landwars, skirmish, or the path of a scenario
    game: Choice,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The players: bot:NAME. Built-in bots take the seats that are left
    #[arg(long = "seat", value_name = "SPEC", num_args = 1..)]
    seats: Vec<Spec>,
    /// Seat a bot for each character of a scenario, with no narrator
    #[arg(long)]
    table: bool,
    /// The same text gives the same games
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// Print the statistics as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Skirmish")]
    conditions: Conditions,
    #[command(flatten)]
    whole_map: WholeMap,
}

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

impl Simulate {
    pub fn run(self) -> Result<()> {
        ensure!(
            !self.table || matches!(self.game, Choice::Scenario(_)),
            "--table is for scenarios"
        );
        self.game.check_skirmish_options(
            (&self.conditions, &self.whole_map) == (&Conditions::default(), &WholeMap::default()),
        )?;
        match self.game.clone() {
            Choice::Skirmish => self.skirmish(),
            Choice::Landwars => self.landwars(),
            Choice::Scenario(path) => self.scenario(&path),
        }
    }

    fn skirmish(self) -> Result<()> {
        let mut roster = Roster::of_seats_at(self.seats.clone(), &Places::of_skirmish())?;
        self.conditions.give_races(&mut roster)?;
        let setups =
            self.conditions.maps()?.into_iter().map(|map| self.conditions.setup(map, &roster));
        let mut setups = setups.collect::<Result<Vec<_>>>()?;
        setups.iter_mut().for_each(|setup| self.whole_map.lift_fog(setup));
        let seed = secrets::seed(self.seed.as_deref())?;
        let samples = games(self.games, &seed)
            .enumerate()
            .map(|(game, seed)| arena::simulate::play(game as u32, &seed, &setups, &roster.seats));
        self.print(&arena::simulate::Statistics::of(
            &samples.collect::<Result<Vec<_>>>()?,
            &roster.seats,
        ))
    }

    fn print(&self, statistics: &(impl Serialize + Display)) -> Result<()> {
        let text =
            if self.json { crate::json_line(statistics)? + "\n" } else { statistics.to_string() };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }

    fn scenario(self, path: &Path) -> Result<()> {
        let mode = if self.table { Mode::Table } else { Mode::Narrated };
        let seed = secrets::seed(self.seed.as_deref())?;
        let like = Play::new(Setup::new(scenario::load(path)?, mode), &seed.key(0))
            .map_err(|fault| anyhow!(fault))?;
        let places = Places::of_scenario(like.setup());
        let roster = Roster::of_seats_at(self.seats.clone(), &places)?;
        let players = &roster.seats[..places.stand_ins.len()];
        let bots: Option<Vec<_>> = players.iter().map(|it| it.player.scenario_bot()).collect();
        let bots = bots.context("only built-in bots can be simulated")?;
        let balance = games(self.games, &seed)
            .map(|seed| scenario::Tally::of_game(&like, &bots, &seed))
            .reduce(scenario::Tally::default, scenario::Tally::plus)
            .balance(like.setup(), &bots);
        self.print(&balance)
    }

    fn landwars(self) -> Result<()> {
        let players =
            Roster::of_seats(self.seats)?.bots().context("only built-in bots can be simulated")?;
        let seed = secrets::seed(self.seed.as_deref())?;
        let tallies = games(self.games, &seed)
            .map(|seed| play(players, seed))
            .reduce(Tallies::default, Tallies::plus);
        let names = bots::players(players);
        let row = |name, tally: &Tally| tally.row(name, self.games.into());
        let statistics = Statistics {
            games: self.games,
            players: names
                .into_iter()
                .zip(&tallies.players.0)
                .map(|(player, tally)| row(player.name, tally))
                .collect(),
            seats: tallies
                .seats
                .iter()
                .map(|(seat, tally)| row(format!("seat {seat}"), tally))
                .collect(),
        };
        let mut out = io::stdout().lock();
        if self.json {
            writeln!(out, "{}", crate::json_line(&statistics)?)?;
        } else {
            writeln!(out, "{} of Land Wars between built-in bots", count(self.games, "game"))?;
            table(&mut out, "player", &statistics.players)?;
            table(&mut out, "seat", &statistics.seats)?;
        }
        Ok(())
    }
}

/// A seed for each game.
fn games(games: u32, seed: &Seed) -> impl IndexedParallelIterator<Item = Seed> {
    let numbers = (0..games).into_par_iter().progress_with(super::progress(games.into(), "games"));
    numbers.map(|game| seed.derive(&format!("game {game}")))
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

fn table(out: &mut impl Write, heading: &str, rows: &[Row]) -> io::Result<()> {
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
