//! Holds a scenario to the [`limits`].

use gyoji_core::message;
use serde_json::Value;

use crate::{
    limits,
    model::{Gate, Op},
    validate::Validator,
};

/// The members that hold prose, and the maps whose values do.
const PROSE: [&str; 6] = ["title", "description", "world", "profile", "narration", "hint"];
const PROSE_MAPS: [&str; 2] = ["flag_titles", "flag_hints"];
/// A challenge's texts are copied into its events, so this many bytes of them count as one op.
const BYTES_AN_OP: usize = 100;

fn depth(gate: &Gate) -> usize {
    1 + gate.parts().iter().map(depth).max().unwrap_or_default()
}

fn nodes<'a>(gates: impl Iterator<Item = &'a Gate>) -> usize {
    gates.map(|gate| gate.nodes().len()).sum()
}

impl Validator<'_> {
    pub(crate) fn sizes(&mut self) {
        let scenario = self.scenario;
        let deepest = scenario.gates().into_iter().map(depth).max().unwrap_or_default();
        self.limit(
            "triggers",
            message!("scenario.size.gate_depth", "gates within each other"),
            deepest,
            limits::GATE_DEPTH,
        );
        if !self.flaws.is_empty() {
            return;
        }
        let bytes = gyoji_core::canonical(scenario).len();
        self.limit(
            "title",
            message!("scenario.size.bytes", "bytes in the scenario"),
            bytes,
            limits::BYTES,
        );
        self.limit(
            "characters",
            message!("scenario.size.characters", "characters"),
            scenario.characters.len(),
            limits::CHARACTERS,
        );
        self.limit(
            "role_assignment",
            message!("scenario.size.members", "members"),
            scenario.members().len(),
            limits::MEMBERS,
        );
        self.limit(
            "powers",
            message!("scenario.size.powers", "powers"),
            scenario.powers.len(),
            limits::POWERS,
        );
        self.limit(
            "vote_rules",
            message!("scenario.size.vote_rules", "vote rules"),
            scenario.vote_rules.len(),
            limits::POWERS,
        );
        self.limit(
            "know_each_other",
            message!("scenario.size.circles", "circles"),
            scenario.know_each_other.len(),
            limits::POWERS,
        );
        self.limit(
            "triggers",
            message!("scenario.size.triggers", "triggers"),
            scenario.triggers.len(),
            limits::TRIGGERS,
        );
        if self.flaws.is_empty() {
            self.names(&mut Vec::new(), &serde_json::json!(scenario));
            self.work();
        }
    }

    fn names<'v>(&mut self, path: &mut Vec<std::borrow::Cow<'v, str>>, value: &'v Value) {
        let steps: Vec<(_, _)> = match value {
            Value::Object(members) => {
                members.iter().map(|(name, value)| (name.into(), value)).collect()
            }
            Value::Array(items) => {
                items.iter().enumerate().map(|(at, item)| (at.to_string().into(), item)).collect()
            }
            _ => Vec::new(),
        };
        let is_prose = match &path[..] {
            [map, _] if PROSE_MAPS.contains(&&**map) => true,
            [.., map, _] if map == "attributes" || map == "shows" => false,
            [.., member] => PROSE.contains(&&**member),
            [] => false,
        };
        let mut names =
            path.last().map(|step| &**step).into_iter().chain(value.as_str().filter(|_| !is_prose));
        if names.any(|name| name.chars().count() > limits::ID) {
            let path = Vec::from_iter(path.iter().map(|step| &**step));
            return self.require(false, &path, || {
                message!(
                    "scenario.flaw.long_name",
                    "a name has at most {most} characters",
                    most = limits::ID
                )
            });
        }
        for (step, value) in steps {
            path.push(step);
            self.names(path, value);
            path.pop();
        }
    }

    fn work(&mut self) {
        let scenario = self.scenario;
        let own = scenario.characters.values().map(|one| {
            one.stats.len() + one.attributes.len() + one.skills.len() + one.inventory.len()
        });
        let lying = scenario.locations.values().map(|place| place.items.len());
        let facts = own.chain(lying).sum::<usize>()
            + scenario.allowed_flags.len()
            + scenario.effects().count();
        self.limit(
            "title",
            message!("scenario.size.facts", "stats, attributes, skills, items, flags and effects"),
            facts,
            limits::FACTS,
        );
        let rules = scenario.vote_rules.iter().map(|rule| &rule.when);
        let gates = nodes(rules.chain(scenario.powers.values().map(|power| &power.when)));
        self.limit(
            "vote_rules",
            message!("scenario.size.rule_gates", "gates in the vote rules and powers"),
            gates,
            limits::RULE_GATES,
        );
        let readings =
            nodes(scenario.triggers.iter().map(|trigger| &trigger.when)) * scenario.triggers.len();
        self.limit(
            "triggers",
            message!("scenario.size.gate_readings", "readings of a gate in the worst turn"),
            readings,
            limits::GATE_READINGS,
        );
        let effects = scenario.triggers.iter().flat_map(|trigger| &trigger.effects);
        let work = effects
            .fold(0, |work, op| if work > limits::EFFECTS { work } else { work + self.weight(op) });
        self.limit(
            "triggers",
            message!("scenario.size.effects", "ops and dice, or more, in the worst turn"),
            work,
            limits::EFFECTS,
        );
    }

    pub(crate) fn weight(&self, op: &Op) -> usize {
        let dice = |count: i32| count.clamp(0, limits::DICE) as usize;
        let plain = |op: &Op| match op {
            Op::RollStat { count, .. } => 1 + dice(*count),
            Op::CastVote { .. } | Op::UsePower { .. } | Op::ResolveVote => {
                1 + self.scenario.characters.len()
            }
            _ => 1,
        };
        let Op::AttemptChallenge { challenge, .. } = op else { return plain(op) };
        self.scenario.challenges.get(challenge).map_or(1, |challenge| {
            let effects = challenge.consequences().flat_map(|one| &one.effects).map(plain);
            let narration = challenge.consequences().map(|one| one.narration.len()).max();
            1 + challenge.dice.map_or(0, |kind| dice(kind.count))
                + challenge.tiers.len()
                + effects.sum::<usize>()
                + nodes(challenge.modifiers.iter().map(|modifier| &modifier.when))
                + (challenge.description.len() + narration.unwrap_or_default()) / BYTES_AN_OP
        })
    }
}
