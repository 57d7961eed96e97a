//! The log of a match, made from its journal's entries. It is kept on a thread of its own, so that
//! no tick waits for a signature or a slow disk.

use std::{mem, sync::mpsc};

use anyhow::{Result, anyhow, bail};
use gyoji_core::{Extras, Meta, Private, Reply};
use gyoji_games::TickLog;
use serde::Serialize;
use serde_json::{json, value::RawValue};

use crate::play::{
    allowance::{self, Allowance},
    entry::Entry,
    journal::Journal,
};

pub struct TickRecorder {
    pub log: Box<dyn TickLog>,
    allowance: Allowance,
    ticks_played: u32,
    /// These three are what the next record has so far.
    ticks: Vec<Box<RawValue>>,
    replies: Vec<LoggedReply>,
    changed: Vec<usize>,
}

/// What a model answered, as the log records it.
#[derive(Serialize)]
struct LoggedReply {
    tick: u32,
    seat: usize,
    reply: Reply,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    abridged: bool,
}

/// An entry, and whom to tell once it is on the disk.
type Order = (Entry, Option<mpsc::Sender<()>>);

/// The clock's end of the line to a [`TickRecorder`].
pub struct JournalWriter(mpsc::Sender<Order>);

impl TickRecorder {
    pub fn new(log: Box<dyn TickLog>, seats: usize) -> Self {
        let allowance = Allowance::new(seats, log.ticks_max());
        let (ticks, replies, changed) = Default::default();
        Self { log, allowance, ticks_played: 0, ticks, replies, changed }
    }

    pub fn apply(&mut self, entry: Entry) -> Result<()> {
        match entry {
            Entry::Amended(_) | Entry::Vacated { .. } | Entry::Charged(_) => {}
            Entry::Changed { seats } => self.changed.extend(seats),
            Entry::Replied { seat, mut reply, abridged } => {
                if abridged {
                    reply.text = allowance::cut_off(&reply).text;
                }
                let logged = LoggedReply { tick: self.ticks_played, seat, reply, abridged };
                self.allowance.charge(seat, &logged);
                self.replies.push(logged);
            }
            Entry::Ticked { ticks, salt, .. } => {
                self.ticks_played += ticks.len() as u32;
                self.ticks.extend(ticks);
                let Some(salt) = salt else { return Ok(()) };
                let (changed, mut replies) =
                    (mem::take(&mut self.changed), mem::take(&mut self.replies));
                replies.sort_by_key(|logged| (logged.tick, logged.seat));
                let extras = Extras {
                    meta: (!changed.is_empty())
                        .then(|| Meta::new(&json!({ Meta::CHANGED_SEATS: changed }))),
                    private: (!replies.is_empty())
                        .then(|| Private::new(salt, &json!({ "replies": replies }))),
                };
                self.log
                    .record(&mem::take(&mut self.ticks), extras)
                    .map_err(|fault| anyhow!(fault))?;
            }
            _ => bail!("the journal has turns, in a game in real time"),
        }
        Ok(())
    }

    /// Gives a writer, and the work that saves what the writer is sent until it is dropped.
    pub fn connect(
        mut self,
        journal: &Journal,
    ) -> (JournalWriter, impl FnOnce() -> Result<Self> + Send) {
        let (sender, orders) = mpsc::channel::<Order>();
        let work = move || {
            for (mut entry, saved) in orders {
                if let Entry::Replied { seat, reply, abridged } = &mut entry {
                    *abridged = !self.allowance.has_room(*seat, self.ticks_played, reply);
                }
                journal.append(&entry)?;
                saved.map(|saved| saved.send(()));
                self.apply(entry)?;
            }
            Ok(self)
        };
        (JournalWriter(sender), work)
    }
}

impl JournalWriter {
    pub fn send(&self, entry: Entry) -> Result<()> {
        self.0.send((entry, None)).map_err(|_| unsaved())
    }

    /// Returns once this entry, and all before it, are on the disk.
    pub fn save(&self, entry: Entry) -> Result<()> {
        let (saved, done) = mpsc::channel();
        self.0.send((entry, Some(saved))).map_err(|_| unsaved())?;
        done.recv().map_err(|_| unsaved())
    }
}

/// The recorder's own error, which says why, is reported in place of this.
fn unsaved() -> anyhow::Error {
    anyhow!("the match cannot be saved")
}
