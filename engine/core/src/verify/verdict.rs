//! What the verifier reports. `docs/verdicts.md` describes it as JSON.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Claim, Claims, Failure, Finding, ReplyCount};
use crate::{Digest, Message, Player, Signer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The log is whole and every check holds.
    Verified,
    /// A check fails, or a pin does not match.
    Invalid,
    /// Not a log, or past a stated limit.
    Unreadable,
    /// A format, game or rules version that this release does not know.
    Unsupported,
    /// Every check so far holds, but there is no end.
    Incomplete,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Verified => "verified",
            Self::Invalid => "invalid",
            Self::Unreadable => "unreadable",
            Self::Unsupported => "unsupported",
            Self::Incomplete => "incomplete",
        }
    }

    /// The name as a word in a sentence.
    pub fn word(self) -> Message {
        match self {
            Self::Verified => message!("status.verified", "verified"),
            Self::Invalid => message!("status.invalid", "invalid"),
            Self::Unreadable => message!("status.unreadable", "unreadable"),
            Self::Unsupported => message!("status.unsupported", "unsupported"),
            Self::Incomplete => message!("status.incomplete", "incomplete"),
        }
    }

    /// Whether every check that could be made holds.
    pub fn is_sound(self) -> bool {
        matches!(self, Self::Verified | Self::Incomplete)
    }
}

/// The earliest record that fails, counting from 1, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub record: u32,
    /// The English of `data`.
    pub message: String,
    pub data: Message,
}

impl Problem {
    pub(crate) fn new(record: u32, data: Message) -> Self {
        Self { record, message: data.english().into(), data }
    }
}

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
    pub claims: Claims,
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
            seats: Vec::new(),
            previous: None,
            turns: 0,
            summary: None,
            summary_data: None,
            result: None,
            replies: ReplyCount::default(),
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
    }

    /// Takes out all that tells how the game ended.
    pub fn clear_result(&mut self) {
        (self.summary, self.summary_data, self.result) = (None, None, None);
    }
}
