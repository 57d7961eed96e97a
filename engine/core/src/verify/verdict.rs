//! What the verifier reports. `docs/verdicts.md` describes it as JSON.

use serde::Serialize;
use serde_json::value::RawValue;

use super::{
    Claim, Claims, Finding, PlanSummary, Problem, ReplyCount, SeatSigning, Standing, Status, lead,
    planned::Outstanding, sealed::AwaitedSeals, signatures::KeyedSeat,
};
use crate::{CarriedScript, Digest, Message, Player, Signer, file::ScanError};

#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    pub status: Status,
    /// The hash of the last whole record, if every record holds.
    pub digest: Option<Digest>,
    /// The header's signer, if every record holds and the last whole one is signed.
    pub signer: Option<Signer>,
    /// The hash of the header, if that holds. It names the game from its start to its end.
    pub header: Option<Digest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<Problem>,
    pub game: Option<&'static str>,
    pub rules: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<CarriedScript>,
    pub seats: Vec<Player>,
    pub previous: Option<Digest>,
    /// How many turns hold.
    pub turns: u32,
    /// The result in a sentence. Only a verified log has one.
    pub summary: Option<String>,
    /// The same sentence as data.
    pub summary_data: Option<Message>,
    /// The game's own result, from the replay. Only a verified log has one.
    pub result: Option<Box<RawValue>>,
    pub replies: ReplyCount,
    /// One for each seat that has a key, if every record holds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub signing: Vec<SeatSigning>,
    /// How many receipts it was compared with, if the reader brought any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub receipts: Option<u32>,
    pub plan: Option<PlanSummary>,
    /// Whether the log or its plan says that the seed was made from a text.
    pub seeded: bool,
    /// What was shown and what is still taken on trust, in plain words. Only a sound log has one.
    pub lead: Option<String>,
    pub lead_data: Option<Message>,
    pub claims: Claims,
    #[serde(skip)]
    pub(super) outstanding: Option<Box<Outstanding>>,
    #[serde(skip)]
    pub(super) awaited_seals: Option<Box<AwaitedSeals>>,
    /// In the order of `signing`.
    #[serde(skip)]
    pub(super) keyed: Vec<KeyedSeat>,
    /// Unlike `signer`, it is set whether or not the last record is signed.
    #[serde(skip)]
    pub(super) header_signer: Option<Signer>,
}

/// Why a log is not verified.
pub(super) struct Failure {
    pub status: Status,
    pub problem: Problem,
    /// The claim that it refutes, if the log is invalid.
    pub claim: Claim,
}

impl Failure {
    pub fn new(status: Status, record: u32, message: Message) -> Self {
        Self { status, problem: Problem::new(record, message), claim: Claim::Rules }
    }

    pub fn claims(&self) -> Claims {
        Claims::stopped(self.problem.record, (self.status == Status::Invalid).then_some(self.claim))
    }

    pub fn stopped(stop: ScanError, record: u32) -> Self {
        let (status, problem) = stop.problem(record);
        Self { status, problem, claim: Claim::Rules }
    }
}

impl Verdict {
    /// The verdict on something that could not be read at all.
    pub fn unreadable(message: Message) -> Self {
        Self::unplayed(Failure::new(Status::Unreadable, 1, message))
    }

    pub(super) fn unplayed(failure: Failure) -> Self {
        Self {
            status: failure.status,
            digest: None,
            signer: None,
            header: None,
            claims: failure.claims(),
            problem: Some(failure.problem),
            game: None,
            rules: None,
            script: None,
            seats: Vec::new(),
            previous: None,
            turns: 0,
            summary: None,
            summary_data: None,
            result: None,
            replies: ReplyCount::default(),
            plan: None,
            seeded: false,
            lead: None,
            lead_data: None,
            outstanding: None,
            awaited_seals: None,
            signing: Vec::new(),
            receipts: None,
            keyed: Vec::new(),
            header_signer: None,
        }
    }

    /// Every change of a claim goes through here, so that the lead never says more than they do.
    pub(crate) fn set(&mut self, claim: Claim, mut finding: Finding) {
        if claim == Claim::Dice && self.seeded && finding.status != Standing::Fails {
            finding = finding.and(lead::seeded());
        }
        self.claims.set(claim, finding);
        self.update_lead();
    }

    pub(super) fn update_lead(&mut self) {
        self.lead_data = self.word_lead();
        self.lead = self.lead_data.as_ref().map(Message::to_string);
    }

    pub(super) fn mark_seeded(&mut self) {
        if !std::mem::replace(&mut self.seeded, true) {
            self.set(Claim::Dice, self.claims.dice.clone());
        }
    }

    /// Makes the log invalid for a reason that lies outside it: a pin, or the game before it.
    pub(crate) fn refute(&mut self, claim: Claim, record: u32, message: Message) {
        self.claims.set(claim, Finding::fails(&message));
        let earlier =
            |problem: &Problem| self.status == Status::Invalid && problem.record <= record;
        if !self.problem.as_ref().is_some_and(earlier) {
            self.problem = Some(Problem::new(record, message));
        }
        self.status = Status::Invalid;
        self.clear_result();
        self.update_lead();
    }

    /// Takes out all that tells how the game ended.
    pub fn clear_result(&mut self) {
        (self.summary, self.summary_data, self.result) = (None, None, None);
    }
}
