use std::{
    ffi::OsString,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::{ArgMatches, Args};
use futures_util::future::join;
use gyoji_core::{Seed, Verdict};
use gyoji_games::Aborted;

use super::limits::Limits;
use crate::{
    budget::{Budget, Paused},
    games::{self, Verb},
    json_output::printable_json,
    logs,
    money::{Money, Spending},
    play::{self, Finished, GameConfig, GameContext, GameRun, Presenter},
    players::{Lobby, PassEnv, Player, Spec, check_prices, dismiss},
    report, rerouting,
    roster::Roster,
    say::say,
    secrets,
    terms::Terms,
    variant::{Fixture, Variant},
};

/// Play one game, as fast as its players answer, and write its signed log
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 played, 2 could not run, 3 paused, by a person, the spending cap or a provider.

Examples:")]
pub struct Play {
    #[arg(help = games::choices())]
    game: OsString,
    /// The players, from seat 0 on: bot:NAME, model:PROVIDER/MODEL, exec:COMMAND, remote or, in a
    /// scenario or a script's game, human. Built-in bots take the seats that are left. With none named, you play a
    /// narrated scenario, unless standard input is no terminal
    #[arg(long = "seat", value_name = "SPEC", num_args = 1..)]
    seats: Vec<Spec>,
    /// A TOML file of players, with their names and options
    #[arg(long, value_name = "FILE", conflicts_with = "seats")]
    roster: Option<PathBuf>,
    /// Where to write the log, or - for standard output [default: GAME-XXXXXXXX.jsonl]
    #[arg(long, value_name = "LOG")]
    out: Option<PathBuf>,
    /// Overwrite the log if it exists
    #[arg(long)]
    force: bool,
    /// Make the seed from this text. For tests only: anyone who guesses it knows the dice
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    pass_env: PassEnv,
    /// Print the verdict as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Play {
    pub fn run(self, options: &ArgMatches) -> Result<()> {
        let variant = self.variant(options)?;
        let roster = variant.roster(self.roster.as_deref(), &self.seats)?;
        let mut config = self.config(&*variant, &roster, secrets::seed(self.seed.as_deref())?)?;
        config.is_seeded = self.seed.is_some();
        roster.announce_bots();
        if roster.settings.seal.is_some() {
            say(
                "A game by itself has no plan, and so is not sealed. `gyoji league --games 1` seals one",
            );
        }
        let usual = || format!("{}-{:.8}.jsonl", variant.file_stem(), config.seed.hash()).into();
        let path = self.out.clone().unwrap_or_else(usual);
        if config.is_between_bots() && !variant.referees_bots() {
            return self.keep(&path, config.play_bots());
        }
        ensure!(
            !logs::is_standard_stream(&path),
            "only a game between built-in bots can go to standard output: others need a file, to be resumed from"
        );
        play::check_free(&path, self.force)?;
        let (terms, seats) = (config.terms, &roster.seats);
        check_prices(terms.spending_cap, seats)?;
        ensure!(
            terms.spending_cap != Some(Money::ZERO),
            "with a spending cap of 0, no game can begin"
        );
        let lobby = &Lobby::new(config.venue.clone(), variant.rules().is_real_time());
        let budget = &Budget::new(terms.spending_cap, Spending::default());
        let mut run = GameRun::new(&path, config)?;
        run.overwrite = self.force;
        super::block_on(async {
            let mut seated = lobby.seat(seats, Vec::new()).await?;
            let players = &mut seated;
            let mut practice = variant.practice(&roster)?;
            practice.turn_time = terms.turn_time;
            let greeted = practice.try_models(players, run.account(budget)).await;
            greeted.map_err(|error| budget.update_pause(error))?;
            let mut presenter = variant.presenter(&run, &path, None)?;
            say(format!("Writing {}", path.display()));
            let context = GameContext {
                players,
                lobby,
                terms,
                budget,
                ledger: None,
                presenter: &mut *presenter,
            };
            conclude(run.play(context).await, seated, &path, presenter, budget, self.json).await
        })
    }

    pub fn variant(&self, options: &ArgMatches) -> Result<Box<dyn Variant>> {
        games::choose(Verb::Play, &self.game, options)
    }

    pub fn config(&self, variant: &dyn Variant, roster: &Roster, seed: Seed) -> Result<GameConfig> {
        let terms = self.limits.amend(Terms::fast(variant.turn_time(roster)), Some(roster));
        let mut venue = roster.venue(seed.hash().to_string());
        venue.pass_env.clone_from(&self.pass_env.names);
        variant.config(&Fixture { roster, seats: &roster.seats, seed, round: 0 }, terms, venue)
    }

    /// Saves a game between built-in bots. One that was aborted is saved as far as it came.
    fn keep(&self, path: &Path, played: Result<String>) -> Result<()> {
        if logs::is_standard_stream(path) {
            let log = printable_json(&played?);
            logs::check_verified(&log)?;
            return Ok(io::stdout().write_all(log.as_bytes())?);
        }
        let write = |log: &str| {
            play::check_free(path, self.force)?;
            if self.force {
                play::discard(path)?;
            }
            logs::write(path, log, false)
        };
        let aborted = played.as_ref().err().and_then(|error| error.downcast_ref::<Aborted>());
        if let Some(Aborted { log, .. }) = aborted.filter(|it| !it.log.is_empty()) {
            write(log).map_or_else(
                |error| say(format!("{error:#}")),
                |()| say(format!("{} has the game so far", path.display())),
            );
        }
        let log = played?;
        let replay = logs::check_verified(&log)?;
        write(&log)?;
        print_verdict(path, replay.verdict(), self.json)
    }
}

/// Tells how a game ended or why it stopped, and waits for those who played it to leave.
pub async fn conclude(
    played: Result<Finished>,
    players: Vec<Player>,
    path: &Path,
    presenter: Box<dyn Presenter>,
    budget: &Budget,
    json: bool,
) -> Result<()> {
    let error = match played {
        Ok(Finished { log, replay, .. }) => {
            print_verdict(path, replay.verdict(), json)?;
            rerouting::announce_within_game(&*replay);
            return join(presenter.close(Ok(&log), budget.spent()), dismiss(players)).await.0;
        }
        Err(error) => budget.update_pause(error),
    };
    presenter.close(Err(&error), budget.spent()).await?;
    if logs::journal_of(path).exists() {
        let is_at_cap = matches!(error.downcast_ref(), Some(Paused::AtCap { .. }));
        let cap = if is_at_cap { " --spending-cap AMOUNT" } else { "" };
        say(format!("The game is saved. `gyoji resume {}{cap}` carries it on.", path.display()));
    }
    Err(error)
}

pub fn print_verdict(path: &Path, verdict: &Verdict, json: bool) -> Result<()> {
    Ok(report::print(&[(path.display().to_string(), verdict)], json)?)
}
