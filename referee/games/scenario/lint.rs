//! Mistakes that the format lets through: the scenario loads, but does not play as was meant.

use std::{collections::BTreeSet, path::Path};

use anyhow::Result;
use gyoji_core::{Game, Seed, count};
use gyoji_scenario::{Mode, Play, Scenario, Setup, bots::play_out, model::Op};

use super::load::{self, Draft, Finding, Loaded, Place, quote};

/// The games that are tried at a table, and the turns after which no further one is begun.
const TRIALS: u32 = 40;
const TRIAL_TURNS: u32 = 1000;

/// All that there is to say of the scenario at `path`, in the order of its files and lines.
pub fn lint(path: &Path) -> Result<Vec<Finding>> {
    let Loaded { draft, mut findings } = load::read(path)?;
    let Some(draft) = draft else { return Ok(findings) };
    let mut linter = Linter { draft: &draft, scenario: &draft.scenario, found: Vec::new() };
    let is_told = |new: &Finding| {
        findings.iter().any(|old| (&old.place, &old.message) == (&new.place, &new.message))
    };
    linter.found.extend(draft.unknown_names().filter(|finding| !is_told(finding)));
    linter.ids();
    linter.map();
    linter.numbers();
    linter.secrets();
    linter.votes();
    // What follows would only repeat an error in other words.
    if !findings.iter().chain(&linter.found).any(Finding::is_error) {
        linter.winners();
        linter.start();
        linter.table();
    }
    findings.extend(linter.found);
    findings.sort();
    findings.dedup();
    Ok(findings)
}

struct Linter<'a> {
    draft: &'a Draft,
    scenario: &'a Scenario,
    found: Vec<Finding>,
}

