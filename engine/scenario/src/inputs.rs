//! What players and narrators submit.

use std::collections::BTreeMap;

use gyoji_core::Absence;
use serde::{Deserialize, Serialize};

use crate::model::Op;

/// One record's inputs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    /// The protagonist's or, at a table, those of the seats that were due, in their order.
    pub moves: Vec<Move>,
    /// The narrator's tries. Only the last can have been accepted.
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub who: String,
    pub act: Act,
    /// Why the seat gave nothing. The act is then empty, and its choices are drawn by lot.
    pub fallback: Option<Absence>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Act {
    pub say: String,
    /// Said aloud, in a form that programs can read. It need not be meant.
    pub suspect: Option<String>,
    /// The result of an inspection, said aloud in a form that programs can read. It may be a lie.
    pub report: Option<Report>,
    /// The target of the ballot and of each power, by the choice's name.
    pub choices: BTreeMap<String, String>,
    /// Under rules 2: the role that it says aloud that it has. It may be a lie.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim: Option<String>,
    /// Under rules 2: whether it needs no more talk before the vote.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ready: bool,
}

/// "I inspected `target`, and saw this."
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub target: String,
    pub shows: String,
}

/// One try of the narrator's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Offer {
    Read(Proposal),
    /// Why the reply held no proposal.
    Unread {
        unread: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposal {
    pub narration: String,
    /// The narrator's notes to itself, which take the place of its earlier ones unless empty.
    pub summary: String,
    pub ops: Vec<Op>,
}

impl Act {
    pub fn speaks(&self) -> bool {
        !self.say.is_empty() || self.suspect.is_some() || self.report.is_some()
    }
}

impl Move {
    pub fn new(who: &str, act: Act) -> Self {
        Self { who: who.into(), act, fallback: None }
    }
}
