//! Pure questions about the state.

use serde::{Deserialize, Serialize};

use super::player;
use crate::State;

/// The name of the choice that is a ballot. Any other is a power's.
pub const VOTE: &str = "vote";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Gate {
    #[default]
    Always,
    FlagIs {
        key: String,
        value: bool,
    },
    LocationIs {
        at: String,
    },
    HasItem {
        #[serde(default = "player")]
        entity: String,
        item: String,
    },
    HasSkill {
        #[serde(default = "player")]
        entity: String,
        skill: String,
    },
    StatAtLeast {
        #[serde(default = "player")]
        entity: String,
        key: String,
        value: i32,
    },
    StatAtMost {
        #[serde(default = "player")]
        entity: String,
        key: String,
        value: i32,
    },
    AttributeIs {
        #[serde(default = "player")]
        entity: String,
        key: String,
        value: String,
    },
    TurnsSince {
        #[serde(default = "player")]
        entity: String,
        key: String,
        turns: i32,
    },
    HasVoted {
        #[serde(default = "player")]
        entity: String,
    },
    All {
        of: Vec<Gate>,
    },
    Any {
        of: Vec<Gate>,
    },
}

impl Gate {
    pub fn holds(&self, state: &State) -> bool {
        match self {
            Self::Always => true,
            Self::FlagIs { key, value } => state.flags.contains(key) == *value,
            Self::LocationIs { at } => state.location == *at,
            Self::HasItem { entity, item } => state.entity(entity).items.contains(item),
            Self::HasSkill { entity, skill } => state.entity(entity).skills.contains(skill),
            Self::StatAtLeast { entity, key, value } => state.stat(entity, key) >= *value,
            Self::StatAtMost { entity, key, value } => state.stat(entity, key) <= *value,
            Self::AttributeIs { entity, key, value } => state.attribute(entity, key) == value,
            Self::TurnsSince { entity, key, turns } => {
                i64::from(state.turn) - i64::from(state.stat(entity, key)) >= i64::from(*turns)
            }
            Self::HasVoted { entity } => state.has_chosen(entity, VOTE),
            Self::All { of } => of.iter().all(|gate| gate.holds(state)),
            Self::Any { of } => of.iter().any(|gate| gate.holds(state)),
        }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::All { of } | Self::Any { of } => of,
            _ => &[],
        }
    }

    /// This gate and every gate within it.
    pub fn nodes(&self) -> Vec<&Self> {
        let (mut nodes, mut next) = (vec![self], 0);
        while let Some(&gate) = nodes.get(next) {
            nodes.extend(gate.parts());
            next += 1;
        }
        nodes
    }

    /// The conditions that keep it from holding. An `any` is named whole.
    pub fn unmet(&self, state: &State) -> Vec<&Self> {
        match self {
            _ if self.holds(state) => Vec::new(),
            Self::All { of } => of.iter().flat_map(|gate| gate.unmet(state)).collect(),
            _ => vec![self],
        }
    }
}
