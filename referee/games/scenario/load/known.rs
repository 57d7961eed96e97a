//! The names that a scenario defines, against which those that it mentions are held.

use std::collections::{BTreeMap, BTreeSet};

use gyoji_scenario::{
    ALIVE, PLAYER, Scenario,
    model::{Gate, Op, RoleAssignment},
};

use super::{
    finding::{Finding, did_you_mean, quote},
    reader::Mention,
    shape::Noun,
    yaml::Node,
};

/// Whose a name is: a stat's character, or a value's attribute. `None` for anyone's.
type Scope = (Noun, Option<String>);

#[derive(Default)]
pub struct Known {
    defined: BTreeMap<Scope, BTreeSet<String>>,
    /// Flags and stats that effects write and gates read. They work, even if never declared.
    written: BTreeSet<(Scope, String)>,
    read: BTreeSet<(Scope, String)>,
}

impl Known {
    pub fn of(scenario: &Scenario) -> Self {
        let mut known = Self::default();
        known.define(Noun::Flag, &scenario.allowed_flags);
        known.define(Noun::Character, scenario.characters.keys());
        known.define(Noun::Location, scenario.locations.keys());
        known.define(Noun::Challenge, scenario.challenges.keys());
        known.define(Noun::Power, scenario.powers.keys());
        known.define(Noun::Item, scenario.locations.values().flat_map(|place| place.items.keys()));
        for (id, character) in &scenario.characters {
            known.define(Noun::Item, &character.inventory);
            known.define(Noun::Skill, &character.skills);
            known.define(Noun::Attribute, character.attributes.keys());
            character.stats.keys().for_each(|key| known.own(Noun::Stat, id, key));
            for (key, value) in &character.attributes {
                known.own(Noun::AttributeValue, key, value);
            }
            if !scenario.vote_rules.is_empty() || scenario.members().contains(id) {
                known.own(Noun::Stat, id, ALIVE);
            }
        }
        if let Some(roles) = &scenario.role_assignment {
            known.define(Noun::Attribute, [&roles.key]);
            known.define(Noun::Role, roles.pool.keys());
            known.own(Noun::Stat, PLAYER, RoleAssignment::LIVING);
            for role in roles.pool.keys() {
                known.own(Noun::AttributeValue, &roles.key, role);
                known.own(Noun::Stat, PLAYER, &RoleAssignment::living(role));
                known.own(Noun::Stat, PLAYER, &RoleAssignment::margin(role));
            }
        }
        scenario.effects().for_each(|op| known.note_effect(op));
        scenario.gates().into_iter().flat_map(Gate::nodes).for_each(|gate| known.note_gate(gate));
        known
    }

