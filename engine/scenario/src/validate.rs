//! Finds the flaws of a scenario. A log whose scenario has one is invalid.

use std::fmt;

use gyoji_core::{Message, excerpt, message};

use crate::{
    PLAYER, Scenario, VOTE, limits,
    model::{Ability, Challenge, Gate, Holder, Natural, Op},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The names and indices that lead to it, within a [`Scenario`].
    pub path: Vec<String>,
    pub message: Message,
}

impl Flaw {
    /// Whether the scenario passes a limit on its size.
    pub fn is_over_limit(&self) -> bool {
        self.message.code() == "scenario.flaw.over_limit"
    }

    /// Whether a roll has too many dice or sides, or too few.
    pub fn is_bad_roll(&self) -> bool {
        self.message.code() == "scenario.flaw.bad_roll"
    }

    /// The flag, attribute, power, role or character that it is about, if there is one.
    pub fn name(&self) -> Option<&str> {
        self.message.text("name")
    }

    pub fn undeclared_flag(path: Vec<String>, name: &str) -> Self {
        let name = excerpt(name);
        Self {
            path,
            message: message!("scenario.flaw.no_such_flag", "there is no flag {name}", name),
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", excerpt(&self.path.join(".")), self.message)
    }
}

/// The members of a seat's reply, which no power may be named.
const TAKEN_NAMES: [&str; 6] = [VOTE, "say", "suspect", "report", "id", "choices"];

pub(crate) struct Validator<'a> {
    pub scenario: &'a Scenario,
    pub flaws: Vec<Flaw>,
}

impl Scenario {
    pub fn flaws(&self) -> Vec<Flaw> {
        let mut validator = Validator { scenario: self, flaws: Vec::new() };
        validator.sizes();
        if validator.flaws.is_empty() {
            validator.declarations();
            validator.roles();
            validator.effects();
        }
        validator.flaws
    }

    /// Every gate that the author wrote, but not those within another.
    pub fn gates(&self) -> Vec<&Gate> {
        let mut gates = Vec::from_iter(self.flag_rules.values());
        for place in self.locations.values() {
            gates.extend(
                place
                    .exits
                    .iter()
                    .map(|exit| &exit.gate)
                    .chain(place.items.values().map(|item| &item.when)),
            );
        }
        for challenge in self.challenges.values() {
            gates.extend(
                challenge
                    .modifiers
                    .iter()
                    .map(|modifier| &modifier.when)
                    .chain([&challenge.requires]),
            );
        }
        gates.extend(self.characters.values().flat_map(|character| &character.taboos));
        gates.extend(self.triggers.iter().map(|trigger| &trigger.when));
        gates.extend(self.goals.iter().map(|goal| &goal.when));
        gates.extend(self.vote_rules.iter().map(|rule| &rule.when));
        gates.extend(self.powers.values().map(|power| &power.when));
        gates
    }
}

fn is_sound_roll(count: i32, sides: i32) -> bool {
    (1..=limits::DICE).contains(&count) && (1..=limits::SIDES).contains(&sides)
}

