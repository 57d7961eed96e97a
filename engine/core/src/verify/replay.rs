//! What the verifier gives back.

use super::{Status, Verdict};
use crate::{Digest, Game, Header, Json, Key, Meta, Seed, canonical};

/// A verdict, with the part of the game that holds.
pub struct Replay<G: Game> {
    pub verdict: Verdict,
    /// The turns that hold.
    pub turns: Vec<CheckedTurn<G>>,
    /// The `meta` of the end record, if that holds.
    pub end_meta: Option<Meta>,
    /// The header, and the game where the checks left it.
    pub(crate) played: Option<(Header<G::Setup>, G)>,
    /// The header's private part, as canonical text, if it is disclosed.
    pub(super) preamble: Option<String>,
    /// The hashes of the records that hold.
    pub(crate) chain: Vec<Digest>,
    /// The digest that the log gives itself, whether or not it holds.
    pub(crate) claimed_digest: Option<Digest>,
    pub(super) seed: Option<Seed>,
}

/// What is needed to play a checked turn once more.
pub struct CheckedTurn<G: Game> {
    pub inputs: G::Inputs,
    pub key: Key,
    pub meta: Option<Meta>,
    /// Present if the inputs were checked against it.
    pub transcript: Option<G::Transcript>,
    pub disclosure: Disclosure,
}

/// Whether a record has a private part, and shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disclosure {
    Absent,
    Withheld,
    Disclosed,
}

impl<G: Game> Replay<G> {
    /// The header, if it holds.
    pub fn header(&self) -> Option<&Header<G::Setup>> {
        self.played.as_ref().map(|(header, _)| header)
    }

    /// The game where the checks left it, if the header holds.
    pub fn latest(&self) -> Option<&G> {
        self.played.as_ref().map(|(_, game)| game)
    }

    /// The game as the verifier began it, with the briefings and instructions that its header discloses.
    pub fn restart(&self) -> Option<G> {
        let header = self.header()?;
        let mut game = G::start(header).ok()?;
        if let Some(private) = &self.preamble {
            game.audit_header(header, Json(private)).ok()?;
        }
        Some(game)
    }

    /// The game at its end, if the log is verified.
    pub fn finished(&self) -> Option<&G> {
        self.latest().filter(|_| self.verdict.status == Status::Verified)
    }

    /// The seed that the end reveals, if the log is verified.
    pub fn seed(&self) -> Option<Seed> {
        self.finished().and(self.seed)
    }

    /// The hash of each turn's inputs. Unlike the chain, they stay the same when somebody changes a
    /// note or a signature and chains the log again.
    pub fn input_hashes(&self) -> impl Iterator<Item = Digest> {
        self.turns.iter().map(|turn| Digest::of(canonical(&turn.inputs).as_bytes()))
    }

    /// The digest by which a later game would name this log. Unlike the verdict's, it is unchecked.
    pub fn claimed_digest(&self) -> Option<Digest> {
        self.claimed_digest
    }

    /// A verdict on something of which no record holds.
    pub fn unplayed(verdict: Verdict) -> Self {
        Self {
            verdict,
            played: None,
            preamble: None,
            turns: Vec::new(),
            end_meta: None,
            chain: Vec::new(),
            claimed_digest: None,
            seed: None,
        }
    }
}
