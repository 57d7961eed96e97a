//! Keeps a match on the disk. It works on a thread of its own, so that no tick waits for a
//! signature or a slow disk.

use std::{
    mem,
    path::{Path, PathBuf},
    sync::mpsc,
    thread::{self, JoinHandle},
};

use anyhow::{Result, anyhow};
use gyoji_core::{Extras, Game, Meta, Private, Recorder};
use gyoji_skirmish::{Answer, Inputs, Match};
use serde_json::json;

use super::charter::{Charter, Entry, Said};
use crate::{
    allowance::Allowance,
    files::Journal,
    logs, secrets,
    table::{Money, Sitting},
};

/// A journal, and the log that follows from it.
pub struct Scroll {
    log: PathBuf,
    journal: Journal,
    recorder: Recorder<Match>,
    /// What the next record has so far.
    open: Entry,
    /// The seats whose players were found changed on resuming.
    changed: Vec<usize>,
    cost: Money,
    allowance: Allowance,
}

pub struct Played {
    pub log: String,
    /// The result in words, if there is one.
    pub summary: String,
    pub cost: Money,
}

impl Played {
    pub(super) fn of(recorder: &Recorder<Match>, cost: Money) -> Self {
        let summary =
            recorder.game().ending().map(|outcome| Match::describe(recorder.header(), outcome));
        Self {
            log: recorder.log().into(),
            summary: summary.map(String::from).unwrap_or_default(),
            cost,
        }
    }
}

/// An interrupted match.
pub struct Saved {
    pub charter: Charter,
    pub ticks: Vec<[Answer; 2]>,
    pub replies: Vec<Said>,
    pub(super) scroll: Scroll,
}

impl Saved {
    /// Has the log say that these seats' players have changed, once they have played a tick.
    pub fn note_changed(&mut self, seats: Vec<usize>) {
        self.scroll.changed = seats;
    }

    pub fn spent(&self) -> Money {
        self.scroll.cost
    }
}

impl Scroll {
    pub(super) fn begin(log: &Path, charter: &Charter) -> Result<Self> {
        let recorder = charter.recorder()?;
        logs::check_sound(recorder.log())?;
        let journal = Journal::create(&Sitting::journal_of(log), charter)?;
        if let Err(error) = logs::write(log, recorder.log(), false) {
            journal.remove()?;
            return Err(error);
        }
        Ok(Self::at_start(log, journal, recorder))
    }

    fn at_start(log: &Path, journal: Journal, recorder: Recorder<Match>) -> Self {
        Self {
            log: log.into(),
            journal,
            allowance: Allowance::new(2, recorder.game().setup().ticks_max()),
            recorder,
            open: Entry::default(),
            changed: Vec::new(),
            cost: Money::default(),
        }
    }

    pub fn open(log: &Path) -> Result<Saved> {
        let mut journal = Journal::open(&Sitting::journal_of(log))?;
        let (charter, entries): (Charter, Vec<Entry>) = journal.read()?;
        let scroll = Self::at_start(log, journal, charter.recorder()?);
        let mut saved = Saved { charter, ticks: Vec::new(), replies: Vec::new(), scroll };
        for entry in entries {
            saved.ticks.extend_from_slice(&entry.ticks);
            saved.replies.extend_from_slice(&entry.replies);
            saved.scroll.apply(entry)?;
        }
        logs::check_is_start_of(log, saved.scroll.recorder.log())?;
        Ok(saved)
    }

    fn apply(&mut self, Entry { ticks, replies, seal, changed }: Entry) -> Result<()> {
        self.cost = self.cost + Money::of(replies.iter().map(|said| &said.reply));
        self.open.ticks.extend(ticks);
        for said in replies.iter().map(Said::logged) {
            self.allowance.charge(said.seat.into(), &said);
            self.open.replies.push(said);
        }
        self.open.changed.extend(changed);
        let Some(salt) = seal else { return Ok(()) };
        let Entry { ticks, replies, changed, .. } = mem::take(&mut self.open);
        let meta =
            (!changed.is_empty()).then(|| Meta::new(&json!({ Meta::CHANGED_SEATS: changed })));
        let private =
            (!replies.is_empty()).then(|| Private::new(salt, &json!({ "replies": replies })));
        self.recorder
            .play(&Inputs { ticks }, Extras { meta, private })
            .map_err(|fault| anyhow!(fault))
    }

    /// The log is written when the entries end. While the match runs, it would lift the fog.
    fn keep(mut self, entries: mpsc::Receiver<Entry>) -> Result<Played> {
        for mut entry in entries {
            for said in &mut entry.replies {
                said.abridged = !self.allowance.has_room(said.seat.into(), said.tick, &said.reply);
            }
            self.journal.append(&entry)?;
            self.apply(entry)?;
        }
        if self.recorder.game().ending().is_some() {
            logs::finish(&self.log, self.recorder.log(), self.journal)?;
        } else {
            logs::write(&self.log, self.recorder.log(), true)?;
        }
        Ok(Played::of(&self.recorder, self.cost))
    }
}

pub struct Scribe {
    unsent: Entry,
    changed: Vec<usize>,
    entries: mpsc::Sender<Entry>,
    thread: JoinHandle<Result<Played>>,
}

impl Scribe {
    pub fn new(mut scroll: Scroll) -> Self {
        let (entries, received) = mpsc::channel();
        Self {
            unsent: Entry::default(),
            changed: mem::take(&mut scroll.changed),
            entries,
            thread: thread::spawn(move || scroll.keep(received)),
        }
    }

    /// `game` has just played the tick. A reply was paid for, and so is saved at once.
    pub fn note(&mut self, game: &Match, answers: [Answer; 2], replies: Vec<Said>) -> Result<()> {
        self.unsent.ticks.push(answers);
        self.unsent.changed.append(&mut self.changed);
        self.unsent.replies = replies;
        self.unsent.seal = game.ends_a_record().then(secrets::salt).transpose()?;
        if self.unsent.seal.is_some() || !self.unsent.replies.is_empty() {
            // The scribe's own error, which says why, comes from `finish`.
            self.entries
                .send(mem::take(&mut self.unsent))
                .map_err(|_| anyhow!("the match cannot be saved"))?;
        }
        Ok(())
    }

    /// Returns once the log is on the disk.
    pub fn finish(self) -> Result<Played> {
        self.entries.send(self.unsent).ok();
        drop(self.entries);
        self.thread.join().expect("the scribe does not panic")
    }
}
