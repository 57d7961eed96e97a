//! Why a sheet is rejected, in data and in words. A fault tells only what its seat can see.

use std::fmt;

use gyoji_core::{Message, message};
use serde::Serialize;

use crate::limits;

/// One unmet condition, and the part of the sheet that it concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Fault {
    pub member: Member,
    /// The item of a list, counting from 0.
    pub index: Option<u32>,
    #[serde(flatten)]
    pub flaw: Flaw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Member {
    Reinforce,
    Attacks,
    Fortify,
    Messages,
    Attitudes,
    Strategy,
    Memory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "fault", rename_all = "snake_case")]
pub enum Flaw {
    TooMany { found: u32, most: u32 },
    NoSuchCell { cell: i64 },
    NotOwn { cell: i64 },
    AlreadyOwn { cell: i64 },
    NotAdjacent { from: i64, to: i64 },
    RepeatedCell { cell: i64 },
    RepeatedAttack { from: i64, to: i64 },
    TooFewTroops { troops: i64 },
    OverBudget { placed: i64, budget: u32 },
    Overdrawn { cell: i64, leaving: i64, available: i64 },
    NotAnotherSeat { seat: i64 },
    RepeatedSeat { seat: i64 },
    MissingSeat { seat: i64 },
    ScoreOutOfRange { score: i64 },
    EmptyText,
    TextTooLong { found: u32, most: u32 },
}

impl Member {
    fn word(self) -> Message {
        match self {
            Self::Reinforce => message!("landwars.member.reinforce", "reinforce"),
            Self::Attacks => message!("landwars.member.attacks", "attacks"),
            Self::Fortify => message!("landwars.member.fortify", "fortify"),
            Self::Messages => message!("landwars.member.messages", "messages"),
            Self::Attitudes => message!("landwars.member.attitudes", "attitudes"),
            Self::Strategy => message!("landwars.member.strategy", "strategy"),
            Self::Memory => message!("landwars.member.memory", "memory"),
        }
    }
}

impl Fault {
    pub fn message(&self) -> Message {
        let (member, flaw) = (self.member.word(), self.flaw.message());
        match self.index {
            Some(index) => message!(
                "landwars.sheet.item_fault",
                "{member}[{index}]: {flaw}",
                member,
                index,
                flaw
            ),
            None => message!("landwars.sheet.member_fault", "{member}: {flaw}", member, flaw),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl Flaw {
    pub fn message(&self) -> Message {
        match *self {
            Self::TooMany { found, most } => {
                message!(
                    "landwars.flaw.too_many",
                    "there are {found} items, and at most {most} are allowed",
                    found,
                    most
                )
            }
            Self::NoSuchCell { cell } => {
                message!("landwars.flaw.no_such_cell", "there is no cell {cell}", cell)
            }
            Self::NotOwn { cell } => {
                message!("landwars.flaw.not_own", "cell {cell} is not the seat's own", cell)
            }
            Self::AlreadyOwn { cell } => {
                message!(
                    "landwars.flaw.already_own",
                    "cell {cell} is the seat's own, so it cannot be attacked",
                    cell
                )
            }
            Self::NotAdjacent { from, to } => message!(
                "landwars.flaw.not_adjacent",
                "cell {to} is not adjacent to cell {from}",
                to,
                from
            ),
            Self::RepeatedCell { cell } => {
                message!("landwars.flaw.repeated_cell", "cell {cell} is reinforced twice", cell)
            }
            Self::RepeatedAttack { from, to } => {
                message!(
                    "landwars.flaw.repeated_attack",
                    "the attack from cell {from} on cell {to} is ordered twice",
                    from,
                    to
                )
            }
            Self::TooFewTroops { troops } => {
                message!(
                    "landwars.flaw.too_few_troops",
                    "troops is {troops}, and must be at least 1",
                    troops
                )
            }
            Self::OverBudget { placed, budget } => {
                message!(
                    "landwars.flaw.over_budget",
                    "{placed} troops are placed, and the budget is {budget}",
                    placed,
                    budget
                )
            }
            Self::Overdrawn { cell, leaving, available } => {
                message!(
                    "landwars.flaw.overdrawn",
                    "attacks and fortify take {leaving} from cell {cell}, which can spare {available}",
                    leaving,
                    cell,
                    available
                )
            }
            Self::NotAnotherSeat { seat } => message!(
                "landwars.flaw.not_another_seat",
                "{seat} is not one of the five other seats",
                seat
            ),
            Self::RepeatedSeat { seat } => {
                message!("landwars.flaw.repeated_seat", "seat {seat} is named twice", seat)
            }
            Self::MissingSeat { seat } => {
                message!("landwars.flaw.missing_seat", "there is none toward seat {seat}", seat)
            }
            Self::ScoreOutOfRange { score } => {
                message!(
                    "landwars.flaw.score_out_of_range",
                    "the score is {score}, and must be from -{most} to {most}",
                    score,
                    most = limits::SCORE
                )
            }
            Self::EmptyText => message!("landwars.flaw.empty_text", "the text is empty"),
            Self::TextTooLong { found, most } => {
                message!(
                    "landwars.flaw.text_too_long",
                    "the text has {found} characters, and at most {most} are allowed",
                    found,
                    most
                )
            }
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}
