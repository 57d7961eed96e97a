//! What a slot asks for, and what it is answered.

use gyoji_core::{Message, message};
use serde::{Deserialize, Serialize};

use crate::{Id, Kind, Spell};

/// As a log has it. `protocol` reads a bot's looser spelling.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Action {
    Move {
        unit: Id,
        x: i32,
        y: i32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        queue: Option<After>,
    },
    AttackMove {
        unit: Id,
        x: i32,
        y: i32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        queue: Option<After>,
    },
    Attack {
        unit: Id,
        target: Id,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        force: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        queue: Option<After>,
    },
    Stop {
        unit: Id,
    },
    Hold {
        unit: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        queue: Option<After>,
    },
    Gather {
        unit: Id,
        target: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        queue: Option<After>,
    },
    Repair {
        unit: Id,
        building: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        queue: Option<After>,
    },
    Build {
        unit: Id,
        code: Kind,
        x: i32,
        y: i32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        queue: Option<After>,
    },
    BuildNear {
        unit: Id,
        code: Kind,
        x: i32,
        y: i32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        min_r: Option<i32>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        max_r: Option<i32>,
    },
    Train {
        unit: Id,
        code: Kind,
    },
    Cancel {
        unit: Id,
    },
    Rally {
        unit: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        x: Option<i32>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        y: Option<i32>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<Id>,
    },
    Learn {
        unit: Id,
        ability: Spell,
    },
    Cast {
        unit: Id,
        spell: Spell,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<Id>,
    },
    Revive {
        unit: Id,
    },
    /// What was sent could not be read as an action.
    Malformed {
        why: String,
    },
    /// Stands for the `count` actions that were sent beyond those that are read.
    Unread {
        count: u32,
    },
}

/// The order goes directly behind the unit's current one, and does not replace it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum After {
    After,
}

impl Action {
    /// Its name, and the unit that is to do it.
    pub fn head(&self) -> (&'static str, Option<Id>) {
        let (name, unit) = match *self {
            Self::Move { unit, .. } => ("move", unit),
            Self::AttackMove { unit, .. } => ("attack_move", unit),
            Self::Attack { unit, .. } => ("attack", unit),
            Self::Stop { unit } => ("stop", unit),
            Self::Hold { unit, .. } => ("hold", unit),
            Self::Gather { unit, .. } => ("gather", unit),
            Self::Repair { unit, .. } => ("repair", unit),
            Self::Build { unit, .. } => ("build", unit),
            Self::BuildNear { unit, .. } => ("build_near", unit),
            Self::Train { unit, .. } => ("train", unit),
            Self::Cancel { unit } => ("cancel", unit),
            Self::Rally { unit, .. } => ("rally", unit),
            Self::Learn { unit, .. } => ("learn", unit),
            Self::Cast { unit, .. } => ("cast", unit),
            Self::Revive { unit } => ("revive", unit),
            Self::Malformed { .. } => return ("malformed", None),
            Self::Unread { .. } => return ("unread", None),
        };
        (name, Some(unit))
    }

    /// How many actions it stands for.
    pub fn count(&self) -> u32 {
        if let Self::Unread { count } = self { *count } else { 1 }
    }
}

/// What came from one slot on one tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Answer {
    Acted(Vec<Action>),
    Passed(Pass),
}

impl Answer {
    /// Keeps the first actions, up to the limit, and then only a count of the rest.
    pub fn of(mut actions: Vec<Action>, most: usize) -> Self {
        let count = actions.drain(most.min(actions.len())..).map(|action| action.count()).sum();
        actions.extend((count > 0).then_some(Action::Unread { count }));
        Self::Acted(actions)
    }

    pub fn actions(&self) -> &[Action] {
        if let Self::Acted(actions) = self { actions } else { &[] }
    }

    pub fn pass(&self) -> Option<Pass> {
        if let Self::Passed(pass) = self { Some(*pass) } else { None }
    }
}

/// Why a slot gave nothing, by the referee's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pass {
    /// No answer came in time.
    Late,
    /// What came was no `act`.
    Garbled,
    /// The player had ended, or was not connected.
    Missing,
}

impl Pass {
    pub fn name(self) -> &'static str {
        ["late", "garbled", "missing"][self as usize]
    }
}

macro_rules! reasons {
    ($($reason:ident $name:literal $meaning:expr,)+) => {
        /// Why an action did nothing.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        pub enum Reason {
            $( #[serde(rename = $name)] $reason,)+
        }

        impl Reason {
            pub const ALL: &[Self] = &[$(Self::$reason,)+];

            pub fn name(self) -> &'static str {
                [$($name,)+][self as usize]
            }

            pub fn meaning(self) -> Message {
                match self {
                    $(Self::$reason => $meaning,)+
                }
            }
        }
    };
}

reasons! {
    Malformed "malformed" message!("skirmish.reason.malformed", "It could not be read."),
    NotYours "not_yours" message!("skirmish.reason.not_yours", "The slot has no unit of that id."),
    OverLimit "over_limit" message!("skirmish.reason.over_limit", "It came after the first 32 of its tick."),
    Superseded "superseded" message!("skirmish.reason.superseded", "A later action of the tick was for the same unit."),
    OverBudget "over_budget" message!("skirmish.reason.over_budget", "The actions of the last minute have used up the budget."),
    Cannot "cannot" message!("skirmish.reason.cannot", "That type of unit cannot do that."),
    Unseen "unseen" message!("skirmish.reason.unseen", "The slot sees nothing of that id."),
    BadTarget "bad_target" message!("skirmish.reason.bad_target", "That cannot be done to that target."),
    BadPlace "bad_place" message!("skirmish.reason.bad_place", "There is no room there, or no way to it."),
    Gold "gold" message!("skirmish.reason.gold", "There is too little gold."),
    Lumber "lumber" message!("skirmish.reason.lumber", "There is too little lumber."),
    QueueFull "queue_full" message!("skirmish.reason.queue_full", "The queue is full."),
    Prerequisite "prerequisite" message!("skirmish.reason.prerequisite", "A finished building is needed first."),
    Unavailable "unavailable" message!("skirmish.reason.unavailable", "It is not on offer now: the building is unfinished, there is a hero already or none to revive, or the skill is not open."),
    Mana "mana" message!("skirmish.reason.mana", "There is too little mana."),
    Cooldown "cooldown" message!("skirmish.reason.cooldown", "The spell was cast too lately."),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Receipt {
    #[serde(rename = "do")]
    pub name: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<Id>,
    /// It was accepted, which is not to say that it will be carried through.
    pub ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

impl Receipt {
    pub(crate) fn new(action: &Action, reason: Option<Reason>) -> Self {
        let detail = match action {
            Action::Malformed { why } => Some(why.clone()),
            Action::Unread { count } => Some(format!("{count} more were not read")),
            _ => None,
        };
        let (name, unit) = action.head();
        Self { name, unit, ok: reason.is_none(), reason, detail }
    }
}
