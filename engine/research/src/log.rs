//! A checked log: which game it tells of, and why that may be of no use.

use std::collections::BTreeMap;

use gyoji_core::{Digest, Game, Meta, Replay, Status, Verdict};
use serde::{Deserialize, Serialize};

use crate::Identity;

/// A log that has been checked, against its neighbours too, and what was drawn from its replay.
pub struct Log<'a, T> {
    pub file: &'a str,
    pub verdict: &'a Verdict,
    /// Every verified log has one.
    pub id: Option<&'a GameId>,
    pub content: &'a Result<T, Unfit>,
}

/// What makes a game the one that it is. Signatures and private parts are no part of that, nor are
/// notes, except where they say who played.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameId {
    /// The hash of the seed. It comes first, so that games sort by it.
    pub(crate) seed: Digest,
    pub(crate) game: String,
    /// By seat, as this game alone describes them.
    pub(crate) players: Vec<Identity>,
    /// By seat, which of its player's seats it is, if that has several.
    pub(crate) copies: Vec<Option<u32>>,
    pub(crate) setup: Digest,
    /// The hash of every turn's inputs.
    pub(crate) moves: Digest,
    /// Whether its rules are in its set-up, and its leagues play one seed from every seat.
    #[serde(default)]
    pub(crate) is_scored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Copy,
    Conflict,
    Unqualified,
    /// A narrator played all the characters but one, so nobody's result is their own.
    Narrated,
    /// The game's goals do not set fixed sides against each other.
    Sideless,
    /// A seat was let see what the fog hides.
    Unfogged,
    /// A seat never gave a usable answer, in a game whose rules do not call that unqualified.
    Unanswered,
    /// The game was resumed with another program in a seat than the header describes.
    Changed,
    /// More than one model answered for a seat, by its provider's word.
    Rerouted,
    /// Its deal was to be played from each seat, and another of those games does not count.
    Unpaired,
    /// It has no end, and its referee says that it was aborted.
    Aborted,
    #[serde(untagged)]
    Unverified(Status),
}

/// Why a game is of no use by itself, whatever other logs there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unfit {
    pub why: Reason,
    /// The seat that never answered, or that changed.
    pub seat: Option<usize>,
}

impl From<Reason> for Unfit {
    fn from(why: Reason) -> Self {
        Self { why, seat: None }
    }
}

impl Unfit {
    pub fn unverified<G: Game>(replay: &Replay<G>) -> Self {
        Reason::Unverified(replay.verdict.status).into()
    }

    /// Fails if the referee noted that a player, or the model that answered for it, changed in the course of the game.
    pub fn check_unchanged<G: Game>(replay: &Replay<G>) -> Result<(), Self> {
        let mut notes = replay.turns.iter().filter_map(|turn| turn.meta.as_ref());
        let Some(seats) = notes.find_map(|notes| notes.json().get(Meta::CHANGED_SEATS)) else {
            let seat = rerouted_seat(replay);
            return if seat.is_some() { Err(Self { why: Reason::Rerouted, seat }) } else { Ok(()) };
        };
        let seat = seats.items().next().and_then(|seat| seat.integer()?.try_into().ok());
        Err(Self { why: Reason::Changed, seat })
    }
}

/// A seat for which two models answered, or another model than for an earlier seat of its player's.
fn rerouted_seat<G: Game>(replay: &Replay<G>) -> Option<usize> {
    let (seats, mut models) = (&replay.header()?.seats, BTreeMap::new());
    seats.iter().zip(replay.answered_by()).position(|(seat, by)| {
        let is_other = |model: &String| {
            models.entry(Identity::of(seat)).or_insert_with(|| model.clone()) != model
        };
        by.has_changed() || by.models.first().is_some_and(is_other)
    })
}
