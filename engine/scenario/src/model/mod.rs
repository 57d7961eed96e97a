//! A scenario, as a log carries it: one file's worth, with its package and cast folded in.

mod challenge;
mod gate;
mod op;
mod roles;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use challenge::{Challenge, Consequence, Dice, Modifier, Natural, Tier};
pub use gate::{Gate, VOTE};
pub use op::Op;
pub use roles::{Ability, Holder, Power, RoleAssignment, VoteRule};

/// The protagonist's id.
pub const PLAYER: &str = "player";

pub(crate) fn player() -> String {
    PLAYER.into()
}

pub type Names = BTreeSet<String>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scenario {
    pub title: String,
    /// For the player.
    pub description: String,
    /// For whoever plays the other characters.
    pub world: String,
    pub language: Language,
    pub start: String,
    pub locations: BTreeMap<String, Location>,
    /// The protagonist is among them, as [`PLAYER`].
    pub characters: BTreeMap<String, Character>,
    pub allowed_flags: Names,
    pub flag_rules: BTreeMap<String, Gate>,
    pub flag_titles: BTreeMap<String, String>,
    pub flag_hints: BTreeMap<String, String>,
    pub triggers: Vec<Trigger>,
    pub challenges: BTreeMap<String, Challenge>,
    pub goals: Vec<Goal>,
    pub role_assignment: Option<RoleAssignment>,
    pub vote_rules: Vec<VoteRule>,
    pub powers: BTreeMap<String, Power>,
    pub know_each_other: Vec<Holder>,
    pub secret_attributes: Names,
    pub hidden_attributes: Names,
    pub hidden_stats: Names,
    pub hidden_flags: Names,
    pub internal_stats: Names,
    pub internal_flags: Names,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    Ja,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Location {
    pub title: String,
    pub description: String,
    pub present: Vec<String>,
    pub exits: Vec<Exit>,
    pub items: BTreeMap<String, Item>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exit {
    pub to: String,
    #[serde(default)]
    pub gate: Gate,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Item {
    pub when: Gate,
    pub take: Take,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Take {
    #[default]
    Once,
    Infinite,
    Fixed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Character {
    pub name: String,
    pub profile: String,
    pub stats: BTreeMap<String, Bounds>,
    pub skills: Names,
    pub inventory: Names,
    pub attributes: BTreeMap<String, String>,
    pub taboos: Vec<Gate>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bounds {
    pub initial: i32,
    pub min: i32,
    pub max: Option<i32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trigger {
    pub id: String,
    pub when: Gate,
    pub effects: Vec<Op>,
    pub narration: String,
    pub repeatable: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Goal {
    pub id: String,
    pub when: Gate,
    pub title: String,
    pub hint: String,
    pub narration: String,
    pub visible: bool,
    /// The roles that win by it. If there are none, [`Scenario::winners`] reads them from the gate.
    pub winners: Names,
}

impl Default for Goal {
    fn default() -> Self {
        Self {
            id: "goal".into(),
            when: Gate::Always,
            title: String::new(),
            hint: String::new(),
            narration: String::new(),
            visible: true,
            winners: Names::new(),
        }
    }
}

/// The author's title for something, or else its id.
pub fn title_or<'a>(title: &'a str, id: &'a str) -> &'a str {
    if title.is_empty() { id } else { title }
}

impl Scenario {
    pub fn name_of<'a>(&'a self, id: &'a str) -> &'a str {
        title_or(self.characters.get(id).map_or("", |character| &character.name), id)
    }

    pub fn bounds(&self, entity: &str, key: &str) -> Option<Bounds> {
        self.characters.get(entity)?.stats.get(key).copied()
    }

    pub(crate) fn shows_flag(&self, key: &str) -> bool {
        !self.hidden_flags.contains(key) && !self.internal_flags.contains(key)
    }

    /// Those who are dealt a role, in the order of their seats at a table.
    pub fn members(&self) -> &[String] {
        self.role_assignment.as_ref().map_or(&[], |roles| &roles.among)
    }

    /// Every op that the author wrote.
    pub fn effects(&self) -> impl Iterator<Item = &Op> {
        let consequences = self.challenges.values().flat_map(Challenge::consequences);
        let lists = self.triggers.iter().map(|trigger| &trigger.effects);
        lists.chain(consequences.map(|consequence| &consequence.effects)).flatten()
    }

    /// The flags that a trigger or a challenge writes, which a narrator therefore may not.
    pub(crate) fn reserved_flags(&self) -> BTreeSet<&str> {
        let consequences = self.challenges.values().flat_map(Challenge::consequences);
        let written = self.effects().filter_map(|op| match op {
            Op::SetFlag { key, .. } => Some(key.as_str()),
            _ => None,
        });
        written.chain(consequences.filter_map(|consequence| consequence.flag.as_deref())).collect()
    }
}