    fn define<'a>(&mut self, noun: Noun, names: impl IntoIterator<Item = &'a String>) {
        self.defined.entry((noun, None)).or_default().extend(names.into_iter().cloned());
    }

    fn own(&mut self, noun: Noun, owner: &str, name: &str) {
        for owner in [Some(owner.into()), None] {
            self.defined.entry((noun, owner)).or_default().insert(name.into());
        }
    }

    fn note_effect(&mut self, op: &Op) {
        match op {
            Op::AddItem { item } => self.define(Noun::Item, [item]),
            Op::GiveItem { item, .. } => {
                _ = self.written.insert(((Noun::Item, None), item.clone()))
            }
            Op::GrantSkill { skill, .. } => self.define(Noun::Skill, [skill]),
            Op::RecordTurn { entity, key } => self.own(Noun::Stat, entity, key),
            Op::SetAttribute { key, value, .. } => self.own(Noun::AttributeValue, key, value),
            Op::SetFlag { key, .. } => _ = self.written.insert(((Noun::Flag, None), key.clone())),
            Op::AdjustStat { entity, key, .. } | Op::RollStat { entity, key, .. } => {
                for owner in [Some(entity.clone()), None] {
                    self.written.insert(((Noun::Stat, owner), key.clone()));
                }
            }
            _ => {}
        }
    }

    fn note_gate(&mut self, gate: &Gate) {
        let (scope, name) = match gate {
            Gate::FlagIs { key, .. } => ((Noun::Flag, None), key),
            Gate::HasItem { item, .. } => ((Noun::Item, None), item),
            Gate::StatAtLeast { entity, key, .. } | Gate::StatAtMost { entity, key, .. } => {
                ((Noun::Stat, Some(entity.clone())), key)
            }
            _ => return,
        };
        self.read.insert((scope, name.clone()));
    }

    fn has(&self, scope: &Scope, name: &str) -> bool {
        self.defined.get(scope).is_some_and(|names| names.contains(name))
    }

    /// `None` if the owner is itself unknown, which is then the one fault to tell.
    fn scope(&self, Mention { noun, within, .. }: &Mention) -> Option<Scope> {
        let field = |key| within.get(key).filter(|node| !node.is_null()).and_then(Node::text);
        let (owner, owners) = match noun {
            Noun::Stat => {
                let has_default = field("kind").or(field("op")).is_some();
                (field("entity").or(has_default.then_some(PLAYER)), Noun::Character)
            }
            Noun::AttributeValue => (field("key"), Noun::Attribute),
            _ => (None, *noun),
        };
        let is_known = owner.is_none_or(|owner| self.has(&(owners, None), owner));
        is_known.then(|| (*noun, owner.map(String::from)))
    }

    /// The scope in which a name is missing, if it is. An unset attribute reads as empty.
    pub fn misses(&self, mention: &Mention) -> Option<Scope> {
        self.scope(mention).filter(|it| !mention.name.is_empty() && !self.has(it, &mention.name))
    }

    pub fn doubt(&self, mention: &Mention) -> Option<Finding> {
        let (scope, name) = (self.misses(mention)?, quote(&mention.name));
        let owner = scope.1.as_deref().map(quote);
        let (message, mend) = wording(mention.noun, &name, owner.as_deref());
        let names = self.defined.get(&scope).into_iter().flatten().map(String::as_str);
        let slip = did_you_mean(&mention.name, names);
        let id = (scope, mention.name.clone());
        let within = |key| mention.within.get(key).and_then(Node::text);
        let is_clock = within("kind") == Some("turns_since");
        let is_listed = mention.within.get("locations").is_some();
        let works = match mention.noun {
            _ if self.written.contains(&id) => self.read.contains(&id) || slip.is_none(),
            // A timer that is never recorded counts from the start, which may be meant.
            Noun::Stat => is_listed || (is_clock && slip.is_none()),
            _ => false,
        };
        let mend = match slip {
            Some(question) => question,
            None if is_clock => "unless it is to count from the start, add a `record_turn`".into(),
            None => mend.into(),
        };
        let place = &mention.place;
        Some(if works { place.warning(message, mend) } else { place.error(message, mend) })
    }
}

fn wording(noun: Noun, name: &str, owner: Option<&str>) -> (String, &'static str) {
    let missing = |what: &str| format!("there is no {what} {name}");
    match (noun, owner) {
        (Noun::Attribute, _) => (
            missing("attribute"),
            "give it to a character, in `attributes` or `initial_attributes`",
        ),
        (Noun::AttributeValue, owner) => (
            format!("{} is never {name}", owner.unwrap_or("the attribute")),
            "use a value that is dealt, declared or set",
        ),
        (Noun::Challenge, _) => (missing("challenge"), "add it to `challenges`"),
        (Noun::Character, _) => (missing("character"), "add the id to `characters` or `cast`"),
        (Noun::Flag, _) => (missing("flag"), "add it to `allowed_flags`"),
        (Noun::Item, _) => (missing("item"), "put it in a location's `items`, or in an inventory"),
        (Noun::Location, _) => (missing("location"), "add it to `locations`"),
        (Noun::Power, _) => (missing("power"), "add it to `powers`"),
        (Noun::Role, _) => (missing("role"), "use one of the `pool`"),
        (Noun::Skill, _) => (missing("skill"), "give it to a character, or use `grant_skill`"),
        (Noun::Stat, owner) => (
            owner.map_or_else(|| missing("stat"), |owner| format!("{owner} has no stat {name}")),
            "declare it in `stats` or `initial_stats`",
        ),
    }
}
