//! What is worked out once from a scenario, so that no turn has to search all its effects.

use crate::{
    Scenario,
    model::{Gate, Names, Op, title_or},
    name_map::NameMap,
    names::unique_name,
};

#[derive(Debug)]
pub(crate) struct Index {
    pub reserved_flags: Names,
    /// The stats that a `record_turn` writes.
    timers: Names,
    /// For each trigger, the first that has its id.
    pub namesakes: Vec<usize>,
    /// By character.
    pub profiles: NameMap<PublicProfile>,
}

#[derive(Debug)]
pub(crate) struct PublicProfile {
    pub name: String,
    /// What a seat's prompt calls it.
    pub unique_name: String,
    pub shown_stats: Vec<String>,
}

impl Index {
    pub fn of(scenario: &Scenario) -> Self {
        let timers = scenario.effects().filter_map(|op| match op {
            Op::RecordTurn { key, .. } => Some(key.clone()),
            _ => None,
        });
        let triggers = &scenario.triggers;
        let namesakes =
            triggers.iter().filter_map(|one| triggers.iter().position(|other| other.id == one.id));
        let mut index = Self {
            reserved_flags: scenario.reserved_flags().into_iter().map(String::from).collect(),
            timers: timers.collect(),
            namesakes: namesakes.collect(),
            profiles: NameMap::new(),
        };
        for (id, character) in &scenario.characters {
            let shown = character.stats.keys().filter(|key| index.shows_stat(scenario, id, key));
            let profile = PublicProfile {
                name: title_or(&character.name, id).into(),
                unique_name: unique_name(scenario, id).into(),
                shown_stats: shown.cloned().collect(),
            };
            index.profiles.insert(id, profile);
        }
        index
    }

    /// Timers and counters are never shown, whatever the lists say: they give away the dead's roles.
    pub fn shows_stat(&self, scenario: &Scenario, entity: &str, key: &str) -> bool {
        scenario.bounds(entity, key).is_some()
            && !(scenario.hidden_stats.contains(key)
                || scenario.internal_stats.contains(key)
                || scenario.is_engines(key)
                || self.timers.contains(key))
    }

    /// Whether everyone can tell for themselves if a gate holds.
    pub fn shows_gate(&self, scenario: &Scenario, gate: &Gate) -> bool {
        match gate {
            Gate::FlagIs { key, .. } => scenario.shows_flag(key),
            Gate::StatAtLeast { entity, key, .. }
            | Gate::StatAtMost { entity, key, .. }
            | Gate::TurnsSince { entity, key, .. } => self.shows_stat(scenario, entity, key),
            Gate::AttributeIs { key, .. } => !scenario.is_secret(key),
            Gate::HasVoted { .. } => false,
            _ => gate.parts().iter().all(|part| self.shows_gate(scenario, part)),
        }
    }
}
