//! Why a proposal or an act is refused, as data and in words.
//!
//! The words go into prompts, and so belong to a transcript's version: they never change.

use std::fmt;

use gyoji_core::{Message, canonical, message};
use serde::{Serialize, Serializer};

use crate::{VOTE, limits, model::Gate};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Refusal {
    /// The op at fault, counting from 0, if one is.
    pub op: Option<u32>,
    #[serde(flatten)]
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "fault", rename_all = "snake_case")]
pub enum Fault {
    Unreadable {
        #[serde(serialize_with = "in_english")]
        why: Message,
    },
    AuthorOnly,
    UnknownCharacter {
        id: String,
    },
    ItemNotHere {
        item: String,
    },
    ItemFixed {
        item: String,
    },
    ItemSpent {
        item: String,
    },
    NotHeld {
        entity: String,
        item: String,
    },
    UnknownFlag {
        key: String,
    },
    ReservedFlag {
        key: String,
    },
    NoExit {
        to: String,
    },
    /// `unmet` leaves out conditions on what is internal.
    Gated {
        what: String,
        unmet: Vec<Gate>,
    },
    UnknownStat {
        entity: String,
        key: String,
    },
    ReservedStat {
        key: String,
    },
    ZeroDivisor,
    BadDie,
    UnknownChallenge {
        id: String,
    },
    NoSuchChoice {
        choice: String,
    },
    Dead {
        id: String,
    },
    NoRight {
        who: String,
        choice: String,
    },
    SelfTarget {
        who: String,
        choice: String,
    },
    Taboo {
        character: String,
        taboo: Vec<Gate>,
    },
    /// A vote would close, or a seat's turn would, with this choice unmade.
    Unmade {
        who: String,
        choice: String,
    },
    NoSpeech,
    UnknownRole {
        role: String,
    },
    /// The talk cannot be ended early just now.
    NoEarlyVote,
    TooLong {
        what: String,
    },
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self { op: None, fault }
    }
}

fn in_english<S: Serializer>(message: &Message, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(message.english())
}

impl Refusal {
    pub fn message(&self) -> Message {
        match self.op {
            Some(index) => in_op(index, self.fault.message()),
            None => self.fault.message(),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

pub(crate) fn in_op(index: u32, fault: Message) -> Message {
    message!("scenario.fault.in_op", "ops[{index}]: {fault}", index, fault)
}

/// What making a choice is called, as a verb.
pub(crate) fn deed(choice: &str) -> Message {
    match choice {
        VOTE => message!("scenario.deed.vote", "vote"),
        power => message!("scenario.deed.power", "use the power {power}", power),
    }
}

impl Fault {
    /// The fault of a seat's act, with each character called by `name` and not by its id.
    pub(crate) fn renamed(mut self, name: impl Fn(&str) -> String) -> Self {
        if let Self::Dead { id }
        | Self::NoRight { who: id, .. }
        | Self::SelfTarget { who: id, .. }
        | Self::Unmade { who: id, .. } = &mut self
        {
            *id = name(id);
        }
        self
    }

    pub fn message(&self) -> Message {
        match self {
            Self::Unreadable { why } => why.clone(),
            Self::AuthorOnly => {
                message!("scenario.fault.author_only", "only the scenario's author may use this op")
            }
            Self::UnknownCharacter { id } => {
                message!("scenario.fault.unknown_character", "no character has the id {id}", id)
            }
            Self::ItemNotHere { item } => message!(
                "scenario.fault.item_not_here",
                "there is no {item} in this location",
                item
            ),
            Self::ItemFixed { item } => {
                message!("scenario.fault.item_fixed", "{item} cannot be taken", item)
            }
            Self::ItemSpent { item } => message!(
                "scenario.fault.item_spent",
                "{item} has been taken from here already",
                item
            ),
            Self::NotHeld { entity, item } => {
                message!("scenario.fault.not_held", "{entity} does not hold {item}", entity, item)
            }
            Self::UnknownFlag { key } => {
                message!("scenario.fault.unknown_flag", "there is no flag {key}", key)
            }
            Self::ReservedFlag { key } => {
                message!("scenario.fault.reserved_flag", "only the engine sets the flag {key}", key)
            }
            Self::NoExit { to } => {
                message!("scenario.fault.no_exit", "no exit leads from here to {to}", to)
            }
            Self::Gated { what, unmet } if unmet.is_empty() => {
                message!("scenario.fault.not_yet", "{what} is not possible yet", what)
            }
            Self::Gated { what, unmet } => message!(
                "scenario.fault.gated",
                "{what} needs {unmet}",
                what,
                unmet = canonical(unmet)
            ),
            Self::UnknownStat { entity, key } => message!(
                "scenario.fault.unknown_stat",
                "{entity} has no declared stat {key}",
                entity,
                key
            ),
            Self::ReservedStat { key } => {
                message!("scenario.fault.reserved_stat", "only the engine changes {key}", key)
            }
            Self::ZeroDivisor => message!("scenario.fault.zero_divisor", "den is 0"),
            Self::BadDie => message!(
                "scenario.fault.bad_die",
                "a die has 1 to {most} sides",
                most = limits::SIDES
            ),
            Self::UnknownChallenge { id } => {
                message!("scenario.fault.unknown_challenge", "there is no challenge {id}", id)
            }
            Self::NoSuchChoice { choice } => {
                message!(
                    "scenario.fault.no_such_choice",
                    "nobody can {deed} in this scenario",
                    deed = deed(choice)
                )
            }
            Self::Dead { id } => message!("scenario.fault.dead", "{id} is dead", id),
            Self::NoRight { who, choice } => message!(
                "scenario.fault.no_right",
                "{who} may not {deed} now",
                who,
                deed = deed(choice)
            ),
            Self::SelfTarget { who, choice } => {
                message!(
                    "scenario.fault.self_target",
                    "{who} may not {deed} on themselves",
                    who,
                    deed = deed(choice)
                )
            }
            Self::Taboo { character, taboo } => {
                message!(
                    "scenario.fault.taboo",
                    "it breaks a taboo of {character}: {taboo}",
                    character,
                    taboo = canonical(taboo)
                )
            }
            Self::Unmade { who, choice } => {
                message!(
                    "scenario.fault.unmade",
                    "{who} must {deed} on this turn, and has not",
                    who,
                    deed = deed(choice)
                )
            }
            Self::NoSpeech => message!("scenario.fault.no_speech", "nothing can be said now"),
            Self::UnknownRole { role } => {
                message!("scenario.fault.unknown_role", "there is no role {role} to claim", role)
            }
            Self::NoEarlyVote => {
                message!("scenario.fault.no_early_vote", "the talk cannot be ended early now")
            }
            Self::TooLong { what } => {
                message!("scenario.fault.too_long", "{what} is over its limit", what)
            }
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}
