use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use gyoji_core::{Game, Pins, Status};
use gyoji_scenario::Play;
use gyoji_skirmish::Match;

use super::play::{Limits, advise_resuming, print_verdict};
use crate::{
    arena, games, logs,
    places::Places,
    players::{Entrant, Lobby, PassEnv, Spec},
    roster::Roster,
    say::say,
    scenario::{self, Audience, Front},
    table::{self, Purse, Refereed, Sitting, SittingOf, Terms},
};

/// Carry on an interrupted game, with the same seed and every saved reply
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 played, 2 could not run, 3 paused, by a person or at the spending cap.

Examples:
  gyoji resume game.jsonl
  gyoji resume game.jsonl --spending-cap 20
  gyoji resume werewolf.jsonl --browser")]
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
    #[command(flatten, next_help_heading = "Scenarios")]
    front: Front,
}

impl Resume {
    pub fn run(self) -> Result<()> {
        let (name, journal) = (self.log.display(), Sitting::journal_of(&self.log));
        if journal.exists() {
            return match Sitting::game_at(&self.log)?.as_deref() {
                Some(Play::NAME) => super::block_on(self.scenario()),
                Some(Match::NAME) => super::block_on(self.skirmish()),
                _ => super::block_on(self.landwars()),
            };
        }
        let file = logs::read(&self.log).map_err(|fault| anyhow!("{name}: {fault}"))?;
        let is_over = games::check(&file, &Pins::default()).verdict.status == Status::Verified;
        ensure!(
            is_over,
            "{name} cannot be resumed without {}, which holds its seed",
            journal.display()
        );
        say("The game is over already.");
        print_verdict(&self.log, &file, self.json)
    }

    async fn landwars(&self) -> Result<()> {
        let mut sitting = Sitting::resume(&self.log)?;
        let (entrants, terms, purse, lobby) = self.gather(&sitting, &Places::of_landwars())?;
        sitting.note_changes(&entrants, &lobby.venue.folder)?;
        let mut players = lobby.admit_all(&entrants).await?;
        let played = table::play(sitting, &mut players, terms, &purse).await;
        let log = played.inspect_err(|error| advise_resuming(&self.log, error))?;
        print_verdict(&self.log, log.as_bytes(), self.json)
    }

    async fn skirmish(&self) -> Result<()> {
        let mut saved = arena::Scroll::open(&self.log)?;
        let (spent, charter) = (saved.spent(), &mut saved.charter);
        let roster = self
            .roster
            .as_deref()
            .map(|file| Roster::load_at(file, &Places::of_skirmish()))
            .transpose()?;
        let begun = charter.seats.clone();
        if let Some(roster) = &roster {
            charter.seats = table::seats_among(&charter.seats, roster.everyone())?;
            charter.venue.folder = roster.folder.clone();
        }
        charter.venue.pass_env.extend_from_slice(&self.pass_env.names);
        charter.terms = self.limits.amend(charter.terms, roster.as_ref());
        let purse = Purse::new(charter.terms.spending_cap, spent, &charter.seats)?;
        let changed = table::changed_seats(&begun, &charter.seats, &charter.venue.folder)?;
        saved.note_changed(changed);
        let played = arena::resume(saved, &purse)
            .await
            .inspect_err(|error| advise_resuming(&self.log, error))?;
        print_verdict(&self.log, played.log.as_bytes(), self.json)
    }

    async fn scenario(&self) -> Result<()> {
        let mut sitting = scenario::Sitting::resume(&self.log)?;
        let mut places = Places::of_scenario(&sitting.charter.lineage.setup);
        // A roster may have left a seat to whoever began the game.
        if sitting.charter.seats[0].player == Spec::Human {
            places.stand_ins[0] = Spec::Human;
        }
        let (entrants, terms, purse, lobby) = self.gather(&sitting, &places)?;
        sitting.note_changes(&entrants, &lobby.venue.folder)?;
        let mut players = lobby.admit_all(&entrants).await?;
        let options = self.unsaved_options();
        let mut audience =
            Audience::resumed(&entrants, &sitting, &self.log, &self.front, &options)?;
        let played = scenario::play(sitting, &mut players, &mut audience, terms, &purse).await;
        let log = played.inspect_err(|error| advise_resuming(&self.log, error))?;
        print_verdict(&self.log, log.as_bytes(), self.json)?;
        audience.part(&log).await
    }

    /// The options that a journal does not keep, so that the next resume needs them again.
    fn unsaved_options(&self) -> Vec<String> {
        let roster = self.roster.iter().map(|file| ["--roster".into(), file.display().to_string()]);
        let names =
            self.pass_env.names.iter().map(|name| ["--pass-env".into(), name.as_str().into()]);
        roster.chain(names).flatten().collect()
    }

    /// The players and the terms, as a roster and the command line now amend them.
    fn gather<G: Refereed>(
        &self,
        sitting: &SittingOf<G>,
        places: &Places,
    ) -> Result<(Vec<Entrant>, Terms, Purse, Lobby)> {
        let roster =
            self.roster.as_deref().map(|file| Roster::load_at(file, places)).transpose()?;
        let charter = &sitting.charter;
        let entrants = match &roster {
            None => charter.seats.clone(),
            Some(roster) => charter.seats_among(roster.everyone())?,
        };
        let terms = self.limits.amend(sitting.terms, roster.as_ref());
        let purse = Purse::new(terms.spending_cap, charter.spent + sitting.spent, &entrants)?;
        let mut venue = roster
            .map_or(charter.venue.clone(), |roster| roster.venue(charter.venue.realm.clone()));
        venue.pass_env = [&charter.venue.pass_env[..], &self.pass_env.names].concat();
        Ok((entrants, terms, purse, Lobby::new(venue)))
    }
}
