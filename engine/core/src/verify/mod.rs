//! The verifier: plays a log's inputs again, and compares.

mod checker;
mod claims;
mod identity;
mod pins;
mod verdict;

use crate::{
    Digest, Game, Header, Json, Key, Message, Meta, Seed, canonical,
    file::{Records, ScanError, ScannedRecord, unpack},
};
use checker::Checker;
pub use claims::{Claim, Claims, Finding, ReplyCount, Standing};
pub use pins::Pins;
pub use verdict::{Problem, Status, Verdict};

/// A verdict, with the part of the game that holds.
pub struct Replay<G: Game> {
    pub verdict: Verdict,
    /// The turns that hold.
    pub turns: Vec<CheckedTurn<G>>,
    /// The `meta` of the end record, if that holds.
    pub end_meta: Option<Meta>,
    /// The header, and the game where the checks left it.
    pub(crate) played: Option<(Header<G::Setup>, G)>,
    /// The hashes of the records that hold.
    pub(crate) chain: Vec<Digest>,
    /// The digest that the log gives itself, whether or not it holds.
    pub(crate) claimed_digest: Option<Digest>,
    seed: Option<Seed>,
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

/// Why a log is not verified.
struct Failure {
    status: Status,
    problem: Problem,
    /// The claim that it refutes, if the log is invalid.
    claim: Claim,
}

impl Failure {
    fn new(status: Status, record: u32, message: Message) -> Self {
        Self { status, problem: Problem::new(record, message), claim: Claim::Rules }
    }

    fn claims(&self) -> Claims {
        Claims::stopped(self.problem.record, (self.status == Status::Invalid).then_some(self.claim))
    }

    fn stopped(stop: ScanError, record: u32) -> Self {
        let (status, problem) = stop.problem(record);
        Self { status, problem, claim: Claim::Rules }
    }
}

/// Verifies the log in `file`, which may be gzipped, as a game of `G`.
/// A log of any other game or rules version is [`Status::Unsupported`].
pub fn replay<G: Game>(file: &[u8], pins: &Pins) -> Replay<G> {
    match unpack(file) {
        Ok(text) => Verifier::new(&text).finish(pins),
        Err(message) => Replay::unplayed(Verdict::unreadable(message)),
    }
}

/// [`replay`] of an unpacked log, a record at a time, for a page that must not stall.
pub struct Verifier<'a, G: Game> {
    records: Records<'a>,
    /// The header, until it is checked, or why this is no log of `G`.
    first: Result<Option<ScannedRecord<'a>>, Failure>,
    checker: Checker<G>,
    failure: Option<Failure>,
    claimed_digest: Option<Digest>,
}

impl<'a, G: Game> Verifier<'a, G> {
    pub fn new(text: &'a [u8]) -> Self {
        let mut records = Records::new(text);
        let first = identity::first_record::<G>(records.next()).map(Some);
        Self { records, first, checker: Checker::default(), failure: None, claimed_digest: None }
    }

    /// Checks the next record, and says whether there was one.
    pub fn step(&mut self) -> bool {
        let Ok(first) = &mut self.first else { return false };
        let Some(entry) = first.take().map(Ok).or_else(|| self.records.next()) else {
            return false;
        };
        if self.failure.is_none() {
            self.failure = self.checker.check(&entry).err();
        }
        // Keep the hash that even a failed log claims, so that a game which names it as `previous`
        // fails too.
        let hash = match (&self.failure, &entry) {
            (None, _) => self.checker.digest(),
            (_, Ok(entry)) => Json(&entry.text).get("hash").and_then(|hash| hash.hex("hash").ok()),
            _ => None,
        };
        self.claimed_digest = hash.or(self.claimed_digest);
        true
    }

    /// The game so far, while every record has held.
    pub fn game(&self) -> Option<&G> {
        self.checker.game().filter(|_| self.failure.is_none())
    }

    /// Checks whatever is left.
    pub fn finish(mut self, pins: &Pins) -> Replay<G> {
        while self.step() {}
        if let Err(failure) = self.first {
            return Replay::unplayed(Verdict::unplayed(failure));
        }
        let mut replay = self.checker.finish(self.failure);
        replay.claimed_digest = self.claimed_digest;
        pins.apply(&mut replay);
        replay
    }
}

impl<G: Game> Replay<G> {
    /// The header, if it holds.
    pub fn header(&self) -> Option<&Header<G::Setup>> {
        self.played.as_ref().map(|(header, _)| header)
    }

    /// The game at its end, if the log is verified.
    pub fn finished(&self) -> Option<&G> {
        self.played
            .as_ref()
            .map(|(_, game)| game)
            .filter(|_| self.verdict.status == Status::Verified)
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
            turns: Vec::new(),
            end_meta: None,
            chain: Vec::new(),
            claimed_digest: None,
            seed: None,
        }
    }
}