impl<'a> Linter<'a> {
    fn at(&self, path: &[&str]) -> &'a Place {
        self.draft.source.locate(path)
    }

    fn has_room(&self) -> bool {
        self.found.len() < load::FINDINGS_MAX
    }

    fn warn(&mut self, path: &[&str], message: impl Into<String>, mend: impl Into<String>) {
        if self.has_room() {
            self.found.push(self.at(path).warning(message, mend));
        }
    }

    fn has_key(&self, key: &str) -> bool {
        self.draft.source.get(key).is_some()
    }

    fn has_goal_list(&self) -> bool {
        self.draft.source.get("goals").is_some_and(|goals| !goals.items().is_empty())
    }

    fn warn_of_goal(&mut self, index: usize, message: &str, mend: &str) {
        let message = format!("the goal {} {message}", quote(&self.scenario.goals[index].id));
        let key = if self.has_goal_list() { "goals" } else { "goal" };
        self.warn(&[key, &index.to_string()], message, mend);
    }

    fn ids(&mut self) {
        let Scenario { triggers, goals, .. } = self.scenario;
        let mut seen = BTreeSet::new();
        for (index, trigger) in triggers.iter().enumerate() {
            if !seen.insert(&trigger.id) {
                let id = quote(&trigger.id);
                let message = format!("two triggers are {id}, and when one fires both are spent");
                self.warn(&["triggers", &index.to_string()], message, "rename one");
            }
        }
        seen.clear();
        for (index, _) in goals.iter().enumerate().filter(|(_, goal)| !seen.insert(&goal.id)) {
            self.warn_of_goal(index, "has the id of another", "rename one");
        }
        if self.has_goal_list() && self.draft.source.get("goal").is_some_and(|it| !it.is_null()) {
            self.warn(&["goal"], "`goal` is never read, since there are `goals`", "move it there");
        }
    }

    fn map(&mut self) {
        let Scenario { locations, start, .. } = self.scenario;
        let moves = self.scenario.effects().filter_map(|op| match op {
            Op::Move { to } => Some(to),
            _ => None,
        });
        let (mut ahead, mut reached) = (Vec::from_iter(moves.chain([start])), BTreeSet::new());
        while let Some(id) = ahead.pop() {
            // A way that leads nowhere is an error already, and may well be the missing one.
            let Some(place) = locations.get(id) else { return };
            if reached.insert(id) {
                ahead.extend(place.exits.iter().map(|exit| &exit.to));
            }
        }
        for id in locations.keys().filter(|id| !reached.contains(id)) {
            let message = format!("no way leads from the start to {}", quote(id));
            self.warn(&["locations", id], message, "add an exit to it, since exits are one-way");
        }
    }

    fn numbers(&mut self) {
        for (id, character) in &self.scenario.characters {
            for (key, bounds) in &character.stats {
                let is_within =
                    (bounds.min..=bounds.max.unwrap_or(i32::MAX)).contains(&bounds.initial);
                if !is_within && self.has_room() {
                    let message = format!("{} starts outside its bounds", quote(key));
                    let mend = "put `initial` between `min`, which is 0 unless given, and `max`";
                    self.found.push(self.draft.place_of_stat(id, key).warning(message, mend));
                }
            }
        }
    }

    fn secrets(&mut self) {
        let scenario = self.scenario;
        if let Some(key) = scenario.role_assignment.as_ref().map(|roles| &roles.key) {
            let mend = format!("list {} in `secret_attributes`", quote(key));
            if scenario.hidden_attributes.contains(key) {
                self.warn(&["hidden_attributes", key], "no player sees their own role", mend);
            } else if !scenario.secret_attributes.contains(key) {
                self.warn(&["role_assignment", "key"], "every player sees everyone's role", mend);
            }
        }
        // A file does not give its age, but one that has any of these knows today's meaning.
        let is_recent = ["internal_stats", "internal_flags", "powers", "language"];
        let lists = [("stats", &scenario.hidden_stats), ("flags", &scenario.hidden_flags)];
        for (noun, names) in lists {
            if !names.is_empty() && !is_recent.iter().any(|key| self.has_key(key)) {
                self.warn(
                    &[&format!("hidden_{noun}")],
                    format!(
                        "a narrator may see `hidden_{noun}`, as it did not before July 19, 2026"
                    ),
                    format!(
                        "rename it `internal_{noun}`, or add `internal_{noun}: []` if that is meant"
                    ),
                );
            }
        }
    }

    fn votes(&mut self) {
        let scenario = self.scenario;
        let is_counted = scenario.effects().any(|op| *op == Op::ResolveVote);
        let is_cast = scenario.effects().any(|op| matches!(op, Op::CastVote { .. }));
        let mend = "add a trigger with the effect `{ op: resolve_vote }`";
        if !is_counted && !scenario.vote_rules.is_empty() {
            self.found.push(self.at(&["vote_rules"]).error("nothing counts these votes", mend));
        } else if !is_counted && !scenario.powers.is_empty() {
            self.found.push(self.at(&["powers"]).error("these powers never take effect", mend));
        } else if is_counted && !is_cast && scenario.vote_rules.len() + scenario.powers.len() == 0 {
            self.warn(&["triggers"], "votes are counted, but nobody may vote", "add `vote_rules`");
        }
    }

    fn winners(&mut self) {
        let scenario = self.scenario;
        let Some(roles) = &scenario.role_assignment else { return };
        let winners =
            BTreeSet::from_iter(scenario.goals.iter().flat_map(|it| scenario.winners(it)));
        for role in roles.pool.keys().filter(|role| !winners.contains(role.as_str())) {
            let message = format!("no goal is won by {}", quote(role));
            self.warn(&["role_assignment", "pool", role], message, "name it in a goal's `winners`");
        }
    }

    fn game(&self, mode: Mode) -> Option<Play> {
        Play::new(Setup::new(self.scenario.clone(), mode), &seed(0).key(0)).ok()
    }

    fn start(&mut self) {
        let Some(game) = self.game(Mode::Narrated) else { return };
        let mut goals = self.scenario.goals.iter();
        if let Some(index) = goals.position(|goal| goal.when.holds(game.state())) {
            self.warn_of_goal(index, "holds from the start", "check its `when`");
        }
    }

    fn table(&mut self) {
        let Some(like) = self.game(Mode::Table) else { return };
        let mut turns = 0;
        for trial in 0..TRIALS {
            let (game, _) = play_out(&like, &[], &seed(trial));
            if game.ending().is_some_and(|outcome| outcome.goal.is_none()) {
                let turns = count(game.records(), "turn");
                let message = format!("at a table of bots, a game had no ending after {turns}");
                let mend = "a table has no narrator and plays on after the player dies, \
                    so let triggers open and count each vote, with a `turns_since` as a backstop";
                return self.warn(&["role_assignment"], message, mend);
            }
            turns += game.records();
            if turns > TRIAL_TURNS {
                return;
            }
        }
    }
}

/// Fixed, so that a file always gets the same findings.
fn seed(trial: u32) -> Seed {
    Seed::from_text("check").derive(&trial.to_string())
}
