//! A scenario beside the files that it came from, so that a fault in it can be given a line.

use std::collections::BTreeMap;

use gyoji_core::excerpt;
use gyoji_scenario::{Flaw, PLAYER, Scenario};

use super::{
    finding::{Finding, Place},
    known::Known,
    reader::{FINDINGS_MAX, Mention},
    yaml::Node,
};

pub struct Draft {
    pub scenario: Scenario,
    /// The scenario's own file.
    pub source: Node,
    /// By character, the maps of stats that are in other files.
    stats: BTreeMap<String, Node>,
    /// Of names that are defined nowhere, each once.
    strays: Vec<Mention>,
    known: Known,
}

impl Draft {
    pub(super) fn new(
        scenario: Scenario,
        source: Node,
        stats: BTreeMap<String, Node>,
        mut strays: Vec<Mention>,
    ) -> Self {
        let known = Known::of(&scenario);
        strays.retain(|mention| known.misses(mention).is_some());
        strays.sort_by(|a, b| (&a.place, &a.name).cmp(&(&b.place, &b.name)));
        strays.dedup_by(|a, b| (&a.place, &a.name) == (&b.place, &b.name));
        strays.truncate(FINDINGS_MAX);
        Self { scenario, source, stats, strays, known }
    }

    pub fn place_of_stat(&self, who: &str, key: &str) -> &Place {
        match self.stats.get(who).filter(|stats| stats.get(key).is_some()) {
            Some(stats) => stats.locate(&[key]),
            None if who == PLAYER => self.source.locate(&["initial_stats", key]),
            None => self.source.locate(&["characters", who, "stats", key]),
        }
    }

    /// The names that are defined nowhere. The format lets most of them through.
    pub fn unknown_names(&self) -> impl Iterator<Item = Finding> {
        self.strays.iter().filter_map(|mention| self.known.doubt(mention))
    }

    /// What keeps it from being played.
    pub(super) fn errors(&self) -> Vec<Finding> {
        let mut flaws = self.scenario.flaws();
        // The engine plays no campaign, and so never sees this list.
        let carried = self.source.get("global_flags").map_or(&[][..], Node::items);
        for (index, flag) in carried.iter().filter_map(Node::text).enumerate() {
            if !self.scenario.allowed_flags.contains(flag) {
                let path = vec!["global_flags".into(), index.to_string()];
                flaws.push(Flaw::undeclared_flag(path, flag));
            }
        }
        flaws.iter().take(FINDINGS_MAX).map(|flaw| self.explain(flaw)).collect()
    }

    fn explain(&self, flaw @ Flaw { path, message }: &Flaw) -> Finding {
        let (node, place) = self.source.follow(path);
        let is_meant = |mention: &&Mention| {
            mention.place.file == place.file
                && (place.line..=node.last_line()).contains(&mention.place.line)
                && flaw.name() == Some(&*excerpt(&mention.name))
        };
        let named = self.strays.iter().find(is_meant);
        match named.filter(|_| path.len() > 1).and_then(|mention| self.known.doubt(mention)) {
            Some(Finding { place, message, mend, .. }) => place.error(message, mend),
            None => place.error(message.english(), mend(flaw)),
        }
    }
}

fn mend(flaw: &Flaw) -> &'static str {
    match Vec::from_iter(flaw.path.iter().map(String::as_str))[..] {
        _ if flaw.is_over_limit() => "make the scenario smaller",
        ["goals"] => "add `goals`, or one `goal`",
        ["role_assignment", "pool"] => "make its counts add up to the length of `among`",
        ["role_assignment", "among", _] => "list each character once",
        ["powers", _] => "give it another id",
        ["challenges", _] if flaw.is_bad_roll() => "give `sides`, or `resolution: none`",
        ["challenges", _] => "make it smaller",
        ["challenges", _, "tiers", _] => "add `threshold`",
        ["challenges", .., "effects", _] => "set a flag here, and let a trigger attempt it",
        ["triggers", _, "effects", _] => "declare it in `attributes` or `initial_attributes`",
        _ => "see the reference in docs/authoring.md",
    }
}
