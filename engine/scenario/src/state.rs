//! The truth of a game, secrets and all.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::{
    Scenario,
    model::{Location, Names},
    name_map::NameMap,
};

/// The stat that is 1 for the living. Whoever lacks it is alive.
pub const ALIVE: &str = "生存";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct State {
    pub turn: u32,
    pub location: String,
    /// The flags that are true.
    pub flags: Names,
    pub entities: NameMap<Entity>,
    /// Location and item, for each that can be taken once and has been.
    pub taken: BTreeSet<(String, String)>,
    /// The ordinary triggers that have fired.
    pub spent: Names,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Entity {
    pub stats: NameMap<i32>,
    pub attributes: NameMap<String>,
    pub skills: Names,
    pub items: Names,
    /// Overrides every location's list.
    pub present: Option<bool>,
    /// Its ballot and its uses of powers, by name, until the next count.
    pub choices: NameMap<Choice>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Choice {
    pub target: String,
    pub secret: bool,
}

static NOBODY: Entity = Entity {
    stats: NameMap::new(),
    attributes: NameMap::new(),
    skills: Names::new(),
    items: Names::new(),
    present: None,
    choices: NameMap::new(),
};

impl Entity {
    pub fn is_alive(&self) -> bool {
        self.stats.get(ALIVE).is_none_or(|&life| life == 1)
    }
}

impl State {
    /// The opening state, before the roles are dealt.
    pub(crate) fn new(scenario: &Scenario) -> Self {
        let entities = scenario.characters.iter().map(|(id, character)| {
            let entity = Entity {
                stats: character.stats.iter().map(|(key, bounds)| (key, bounds.initial)).collect(),
                attributes: character
                    .attributes
                    .iter()
                    .map(|(key, value)| (key, value.clone()))
                    .collect(),
                skills: character.skills.clone(),
                items: character.inventory.clone(),
                ..Entity::default()
            };
            (id, entity)
        });
        Self { location: scenario.start.clone(), entities: entities.collect(), ..Self::default() }
    }

    pub fn entity(&self, id: &str) -> &Entity {
        self.entities.get(id).unwrap_or(&NOBODY)
    }

    /// An author's effects may name someone who was never defined.
    pub(crate) fn entity_mut(&mut self, id: &str) -> &mut Entity {
        self.entities.or_default(id)
    }

    pub fn stat(&self, entity: &str, key: &str) -> i32 {
        self.entity(entity).stats.get(key).copied().unwrap_or_default()
    }

    pub(crate) fn set_stat(&mut self, entity: &str, key: &str, value: i32) {
        self.entity_mut(entity).stats.insert(key, value);
    }

    pub fn attribute(&self, entity: &str, key: &str) -> &str {
        self.entity(entity).attributes.get(key).map_or("", String::as_str)
    }

    pub fn is_alive(&self, id: &str) -> bool {
        self.entity(id).is_alive()
    }

    pub fn has_chosen(&self, id: &str, choice: &str) -> bool {
        self.entity(id).choices.contains_key(choice)
    }

    pub fn place<'a>(&self, scenario: &'a Scenario) -> Option<&'a Location> {
        scenario.locations.get(&self.location)
    }

    pub fn is_on_stage(&self, scenario: &Scenario, id: &str) -> bool {
        let is_listed = || {
            self.place(scenario)
                .is_some_and(|place| place.present.iter().any(|listed| listed == id))
        };
        self.entity(id).present.unwrap_or_else(|| id == crate::PLAYER || is_listed())
    }

    /// `None` without a deal.
    pub fn role<'a>(&'a self, scenario: &Scenario, id: &str) -> Option<&'a str> {
        self.entity(id).attributes.get(&scenario.role_assignment.as_ref()?.key).map(String::as_str)
    }
}
