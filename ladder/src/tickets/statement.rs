//! All that a ladder signs.

use std::fmt;

use gyoji_core::{Digest, RoundSignature, Salt, Signature, Signer, SigningKey, canonical};
use serde::{Deserialize, Serialize};

use crate::games::Game;

/// Every number is a `u32`, so that any statement that can be read has a canonical form.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Statement {
    Offer(Offer),
    Receipt(Receipt),
    Ticket(Ticket),
    /// The match could not be played or counted, and will be tried again.
    Delay(Reason),
    Cancellation(Reason),
    Outcome(Outcome),
    Answer(Answer),
}

/// What the ladder commits to before an author makes a nonce: its secret, and all earlier nonces.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub seed_key: String,
    /// How many receipts the register has.
    pub receipts: u32,
    /// Their hash.
    pub register: Digest,
}

/// For one upload.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Receipt {
    pub version: String,
    pub offer: Offer,
    /// The one that came with the upload, if any.
    pub nonce: Option<Salt>,
    /// The version's rated matches that were scheduled before the ladder gave tickets.
    pub earlier_matches: u32,
}

/// For one rated match. All its authors get the same one, with a number for each.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ticket {
    #[serde(rename = "match")]
    pub match_id: u32,
    pub game: Game,
    pub seed_key: String,
    /// The uploaded versions, by name.
    pub holders: Vec<Holder>,
    /// A built-in bot's version for each other seat, by name.
    pub house: Vec<String>,
    /// Of these players, from 1. A meeting is two matches on one seed.
    pub meeting: u32,
    /// 1 or 2.
    pub leg: u32,
    pub time: String,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Holder {
    pub version: String,
    pub nonce: Salt,
    /// Among the version's tickets, from 1.
    pub number: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reason {
    pub ticket: Digest,
    pub cause: Cause,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The ladder's machines could not play it.
    Failed,
    /// This version never answered in it.
    Silent(String),
    /// This version never answered in it, and no longer plays.
    Retired(String),
    /// This author was banned.
    Banned(String),
    /// Its script threw or passed a limit, for this reason.
    Aborted(String),
}

/// The match was played, and counts.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    pub ticket: Digest,
    pub log: Digest,
    /// It gives the seed, and shows that no other was possible.
    pub proof: RoundSignature,
}

/// What the ladder has under one of a version's numbers.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    pub version: String,
    pub number: u32,
    /// The asker's choice. Nobody knows a statement's id before it is signed, so an answer that
    /// repeats one was made after it, whatever any clock says.
    pub seen: Digest,
    pub ticket: Option<Digest>,
    pub ending: Option<Digest>,
    /// The log that the ratings count for that match.
    pub counted: Option<Digest>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signed {
    pub statement: Statement,
    pub sig: Signature,
}

/// A ticket with what has become of it, as the API gives it.
#[derive(Serialize, Deserialize)]
pub struct TicketFile {
    pub ticket: Signed,
    pub delay: Option<Signed>,
    /// An outcome or a cancellation.
    pub ending: Option<Signed>,
}

impl Statement {
    fn message(&self) -> String {
        format!("gyoji-ladder-1:{}", canonical(self))
    }

    pub fn signed(self, key: &SigningKey) -> Signed {
        Signed { sig: key.sign(self.message().as_bytes()), statement: self }
    }

    /// The id of the ticket that this ends.
    pub fn ends(&self) -> Option<Digest> {
        match self {
            Self::Outcome(Outcome { ticket, .. }) | Self::Cancellation(Reason { ticket, .. }) => {
                Some(*ticket)
            }
            _ => None,
        }
    }
}

impl Signed {
    pub fn id(&self) -> Digest {
        Digest::of(canonical(self).as_bytes())
    }

    pub fn is_by(&self, signer: Signer) -> bool {
        signer.has_signed(self.statement.message().as_bytes(), self.sig)
    }

    pub fn ticket(&self) -> Option<&Ticket> {
        if let Statement::Ticket(ticket) = &self.statement { Some(ticket) } else { None }
    }

    pub fn receipt(&self) -> Option<&Receipt> {
        if let Statement::Receipt(receipt) = &self.statement { Some(receipt) } else { None }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        if let Statement::Outcome(outcome) = &self.statement { Some(outcome) } else { None }
    }

    /// Of a delay or a cancellation.
    pub fn reason(&self) -> Option<&Reason> {
        match &self.statement {
            Statement::Delay(reason) | Statement::Cancellation(reason) => Some(reason),
            _ => None,
        }
    }
}

impl Receipt {
    /// If the ladder made a nonce for an upload that had none, it could pick its rivals' seeds with it.
    pub fn nonce_in_tickets(&self) -> Salt {
        self.nonce.unwrap_or_else(|| Salt(Digest::of(self.version.as_bytes()).0))
    }
}

impl Ticket {
    pub fn number_of(&self, version: &str) -> Option<u32> {
        self.holders.iter().find(|it| it.version == version).map(|it| it.number)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed => write!(f, "the ladder could not play it"),
            Self::Silent(version) => write!(f, "{version} never answered in it"),
            Self::Retired(version) => write!(f, "{version} never answered, and no longer plays"),
            Self::Banned(author) => write!(f, "{author} was banned"),
            Self::Aborted(reason) => {
                write!(f, "it was aborted, and is void: {}", gyoji_core::inert(reason))
            }
        }
    }
}
