//! What a game's journal holds: first all that is settled before turn 1, then all that happens.
//! The log is a function of these, so a game can be taken up again exactly where it stood.

use std::{collections::BTreeMap, path::Path, time::SystemTime};

use anyhow::{Context, Result, anyhow, ensure};
use gyoji_core::{Extras, Meta, Opening, Recorder, Reply, Salt, Seed, Signer};
use serde::{Deserialize, Serialize};

use super::{Beginning, Money, Refereed, Terms};
use crate::{
    clock,
    players::{Entrant, Venue},
    say::say,
    secrets,
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Charter<G: Refereed> {
    journal: u32,
    /// Land Wars, if it is empty.
    #[serde(default)]
    game: String,
    pub seed: Seed,
    salt: Salt,
    signer: Signer,
    #[serde(with = "humantime_serde")]
    started: SystemTime,
    pub seats: Vec<Entrant>,
    /// As in the header. Kept as it was worded, so that a later release rebuilds the same log.
    seat_notes: Vec<BTreeMap<String, String>>,
    pub briefing: String,
    pub lineage: G::Lineage,
    pub terms: Terms,
    pub venue: Venue,
    /// Before this game's first turn.
    pub spent: Money,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", bound = "")]
pub enum Entry<G: Refereed> {
    /// New terms, which outlast the referee that was given them.
    Amended(Terms),
    /// These seats' players are no longer the ones that the header describes.
    Changed {
        seats: Vec<usize>,
    },
    /// A turn is put to the players, or put again after a restart.
    Opened {
        #[serde(with = "humantime_serde")]
        deadline: SystemTime,
    },
    Replied {
        seat: G::Seat,
        reply: Reply,
    },
    Silent {
        seat: G::Seat,
        why: G::Absence,
        words: String,
    },
    Closed {
        #[serde(with = "humantime_serde")]
        at: SystemTime,
        salt: Salt,
    },
}

pub fn time_note(name: &str, time: SystemTime) -> Option<Meta> {
    Some(Meta::new(&BTreeMap::from([(name, humantime::format_rfc3339_seconds(time).to_string())])))
}

impl<G: Refereed> Charter<G> {
    pub fn new(
        seed: Seed,
        seats: Vec<Entrant>,
        briefing: String,
        lineage: G::Lineage,
        terms: Terms,
        venue: Venue,
        spent: Money,
    ) -> Result<Self> {
        Ok(Self {
            journal: VERSION,
            game: G::NAME.into(),
            seed,
            salt: secrets::salt()?,
            signer: secrets::signing_key()?.signer(),
            started: clock::now(),
            seat_notes: seats.iter().map(Entrant::public_notes).collect(),
            seats,
            briefing,
            lineage,
            terms,
            venue,
            spent,
        })
    }

    pub fn seats_among<'a>(
        &self,
        listed: impl IntoIterator<Item = &'a Entrant>,
    ) -> Result<Vec<Entrant>> {
        seats_among(&self.seats, listed)
    }

    /// The game at its start.
    pub fn recorder(&self) -> Result<Recorder<G>> {
        ensure!(self.journal == VERSION, "the game was begun by a newer Gyoji");
        let key = secrets::key_of(self.signer)?;
        let seat = |(entrant, notes): (&Entrant, _)| gyoji_core::Player {
            name: entrant.name.clone(),
            kind: entrant.kind,
            meta: Some(Meta::new(notes)),
        };
        let Beginning { setup, previous, private } = G::beginning(self, self.salt);
        let opening = Opening {
            seats: self.seats.iter().zip(&self.seat_notes).map(seat).collect(),
            setup,
            seed: self.seed,
            previous,
            signing_key: Some(key),
        };
        let extras = Extras { meta: time_note("started", self.started), private: Some(private) };
        Recorder::start(opening, extras).map_err(|fault| anyhow!(fault))
    }
}

/// The seats as a roster now lists them. An address, a key or a price may be mended, but what
/// the header says of a player must stay true until the game ends.
pub fn seats_among<'a>(
    seats: &[Entrant],
    listed: impl IntoIterator<Item = &'a Entrant>,
) -> Result<Vec<Entrant>> {
    let listed = Vec::from_iter(listed);
    let present = |seated: &Entrant| {
        let name = &seated.name;
        let &entry = listed
            .iter()
            .find(|entry| entry.name == *name)
            .with_context(|| format!("\"{name}\" holds a seat, but is not in the roster"))?;
        if (entry.kind, entry.description()) == (seated.kind, seated.description()) {
            return Ok(entry.clone());
        }
        say(format!("{name} ends this game as it began it, since the header describes it"));
        Ok(seated.clone())
    };
    seats.iter().map(present).collect()
}

/// The seats whose programs have changed since the game began, each of which is announced. Such a
/// game is still played to its end, since a mended program may be the only way to finish it.
pub fn changed_seats(begun: &[Entrant], now: &[Entrant], folder: &Path) -> Result<Vec<usize>> {
    let mut seats = Vec::new();
    for (seat, (before, entrant)) in begun.iter().zip(now).enumerate() {
        if let Some(change) = entrant.change_since(before, folder)? {
            say(format!(
                "{} is not as it began this game: {change}. The log will say so, and the game \
                 will not be rated.",
                entrant.name
            ));
            seats.push(seat);
        }
    }
    Ok(seats)
}
