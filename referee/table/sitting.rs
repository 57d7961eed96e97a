//! A game on the disk. Nothing happens in it until it is in the journal.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gyoji_core::{Extras, Meta, REPLY_BYTES_MAX, Recorder};
use serde::{Deserialize, de::IgnoredAny};

use super::{
    Money, Refereed, Terms,
    charter::{Charter, Entry, changed_seats},
};
use crate::{
    allowance::{self, Allowance},
    files::{self, Journal},
    logs,
    players::Entrant,
};

pub struct Sitting<G: Refereed> {
    pub charter: Charter<G>,
    pub recorder: Recorder<G>,
    /// The charter's, or the latest that took their place.
    pub terms: Terms,
    /// Of the turn under way.
    pub hearing: G::Hearing,
    pub deadline: Option<SystemTime>,
    /// On this game's turns.
    pub spent: Money,
    allowance: Allowance,
    /// The seats whose players have changed, which every later turn notes.
    changed: BTreeSet<usize>,
    log: PathBuf,
    journal: Journal,
    /// Once a write has failed, the journal's last line may be torn.
    broken: bool,
}

/// What came of an entry.
pub enum Upshot<G: Refereed> {
    Heard(G::Attempt),
    Played(G::Inputs),
    Noted,
}

impl<G: Refereed> Sitting<G> {
    /// The journal holds the seed. Its name is not a log's, so it is never served or published.
    pub fn journal_of(log: &Path) -> PathBuf {
        log.with_added_extension("journal")
    }

    /// Checks that a new game may be written to `log`, without yet touching what is there.
    pub fn check_free(log: &Path, overwrite: bool) -> Result<()> {
        files::check_replaceable(log)?;
        let (name, journal) = (log.display(), Self::journal_of(log));
        if journal.exists() {
            Journal::open(&journal)?;
            ensure!(
                overwrite,
                "{name} is an unfinished game: `gyoji resume` carries it on, and --force replaces it"
            );
        }
        ensure!(
            overwrite || !log.exists(),
            "{name} exists already: name another file, or add --force"
        );
        Ok(())
    }

    /// Removes the game at `log`, unless a referee is at work on it.
    pub fn discard(log: &Path) -> Result<()> {
        let journal = Self::journal_of(log);
        if journal.exists() {
            Journal::open(&journal)?.remove()?;
        }
        if log.exists() {
            fs::remove_file(log).with_context(|| format!("cannot replace {}", log.display()))?;
        }
        Ok(())
    }

    /// The game that the journal at `log` says it is of.
    pub fn game_at(log: &Path) -> Result<Option<String>> {
        #[derive(Deserialize)]
        struct Named {
            game: Option<String>,
        }
        let (named, _): (Named, Vec<IgnoredAny>) = Journal::open(&Self::journal_of(log))?.read()?;
        Ok(named.game)
    }

    pub fn begin(log: &Path, charter: Charter<G>) -> Result<Self> {
        let recorder = charter.recorder()?;
        logs::check_sound(recorder.log())?;
        let journal = Journal::create(&Self::journal_of(log), &charter)?;
        if log.exists() {
            journal.remove()?;
            bail!("{} exists already", log.display());
        }
        let sitting = Self::at_start(log, charter, recorder, journal);
        sitting.save()?;
        Ok(sitting)
    }

    pub fn resume(log: &Path) -> Result<Self> {
        let mut journal = Journal::open(&Self::journal_of(log))?;
        let (charter, entries): (Charter<G>, Vec<Entry<G>>) = journal.read()?;
        let recorder = charter.recorder()?;
        let mut sitting = Self::at_start(log, charter, recorder, journal);
        for entry in entries {
            sitting.apply(entry)?;
        }
        logs::check_sound(sitting.recorder.log())?;
        logs::check_is_start_of(log, sitting.recorder.log())?;
        // Also shows that the disk has room, before anything more is paid for.
        sitting.save()?;
        Ok(sitting)
    }

