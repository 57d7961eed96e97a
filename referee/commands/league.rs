use std::{
    ffi::OsString,
    io::{self, Write},
    num::NonZero,
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use clap::{ArgMatches, Args};
use gyoji_core::Pins;

use super::{estimate, limits::Limits, ratings};
use crate::{
    budget::Paused,
    games::{self, Verb},
    json_output::json_line,
    league::{self, Estimate, GAMES_MAX, Order},
    players::{PassEnv, Spec},
    say::say,
    site_settings,
    terms::Terms,
};

/// Play many games with the seats or roles rotated, and rate the players
///
/// Before the first game it signs a plan of them all, so that readers can tell if one is dropped.
/// Every game starts afresh. The same command carries on a league that was stopped, and a higher
/// --games lengthens one. A spending cap is for the whole league. A game that can have a narrator
/// is played with none. In a duel, every pair plays from both starts on each seed. Where a
/// script deals, each deal is played from each seat.
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 played and rated, 2 could not run, 3 paused, with the ratings so far.

Examples:")]
pub struct League {
    #[arg(help = games::choices())]
    game: OsString,
    /// How many games in all. With a multiple of the number of players, each has each seat, or each
    /// role, as often. A duel has a default, of 20 for each pair, and a script, of at least 20 for
    /// each player
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(GAMES_MAX)))]
    games: Option<u32>,
    /// Make the plan agree with this command, by an amendment that readers are shown: cancel the
    /// unplayed games that have other players or are beyond --games, and plan new ones as needed
    #[arg(long)]
    amend: bool,
    /// The folder for the logs
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The players: bot:NAME, model:PROVIDER/MODEL, exec:COMMAND or remote. Built-in bots make them
    /// up to a full table, or in a duel join a lone player. More than a table take turns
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
    /// Show each game's faults and result, but never its turns
    #[arg(long)]
    brief: bool,
    /// Play nothing, and say how many calls and tokens, and how much money and time, it would take
    #[arg(long, conflicts_with = "amend")]
    estimate: bool,
    /// For --estimate: how long a model's reply is taken to be, with its reasoning, until it has played
    #[arg(long, value_name = "N", requires = "estimate", default_value_t = Estimate::REPLY_TOKENS)]
    reply_tokens: u32,
    /// Print the ratings, or the estimate, as one line of JSON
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
        let order = Order {
            games,
            jobs: self.jobs.map(usize::from),
            seed: self.seed.as_deref(),
            may_amend: self.amend,
            is_brief: self.brief,
        };
        if roster.settings.start.is_some() {
            say("`start` is for seasons: a league plays its games at once");
        }
        roster.announce_bots();
        if self.estimate {
            let estimate =
                Estimate::of(&*variant, &self.out, &mut roster, &order, self.reply_tokens)?;
            let out = &mut io::stdout().lock();
            match self.json {
                true => writeln!(out, "{}", json_line(&estimate)?)?,
                false => estimate::print(out, &estimate, self.reply_tokens, terms.spending_cap)?,
            }
            return Ok(ExitCode::SUCCESS);
        }
        let mut league = league::League::open(&*variant, &self.out, roster, terms, order)?;
        self.roster.iter().for_each(|file| site_settings::note(&self.out, file));
        let played = league.run();
        let (logs, over, pins) = (league.logs(), league.games_over(), &Pins::default());
        match played {
            Ok(()) => ratings::rate(&logs, pins, self.json, false),
            Err(pause) if pause.is::<Paused>() => {
                if over > 0 {
                    say(format!("The ratings so far, from {over} of {games} games:"));
                    if let Err(error) = ratings::rate(&logs, pins, self.json, true) {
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
