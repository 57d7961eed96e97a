//! A roll that the author set up, with what follows from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Gate, Op};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Challenge {
    pub description: String,
    /// Who attempts it. If set, it overrides the entity that the op names.
    pub entity: Option<String>,
    pub requires: Gate,
    pub stat: Option<String>,
    /// A challenge with no dice always succeeds.
    pub dice: Option<Dice>,
    pub dc: i32,
    pub modifiers: Vec<Modifier>,
    pub on_success: Consequence,
    pub on_failure: Consequence,
    pub tiers: BTreeMap<String, Tier>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice {
    pub count: i32,
    pub sides: i32,
    pub times: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    pub when: Gate,
    pub bonus: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Consequence {
    pub flag: Option<String>,
    pub effects: Vec<Op>,
    pub narration: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tier {
    pub natural: Natural,
    pub threshold: Option<i32>,
    #[serde(default)]
    pub then: Consequence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Natural {
    Min,
    Max,
    AtMost,
    AtLeast,
}

impl Tier {
    /// `sum` is that of the dice alone.
    pub fn matches(&self, dice: Dice, sum: i32) -> bool {
        match self.natural {
            Natural::Min => sum == dice.count,
            Natural::Max => sum == dice.count * dice.sides,
            Natural::AtMost => self.threshold.is_some_and(|threshold| sum <= threshold),
            Natural::AtLeast => self.threshold.is_some_and(|threshold| sum >= threshold),
        }
    }
}

impl Challenge {
    /// What follows whatever the dice show.
    pub(crate) fn certain(&self) -> Consequence {
        let Self { on_success, on_failure, .. } = self;
        let mut unmatched = Vec::from_iter(&on_failure.effects);
        let shared = on_success.effects.iter().filter(|&op| {
            unmatched.iter().position(|&other| other == op).map(|at| unmatched.remove(at)).is_some()
        });
        Consequence {
            flag: on_success.flag.clone().filter(|_| on_success.flag == on_failure.flag),
            effects: shared.cloned().collect(),
            narration: String::new(),
        }
    }

    pub(crate) fn consequences(&self) -> impl Iterator<Item = &Consequence> {
        [&self.on_success, &self.on_failure]
            .into_iter()
            .chain(self.tiers.values().map(|tier| &tier.then))
    }
}
