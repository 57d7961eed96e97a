use std::{ffi::OsString, num::NonZero, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, ensure};
use clap::{ArgMatches, Args};

use super::{limits::Limits, ratings};
use crate::{
    budget::Paused,
    games::{self, Verb},
    players::{PassEnv, Spec},
    say::say,
    terms::Terms,
};

/// Their names have four digits, and sort in the order of play.
const GAMES_MAX: u32 = 9999;

/// Play many games with the seats or roles rotated, and rate the players
///
/// Every game starts afresh. The same command carries on a league that was stopped, and a higher
/// --games lengthens one. A spending cap is for the whole league. A game that can have a narrator
/// is played with none. In a duel, every pair plays from both starts on each seed.
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 played and rated, 2 could not run, 3 paused, with the ratings so far.

Examples:")]
pub struct League {
    #[arg(help = games::choices())]
    game: OsString,
    /// How many games in all. With a multiple of the number of players, each has each seat, or each
    /// role, as often. Only a duel has a default, of 20 for each pair
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(GAMES_MAX)))]
    games: Option<u32>,
    /// The folder for the logs
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The players: bot:NAME, model:PROVIDER/MODEL, exec:COMMAND or remote. Built-in bots make them
    /// up to a full table, or in a duel join a lone player
    #[arg(long = "seat", value_name = "SPEC", num_args = 1..)]
    seats: Vec<Spec>,
    /// A TOML file of players. Its candidates take their turns too
    #[arg(long, value_name = "FILE", conflicts_with = "seats")]
    roster: Option<PathBuf>,
    /// Make the seeds from this text. For tests only: anyone who guesses it knows the dice
    /// and the roles
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// How many games to play at once [default: 8 with hosted models, once one game has qualified; 1 with a local model, a remote
    /// player or, in a game of turns, a program; else one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    jobs: Option<u8>,
    /// How many requests each provider may have under way [default: no limit]
    #[arg(long, value_name = "N")]
    max_requests: Option<NonZero<u16>>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    pass_env: PassEnv,
    /// Print the ratings as one line of JSON
    #[arg(long)]
    json: bool,
}

impl League {
    pub fn run(self, options: &ArgMatches) -> Result<ExitCode> {
        let variant = games::choose(Verb::League, &self.game, options)?;
        let mut roster =
            variant.roster(self.roster.as_deref(), &self.seats)?.passing(&self.pass_env);
        for entrant in roster.everyone_mut().filter(|entrant| entrant.is_model()) {
            let own = &mut entrant.options.max_requests;
            *own = self.max_requests.map(NonZero::get).or(*own);
        }
        let games = self.games.or(variant.schedule(&roster)?.usual_games());
        let games = games.context("--games says how many games to play")?;
        ensure!(
            games <= GAMES_MAX,
            "that is {games} games, and a league has up to {GAMES_MAX}: give --games"
        );
        let terms = self.limits.amend(Terms::fast(variant.turn_time(&roster)), Some(&roster));
        let league =
            crate::league::League::open(&*variant, &self.out, roster, terms, self.seed.as_deref())?;
        let played = league.run(games, self.jobs.map(usize::from));
        let logs = Vec::from_iter(
            (1..=games).filter(|&game| league.is_over(game)).map(|game| league.log(game)),
        );
        match played {
            Ok(()) => ratings::rate(&logs, self.json, false),
            Err(pause) if pause.is::<Paused>() => {
                if !logs.is_empty() {
                    say(format!("The ratings so far, from {} of {games} games:", logs.len()));
                    if let Err(error) = ratings::rate(&logs, self.json, true) {
                        say(format!("  {error:#}"));
                    }
                }
                say(
                    "The league is saved. The same command carries it on, once the cause is lifted.",
                );
                Err(pause)
            }
            Err(error) => Err(error),
        }
    }
}
