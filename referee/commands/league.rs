use std::{num::NonZero, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gyoji_skirmish::bots::Bot;

use super::play::{Limits, USUAL_TURN_TIME};
use crate::{
    arena::{self, Conditions, Connections},
    games::Choice,
    league::{Fixture, OfLandWars, OfScenario},
    places::Places,
    players::{PassEnv, Spec},
    roster::Roster,
    say::say,
    scenario,
    table::{Paused, Terms},
};

/// Their names have four digits, and sort in the order of play.
const GAMES_MAX: u32 = 9999;

/// Play many games with the seats or roles rotated, and rate the players
///
/// Every game starts afresh. The same command carries on a league that was stopped, and a higher
/// --games lengthens one. A spending cap is for the whole league. A scenario is played at a
/// table, with no narrator. In Skirmish every pair plays from both starts on each seed.
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 played and rated, 2 could not run, 3 paused.

Examples:
  gyoji league landwars --games 30 --out bots
  gyoji league landwars --games 12 --out trial --roster models.toml --spending-cap 20
  gyoji league skirmish --out trial --seat 'exec:python3 -m gyoji run bot.py' bot:normal
  gyoji league examples/scenarios/nine.en.yaml --games 90 --out wolves --roster examples/table.toml")]
pub struct League {
    /// landwars, skirmish, or the path of a scenario
    game: Choice,
    /// How many games in all. With a multiple of the number of players, each has each seat, or each
    /// role, as often. Only Skirmish has a default, of 20 for each pair
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(GAMES_MAX)))]
    games: Option<u32>,
    /// The folder for the logs
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The players: bot:NAME, model:PROVIDER/MODEL, exec:COMMAND or remote. Built-in bots make them
    /// up to a full table, or in Skirmish join a lone player
    #[arg(long = "seat", value_name = "SPEC", num_args = 1..)]
    seats: Vec<Spec>,
    /// A TOML file of players. Its candidates take their turns too
    #[arg(long, value_name = "FILE", conflicts_with = "seats")]
    roster: Option<PathBuf>,
    /// Make the seeds from this text. For tests only: anyone who guesses it knows the dice
    /// and the roles
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    pass_env: PassEnv,
    /// Print the ratings as one line of JSON
    #[arg(long)]
    json: bool,
    /// How many matches to play at once [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Skirmish")]
    jobs: Option<NonZero<u8>>,
    #[command(flatten, next_help_heading = "Skirmish")]
    conditions: Conditions,
    #[command(flatten)]
    connections: Connections,
}

impl League {
    pub fn run(self) -> Result<ExitCode> {
        let are_unused = (&self.conditions, &self.connections)
            == (&Conditions::default(), &Connections::default());
        self.game.check_skirmish_options(are_unused && self.jobs.is_none())?;
        match &self.game {
            Choice::Skirmish => self.skirmish(),
            Choice::Landwars => self.play(OfLandWars, self.roster(&Places::of_landwars())?),
            Choice::Scenario(path) => {
                let fixture = OfScenario::new(scenario::load(path)?)?;
                let places = Places {
                    is_open_ended: self.roster.is_none(),
                    ..Places::of_scenario(&fixture.setup)
                };
                let roster = self.roster(&places)?;
                OfScenario::check(&roster)?;
                self.play(fixture, roster)
            }
        }
    }

    fn roster(&self, places: &Places) -> Result<Roster> {
        Ok(Roster::at(self.roster.as_deref(), &self.seats, places)?.passing(&self.pass_env))
    }

    fn play(&self, fixture: impl Fixture, roster: Roster) -> Result<ExitCode> {
        let games = self.games.context("--games says how many games to play")?;
        let terms = self.limits.amend(Terms::fast(USUAL_TURN_TIME), Some(&roster));
        let mut league =
            crate::league::League::open(fixture, &self.out, roster, terms, self.seed.clone())?;
        super::block_on(league.run(games)).inspect_err(advise)?;
        super::ratings::rate(&Vec::from_iter((1..=games).map(|game| league.log(game))), self.json)
    }

    fn skirmish(&self) -> Result<ExitCode> {
        ensure!(
            !self.connections.has_address(),
            "a league starts its players itself, so nobody connects to it"
        );
        let mut seats = self.seats.clone();
        if seats.len() < 2 {
            let levels = [Bot::Easy, Bot::Normal, Bot::Hard].map(|bot| Spec::Bot(bot.name()));
            seats.extend(levels.into_iter().filter(|level| !self.seats.contains(level)));
        }
        let places = Places { is_open_ended: true, ..Places::of_skirmish() };
        let mut roster =
            Roster::at(self.roster.as_deref(), &seats, &places)?.passing(&self.pass_env);
        self.conditions.give_races(&mut roster)?;
        let terms =
            self.limits.amend(Terms::fast(Connections::usual_turn_time(&roster)), Some(&roster));
        let timing = self.connections.timing(&roster);
        let league = arena::league::League::open(
            &self.out,
            roster,
            &self.conditions,
            terms,
            timing,
            self.seed.as_deref(),
        )?;
        let games = self.games.unwrap_or(league.usual_games());
        ensure!(
            games <= GAMES_MAX,
            "that is {games} games, and a league has up to {GAMES_MAX}: give --games"
        );
        let jobs = self.jobs.map_or_else(rayon::current_num_threads, |jobs| jobs.get().into());
        league.run(games, jobs).inspect_err(advise)?;
        super::ratings::rate(&Vec::from_iter((1..=games).map(|game| league.log(game))), self.json)
    }
}

fn advise(error: &anyhow::Error) {
    if error.is::<Paused>() {
        say("The league is saved. The same command carries it on, once the cause is lifted.");
    }
}
