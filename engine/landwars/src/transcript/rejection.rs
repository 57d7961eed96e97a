//! Why a reply is not played, in the words that its player is given.

use std::fmt;

use gyoji_core::{Message, message};
use serde_json::{Value, json};

use crate::Fault;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    CutOff,
    Refused,
    /// The reply holds no whole object that could be a sheet.
    NoSheet,
    /// Its JSON is broken. The message says how, and where.
    Slip(Message),
    /// A sheet with members that are absent or of the wrong type, each named.
    Malformed(Vec<Message>),
    Illegal(Vec<Fault>),
}

impl Rejection {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::CutOff => "cut_off",
            Self::Refused => "refused",
            Self::NoSheet => "no_sheet",
            Self::Slip(_) => "slip",
            Self::Malformed(_) => "malformed",
            Self::Illegal(_) => "illegal",
        }
    }

    /// As a program is sent it.
    pub(crate) fn for_program(&self) -> Value {
        let faults = if let Self::Illegal(faults) = self { &faults[..] } else { &[] };
        json!({ "kind": self.kind(), "text": self.to_string(), "faults": faults })
    }

    pub fn message(&self) -> Message {
        match self {
            Self::CutOff => message!(
                "landwars.rejection.cut_off",
                "The reply was cut off by its length limit. Give a shorter one."
            ),
            Self::Refused => message!(
                "landwars.rejection.refused",
                "The reply was a refusal, or was blocked by a filter."
            ),
            Self::NoSheet => message!(
                "landwars.rejection.no_sheet",
                "The reply holds no complete, valid JSON object with \"strategy\" and \"attitudes\"."
            ),
            Self::Slip(slip) => {
                message!("landwars.rejection.slip", "The sheet could not be read: {slip}.", slip)
            }
            Self::Malformed(faults) => message!(
                "landwars.rejection.malformed",
                "The sheet could not be read:\n- {faults|\n- }",
                faults
            ),
            Self::Illegal(faults) => message!(
                "landwars.rejection.illegal",
                "The sheet is not legal (items count from 0):\n- {faults|\n- }",
                faults = Vec::from_iter(faults.iter().map(Fault::message))
            ),
        }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}