impl Validator<'_> {
    pub fn require(&mut self, condition: bool, path: &[&str], message: impl FnOnce() -> Message) {
        if !condition {
            self.flaws.push(Flaw {
                path: path.iter().map(|&step| step.into()).collect(),
                message: message(),
            });
        }
    }

    pub fn limit(&mut self, path: &str, what: Message, found: usize, most: usize) {
        self.require(found <= most, &[path], || {
            message!(
                "scenario.flaw.over_limit",
                "there are {found} {what}, and the limit is {most}",
                found,
                what,
                most
            )
        });
    }

    fn flag(&mut self, path: &[&str], key: &str) {
        let is_declared = self.scenario.allowed_flags.contains(key);
        self.require(is_declared, path, || {
            message!(
                "scenario.flaw.flag_not_allowed",
                "the flag {name} is not in allowed_flags",
                name = excerpt(key)
            )
        });
    }

    fn attribute(&mut self, path: &[&str], key: &str, may_be_role: bool) {
        let Scenario { characters, role_assignment, .. } = self.scenario;
        let is_role = role_assignment.as_ref().is_some_and(|roles| roles.key == key);
        let is_declared =
            characters.values().any(|character| character.attributes.contains_key(key));
        self.require(is_declared || (is_role && may_be_role), path, || {
            message!(
                "scenario.flaw.undeclared_attribute",
                "no character declares the attribute {name}",
                name = excerpt(key)
            )
        });
    }

    fn declarations(&mut self) {
        let scenario = self.scenario;
        self.require(!scenario.goals.is_empty(), &["goals"], || {
            message!("scenario.flaw.no_goal", "there is no goal")
        });
        self.require(scenario.characters.contains_key(PLAYER), &["characters"], || {
            message!("scenario.flaw.no_player", "there is no player")
        });
        let lists = [
            ("hidden_flags", &scenario.hidden_flags),
            ("internal_flags", &scenario.internal_flags),
        ];
        for (list, keys) in lists {
            keys.iter().for_each(|key| self.flag(&[list, key], key));
        }
        for (list, texts) in
            [("flag_titles", &scenario.flag_titles), ("flag_hints", &scenario.flag_hints)]
        {
            texts.keys().for_each(|key| self.flag(&[list, key], key));
        }
        for (list, keys) in [
            ("secret_attributes", &scenario.secret_attributes),
            ("hidden_attributes", &scenario.hidden_attributes),
        ] {
            keys.iter().for_each(|key| self.attribute(&[list, key], key, true));
        }
        for (index, rule) in scenario.vote_rules.iter().enumerate() {
            if let Some(Holder { key, .. }) = &rule.voter_attribute {
                self.attribute(&["vote_rules", &index.to_string(), "voter_attribute"], key, true);
            }
        }
        for (index, circle) in scenario.know_each_other.iter().enumerate() {
            self.attribute(&["know_each_other", &index.to_string()], &circle.key, true);
        }
        for (name, power) in &scenario.powers {
            self.require(!TAKEN_NAMES.contains(&name.as_str()), &["powers", name], || {
                message!("scenario.flaw.reserved_power", "a power cannot be named {name}", name)
            });
            self.attribute(&["powers", name, "holder"], &power.holder.key, true);
            if let Ability::Inspect { key, .. } = &power.ability {
                self.attribute(&["powers", name, "key"], key, true);
            }
        }
    }

    fn roles(&mut self) {
        let scenario = self.scenario;
        let is_role = |role| {
            scenario.role_assignment.as_ref().is_some_and(|roles| roles.pool.contains_key(role))
        };
        for (index, goal) in scenario.goals.iter().enumerate() {
            for role in &goal.winners {
                self.require(is_role(role), &["goals", &index.to_string(), "winners"], || {
                    message!(
                        "scenario.flaw.unknown_role",
                        "{name} is not a role of the pool",
                        name = excerpt(role)
                    )
                });
            }
        }
        let Some(roles) = &scenario.role_assignment else { return };
        let (cards, members) =
            (roles.pool.values().map(|&count| u64::from(count)).sum::<u64>(), roles.among.len());
        self.require(cards == members as u64, &["role_assignment", "pool"], || {
            message!(
                "scenario.flaw.pool_size",
                "the pool has {cards} roles for {members} characters",
                cards,
                members
            )
        });
        self.limit(
            "role_assignment",
            message!("scenario.size.roles", "kinds of role"),
            roles.pool.len(),
            limits::MEMBERS,
        );
        for (index, id) in roles.among.iter().enumerate() {
            let path = ["role_assignment", "among", &index.to_string()];
            self.require(scenario.characters.contains_key(id), &path, || {
                message!(
                    "scenario.flaw.unknown_character",
                    "the character {name} is not defined",
                    name = excerpt(id)
                )
            });
            self.require(!roles.among[..index].contains(id), &path, || {
                message!(
                    "scenario.flaw.repeated_member",
                    "{name} is listed twice",
                    name = excerpt(id)
                )
            });
        }
    }

    fn effects(&mut self) {
        let scenario = self.scenario;
        for (index, trigger) in scenario.triggers.iter().enumerate() {
            self.ops(&["triggers", &index.to_string()], &trigger.effects, true);
        }
        for (id, challenge) in &scenario.challenges {
            self.challenge(id, challenge);
        }
    }

    fn challenge(&mut self, id: &str, challenge: &Challenge) {
        let attempt = Op::AttemptChallenge { entity: PLAYER.into(), challenge: id.into() };
        let most = limits::EFFECTS / limits::OPS;
        self.require(self.weight(&attempt) <= most, &["challenges", id], || {
            message!(
                "scenario.flaw.heavy_challenge",
                "it has over {most} ops, gates and dice",
                most
            )
        });
        if let Some(dice) = challenge.dice {
            self.dice(&["challenges", id], dice.count, dice.sides);
            self.require(
                (1..=limits::TIMES).contains(&dice.times),
                &["challenges", id, "times"],
                || {
                    message!(
                        "scenario.flaw.times_out_of_range",
                        "times is from 1 to {most}",
                        most = limits::TIMES
                    )
                },
            );
        }
        let mut consequences = vec![
            (vec!["challenges", id, "on_success"], &challenge.on_success),
            (vec!["challenges", id, "on_failure"], &challenge.on_failure),
        ];
        for (name, tier) in &challenge.tiers {
            let path = vec!["challenges", id, "tiers", name];
            let needs_threshold = matches!(tier.natural, Natural::AtMost | Natural::AtLeast);
            self.require(!needs_threshold || tier.threshold.is_some(), &path, || {
                message!("scenario.flaw.no_threshold", "at_most and at_least need a threshold")
            });
            consequences.push((path, &tier.then));
        }
        for (path, consequence) in consequences {
            consequence
                .flag
                .iter()
                .for_each(|key| self.flag(&[&path[..], &["flag"]].concat(), key));
            self.ops(&path, &consequence.effects, false);
        }
    }

    fn dice(&mut self, path: &[&str], count: i32, sides: i32) {
        self.require(is_sound_roll(count, sides), path, || {
            message!(
                "scenario.flaw.bad_roll",
                "a roll has 1 to {dice} dice of 1 to {sides} sides",
                dice = limits::DICE,
                sides = limits::SIDES
            )
        });
    }

    fn ops(&mut self, owner: &[&str], ops: &[Op], is_triggers: bool) {
        for (index, op) in ops.iter().enumerate() {
            let index = index.to_string();
            let path = [owner, &["effects", &index]].concat();
            match op {
                Op::RequestRoll { sides, .. } | Op::Check { sides, .. } => {
                    self.dice(&path, 1, *sides)
                }
                Op::RollStat { count, sides, .. } => self.dice(&path, *count, *sides),
                Op::SetAttribute { key, .. } => self.attribute(&path, key, !is_triggers),
                Op::AttemptChallenge { .. } => self.require(is_triggers, &path, || {
                    message!(
                        "scenario.flaw.nested_challenge",
                        "a challenge cannot attempt a challenge"
                    )
                }),
                _ => {}
            }
        }
    }
}
