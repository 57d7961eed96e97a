//! How many rounds of talk come before the vote. An author says that only through triggers, so the
//! engine rehearses the day, in which no move can change the state.
//!
//! The answer is told to every seat. So there is none if it hangs on a die, or on anything that a
//! seat may not see.

use crate::{
    ALIVE, Scenario, State,
    index::Index,
    model::{Gate, Names, Op},
};

/// What a forecast needs to know of a scenario's triggers.
#[derive(Debug)]
pub(crate) struct Clockwork {
    /// The triggers that can change what everyone sees, or a timer.
    watched: Vec<Watched>,
    /// The stats that something adds to or scales, which makes them no timers.
    adjusted: Names,
    /// Whether an author's effect can put a ballot in the box.
    casts_ballots: bool,
}

#[derive(Debug)]
struct Watched {
    trigger: usize,
    /// If it fires only once, whether it has fired is then a secret too.
    reads_secret: bool,
    may_roll: bool,
}

impl Clockwork {
    pub fn of(scenario: &Scenario, index: &Index) -> Self {
        let adjusted = scenario.effects().filter_map(|op| Some(adjusted_stat(op)?.1.to_owned()));
        let casts_ballots = scenario.effects().any(|op| matches!(op, Op::CastVote { .. }));
        let mut clockwork =
            Self { watched: Vec::new(), adjusted: adjusted.collect(), casts_ballots };
        let start = State::default();
        for (at, trigger) in scenario.triggers.iter().enumerate() {
            let onlooker =
                Onlooker { scenario, index, clockwork: &clockwork, dawn: 0, is_box_empty: false };
            let seen = || trigger.effects.iter().filter(|op| onlooker.notices(op));
            let is_secret = |gate: &Gate| onlooker.knows(gate, &start).is_none();
            let rolls = |op: &Op| {
                matches!(op, Op::RollStat { .. } | Op::AttemptChallenge { .. } | Op::ResolveVote)
            };
            let watched = seen().next().map(|_| Watched {
                trigger: at,
                reads_secret: trigger.when.nodes().into_iter().any(is_secret),
                may_roll: seen().any(rolls),
            });
            clockwork.watched.extend(watched);
        }
        clockwork
    }
}

fn adjusted_stat(op: &Op) -> Option<(&str, &str)> {
    match op {
        Op::AdjustStat { entity, key, .. }
        | Op::ScaleStat { entity, key, .. }
        | Op::RollStat { entity, key, .. } => Some((entity, key)),
        _ => None,
    }
}

/// Someone who has read the scenario, and watched the game since `dawn`.
pub(crate) struct Onlooker<'a> {
    pub scenario: &'a Scenario,
    pub index: &'a Index,
    pub clockwork: &'a Clockwork,
    /// The turn counter when the day began.
    pub dawn: u32,
    pub is_box_empty: bool,
}

impl Onlooker<'_> {
    fn sees_stat(&self, entity: &str, key: &str) -> bool {
        key == ALIVE || self.index.shows_stat(self.scenario, entity, key)
    }

    /// Whether an op can change the answer to a gate that the onlooker knows.
    fn notices(&self, op: &Op) -> bool {
        match op {
            Op::SetFlag { key, .. } => self.scenario.shows_flag(key),
            Op::SetAttribute { key, .. } => !self.scenario.is_secret(key),
            Op::Move { .. }
            | Op::RecordTurn { .. }
            | Op::ResolveVote
            | Op::AttemptChallenge { .. } => true,
            _ => adjusted_stat(op).is_some_and(|(entity, key)| self.sees_stat(entity, key)),
        }
    }

    /// Whether a gate holds, or `None` if the onlooker cannot tell.
    fn knows(&self, gate: &Gate, state: &State) -> Option<bool> {
        let is_seen = match gate {
            Gate::All { of } => return self.any_is(false, of, state).map(|fails| !fails),
            Gate::Any { of } => return self.any_is(true, of, state),
            Gate::Always | Gate::LocationIs { .. } => true,
            Gate::FlagIs { key, .. } => self.scenario.shows_flag(key),
            Gate::AttributeIs { key, .. } => !self.scenario.is_secret(key),
            Gate::StatAtLeast { entity, key, .. } | Gate::StatAtMost { entity, key, .. } => {
                self.sees_stat(entity, key)
            }
            // A timer that is older than the day has counted the turns of a night.
            Gate::TurnsSince { entity, key, .. } => {
                let today = i64::from(self.dawn)..=i64::from(state.turn);
                !self.clockwork.adjusted.contains(key)
                    && !self.scenario.is_engines(key)
                    && today.contains(&state.stat(entity, key).into())
            }
            Gate::HasVoted { .. } => self.is_box_empty && !self.clockwork.casts_ballots,
            Gate::HasItem { .. } | Gate::HasSkill { .. } => false,
        };
        is_seen.then(|| gate.holds(state))
    }

    fn any_is(&self, wanted: bool, gates: &[Gate], state: &State) -> Option<bool> {
        let mut answer = Some(false);
        for gate in gates {
            match self.knows(gate, state) {
                Some(holds) if holds == wanted => return Some(true),
                Some(_) => {}
                None => answer = None,
            }
        }
        answer
    }

    /// Whether the onlooker can tell which watched trigger fires next, and what it then does.
    pub fn follows_triggers(&self, state: &State) -> bool {
        self.clockwork.watched.iter().all(|watched| {
            let trigger = &self.scenario.triggers[watched.trigger];
            match self.knows(&trigger.when, state) {
                Some(false) => true,
                _ if !trigger.repeatable && watched.reads_secret => false,
                _ if state.spent.contains(&trigger.id) => true,
                Some(true) => !watched.may_roll,
                None => false,
            }
        })
    }

    pub fn knows_phase(&self, state: &State) -> bool {
        let Scenario { vote_rules, powers, .. } = self.scenario;
        let votes = vote_rules.iter().map(|rule| &rule.when);
        let mut gates = votes.chain(powers.values().map(|power| &power.when));
        gates.all(|gate| self.knows(gate, state).is_some())
    }
}
