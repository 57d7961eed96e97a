//! What a match's journal holds: all that is settled before the first tick, and then the ticks.

use std::{
    collections::BTreeMap,
    time::{Duration, SystemTime},
};

use anyhow::{Result, anyhow, ensure};
use gyoji_core::{Extras, Game, Meta, Opening, Player, Recorder, Reply, Salt, Seed, Signer};
use gyoji_skirmish::{Answer, Match, Setup};
use serde::{Deserialize, Serialize};

use crate::{
    allowance, clock,
    players::{Entrant, Venue},
    roster::Roster,
    secrets,
    table::{Terms, time_note},
};

const VERSION: u32 = 1;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Timing {
    #[serde(with = "humantime_serde")]
    pub startup: Duration,
    #[serde(with = "humantime_serde")]
    pub bank: Option<Duration>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Charter {
    journal: u32,
    game: String,
    pub seed: Seed,
    signer: Signer,
    #[serde(with = "humantime_serde")]
    started: SystemTime,
    pub seats: Vec<Entrant>,
    /// As in the header. Kept as it was worded, so that a later release rebuilds the same log.
    seat_notes: Vec<BTreeMap<String, String>>,
    pub briefing: String,
    pub setup: Setup,
    pub terms: Terms,
    pub timing: Timing,
    pub venue: Venue,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Entry {
    pub ticks: Vec<[Answer; 2]>,
    pub replies: Vec<Said>,
    /// There is one if these ticks end a record.
    pub seal: Option<Salt>,
    /// The seats whose players are no longer the ones that the header describes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changed: Vec<usize>,
}

/// What a model answered.
#[derive(Clone, Serialize, Deserialize)]
pub struct Said {
    pub tick: u32,
    pub seat: u8,
    pub reply: Reply,
    /// Set if the seat has used up its allowance. The reply is played whole, and the journal keeps
    /// it so, but the log has only its start.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub abridged: bool,
}

impl Said {
    /// As the log records it.
    pub fn logged(&self) -> Self {
        let mut said = self.clone();
        if self.abridged {
            said.reply.text = allowance::cut_off(&self.reply).text;
        }
        said
    }
}

impl Charter {
    pub fn new(
        seed: Seed,
        seats: Vec<Entrant>,
        roster: &Roster,
        setup: Setup,
        terms: Terms,
        timing: Timing,
    ) -> Result<Self> {
        Ok(Self {
            journal: VERSION,
            game: Match::NAME.into(),
            seed,
            signer: secrets::signing_key()?.signer(),
            started: clock::now(),
            seat_notes: seats.iter().map(Entrant::public_notes).collect(),
            seats,
            briefing: roster.briefing.clone(),
            setup,
            terms,
            timing,
            venue: roster.venue(seed.hash().to_string()),
        })
    }

    pub fn is_between_bots(&self) -> bool {
        self.seats.iter().all(|seat| seat.player.is_bot())
    }

    /// The match at its start. One between built-in bots has no date, so its seed gives its digest.
    pub fn recorder(&self) -> Result<Recorder<Match>> {
        ensure!(self.journal == VERSION, "the match was begun by a newer Gyoji");
        let seat = |(entrant, notes): (&Entrant, _)| Player {
            meta: Some(Meta::new(notes)),
            ..entrant.in_header()
        };
        let opening = Opening {
            seats: self.seats.iter().zip(&self.seat_notes).map(seat).collect(),
            setup: self.setup.clone(),
            seed: self.seed,
            previous: None,
            signing_key: Some(secrets::key_of(self.signer)?),
        };
        let meta = time_note("started", self.started).filter(|_| !self.is_between_bots());
        Recorder::start(opening, Extras { meta, private: None }).map_err(|fault| anyhow!(fault))
    }
}
