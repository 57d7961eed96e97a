//! How a log is judged, and why.

use serde::{Deserialize, Serialize};

use crate::Message;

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
