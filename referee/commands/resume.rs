use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::{ArgMatches, Args};
use gyoji_core::{Pins, Status};

use super::{
    limits::Limits,
    play::{conclude, print_verdict},
};
use crate::{
    budget::Budget,
    games, logs,
    play::{GameContext, GameRun, Ledger},
    players::{Lobby, PassEnv, check_prices},
    registry,
    say::say,
};

/// Carry on an interrupted game, with the same seed and every saved reply
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 played, 2 could not run, 3 paused, by a person, the spending cap or a provider.

Examples:
  gyoji resume game.jsonl
  gyoji resume game.jsonl --spending-cap 20")]
pub struct Resume {
    log: PathBuf,
    /// Take the players' addresses, key variables, commands and prices from this roster, by name
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    pass_env: PassEnv,
    /// Print the verdict as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Resume {
    pub fn run(self, options: &ArgMatches) -> Result<()> {
        let (name, journal) = (self.log.display(), logs::journal_of(&self.log));
        if journal.exists() {
            return super::block_on(self.play(options));
        }
        let file = logs::read(&self.log).map_err(|fault| anyhow!("{name}: {fault}"))?;
        let verdict = registry::check(&file, &Pins::default()).verdict;
        ensure!(
            verdict.status == Status::Verified,
            "{name} cannot be resumed without {}, which holds its seed",
            journal.display()
        );
        say("The game is over already.");
        print_verdict(&self.log, &verdict, self.json)
    }

    async fn play(&self, options: &ArgMatches) -> Result<()> {
        // The cap of a league's or a season's game is for all their games.
        let ledger = Ledger::beside(&self.log)?;
        let shared = ledger.as_ref().map(|ledger| ledger.budget(None)).transpose()?;
        let mut run = GameRun::resume(&self.log)?;
        let budget = &shared.unwrap_or_else(|| Budget::new(None, run.spending()));

        let config = &run.config;
        let variant = games::named(&config.game)?.variant_of(config, options)?;
        let roster =
            self.roster.as_deref().map(|file| variant.roster(Some(file), &[])).transpose()?;
        let (seats, mut venue) = match &roster {
            Some(roster) => {
                (run.seats_among(roster.everyone())?, roster.venue(config.venue.realm.clone()))
            }
            None => (config.seats.clone(), config.venue.clone()),
        };
        venue.listen = venue.listen.or(config.venue.listen);
        venue.pass_env = [&config.venue.pass_env[..], &self.pass_env.names].concat();
        let terms = self.limits.amend(run.terms, roster.as_ref());
        check_prices(terms.spending_cap, &seats)?;
        budget.set_cap(terms.spending_cap);
        run.note_changes(&seats, &venue.folder)?;

        let lobby = &Lobby::new(venue, variant.rules().is_real_time());
        let mut players = lobby.seat(&seats, Vec::new()).await?;
        let mut presenter = variant.presenter(&run, &self.log, Some(&self.unsaved_options()))?;
        let context = GameContext {
            players: &mut players,
            lobby,
            terms,
            budget,
            ledger: ledger.as_ref(),
            presenter: &mut *presenter,
        };
        conclude(run.play(context).await, players, &self.log, presenter, budget, self.json).await
    }

    /// The options that a journal does not keep, so that the next resume needs them again.
    fn unsaved_options(&self) -> Vec<String> {
        let roster = self.roster.iter().map(|file| ["--roster".into(), file.display().to_string()]);
        let names =
            self.pass_env.names.iter().map(|name| ["--pass-env".into(), name.as_str().into()]);
        roster.chain(names).flatten().collect()
    }
}