    fn at_start(log: &Path, charter: Charter<G>, recorder: Recorder<G>, journal: Journal) -> Self {
        let hearing = recorder.game().open(&charter, None);
        Self {
            terms: charter.terms,
            allowance: Allowance::new(charter.seats.len(), recorder.game().turns_max()),
            charter,
            recorder,
            hearing,
            deadline: None,
            spent: Money::default(),
            changed: BTreeSet::new(),
            log: log.into(),
            journal,
            broken: false,
        }
    }

    /// Records which of the seats' players, as they are now, are not those that began the game.
    pub fn note_changes(&mut self, players: &[Entrant], folder: &Path) -> Result<()> {
        let seats = changed_seats(&self.charter.seats, players, folder)?;
        if seats.iter().any(|seat| !self.changed.contains(seat)) {
            self.record(Entry::Changed { seats })?;
        }
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.recorder.game().outcome().is_some()
    }

    /// Whether nothing more can be saved.
    pub fn is_broken(&self) -> bool {
        self.broken
    }

    pub fn record(&mut self, mut entry: Entry<G>) -> Result<Upshot<G>> {
        ensure!(!self.broken, "cannot write {}", Self::journal_of(&self.log).display());
        // It is cut before it is saved, so that a journal gives one log whatever the allowance is.
        if let Entry::Replied { seat, reply } = &mut entry
            && (reply.text.len() > REPLY_BYTES_MAX
                || !self.allowance.has_room(G::seat_number(*seat), self.recorder.turns(), reply))
        {
            *reply = allowance::cut_off(reply);
        }
        self.journal.append(&entry).inspect_err(|_| self.broken = true)?;
        let upshot = self.apply(entry)?;
        if matches!(upshot, Upshot::Played(_)) {
            self.save()?;
        }
        Ok(upshot)
    }

    fn apply(&mut self, entry: Entry<G>) -> Result<Upshot<G>> {
        let (game, charter) = (self.recorder.game(), &self.charter);
        match entry {
            Entry::Amended(terms) => self.terms = terms,
            Entry::Changed { seats } => self.changed.extend(seats),
            Entry::Opened { deadline } => self.deadline = Some(deadline),
            Entry::Silent { seat, why, words } => {
                game.give_up(charter, &mut self.hearing, seat, why, words)
            }
            Entry::Replied { seat, reply } => {
                ensure!(
                    reply.text.len() <= REPLY_BYTES_MAX,
                    "the journal has a reply that is longer than a log may hold"
                );
                self.spent = self.spent + Money::of([&reply]);
                let attempt = game
                    .hear(charter, &mut self.hearing, seat, reply)
                    .context("the journal has a reply that nobody asked for")?;
                self.allowance.charge(G::seat_number(seat), &attempt);
                return Ok(Upshot::Heard(attempt));
            }
            Entry::Closed { at, salt } => {
                let (inputs, transcript, private) = G::close(&self.hearing, salt);
                let extras =
                    Extras { meta: Some(turn_notes(at, &self.changed)), private: Some(private) };
                self.recorder.play(&inputs, extras).map_err(|fault| anyhow!(fault))?;
                self.hearing = self.recorder.game().open(charter, Some(&transcript));
                self.deadline = None;
                return Ok(Upshot::Played(inputs));
            }
        }
        Ok(Upshot::Noted)
    }

    /// A finished log is left for [`Self::finish`], which verifies it first.
    fn save(&self) -> Result<()> {
        if self.is_over() { Ok(()) } else { logs::write(&self.log, self.recorder.log(), true) }
    }

    pub fn finish(self) -> Result<String> {
        logs::finish(&self.log, self.recorder.log(), self.journal)?;
        Ok(self.recorder.log().into())
    }
}

fn turn_notes(closed: SystemTime, changed: &BTreeSet<usize>) -> Meta {
    let closed = humantime::format_rfc3339_seconds(closed).to_string();
    let mut notes = serde_json::json!({ "closed": closed });
    if !changed.is_empty() {
        notes[Meta::CHANGED_SEATS] = serde_json::json!(changed);
    }
    Meta::new(&notes)
}
