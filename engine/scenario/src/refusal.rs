//! Whether an act or a proposal may stand. No key comes in here, so a refusal tells nothing of the
//! dice, and the referee and the verifier cannot differ on one.

use crate::{
    Act, Event, Fault, Mode, Move, PLAYER, Phase, Play, Proposal, Refusal, Scenario, State, VOTE,
    effects::Stage,
    judge::{Ruling, require},
    limits,
    model::Op,
};

fn within(what: &str, text: &str, limit: usize) -> Ruling {
    require(text.len() <= limit || text.chars().count() <= limit, || Fault::TooLong {
        what: what.into(),
    })
}

impl Play {
    /// What is wrong with a seat's act. It turns on nothing that the seat cannot see.
    pub(crate) fn faults_of_act(&self, who: &str, act: &Act) -> Vec<Fault> {
        let (scenario, state) = (self.scenario(), &self.state);
        let judge = self.judge(state);
        let mut rulings = Vec::with_capacity(8);
        rulings.push(within("say", &act.say, limits::SPEECH));
        rulings.push(require(!act.speaks() || self.may_speak(who), || Fault::NoSpeech));
        if let Some(role) = &act.claim {
            rulings.push(require(self.is_debate(), || Fault::NoSpeech));
            rulings.push(require(self.public().roles.contains_key(role), || Fault::UnknownRole {
                role: gyoji_core::excerpt(role),
            }));
        }
        rulings.push(require(!act.ready || self.may_be_ready(), || Fault::NoEarlyVote));
        rulings.extend(act.suspect.iter().map(|id| judge.defined(id)));
        if let Some(report) = &act.report {
            rulings.extend([
                judge.defined(&report.target),
                within("shows", &report.shows, limits::NAME),
            ]);
        }
        rulings.extend(act.choices.iter().map(|(name, target)| judge.choice(who, name, target)));
        if self.mode() == Mode::Table && self.phase != Phase::Talk {
            for duty in scenario.duties(state, who) {
                let is_made = duty.chosen.is_some() || act.choices.contains_key(duty.name);
                rulings.push(require(is_made, || Fault::Unmade {
                    who: who.into(),
                    choice: duty.name.into(),
                }));
            }
        }
        rulings.into_iter().filter_map(Result::err).collect()
    }

    /// At a table the dead are silent, nobody speaks during a vote, and only allies do by night.
    pub fn may_speak(&self, who: &str) -> bool {
        match (self.mode(), self.phase) {
            (Mode::Narrated, _) => true,
            _ if !self.state.is_alive(who) => false,
            (_, Phase::Talk) => true,
            (_, Phase::Vote) => false,
            (_, Phase::Night) => self.scenario().circle(&self.state, who).len() > 1,
        }
    }

    /// The state after a legal proposal, less whatever hangs on a die.
    pub(crate) fn rehearsed(&self, played: &Move, proposal: &Proposal) -> State {
        let mut scratch = self.state.clone();
        let mut stage = Stage::new(self, &mut scratch, None);
        self.enact_move(&mut stage, played);
        proposal.ops.iter().for_each(|op| stage.enact_proposed(op));
        stage.settle();
        scratch
    }

    /// Every reason to refuse a proposal that follows the player's move.
    pub fn refusals(&self, played: &Move, proposal: &Proposal) -> Vec<Refusal> {
        let (scenario, Proposal { narration, summary, ops }) = (self.scenario(), proposal);
        let sizes = [
            within("narration", narration, limits::NARRATION),
            within("summary", summary, limits::SUMMARY),
            require(ops.len() <= limits::OPS, || Fault::TooLong { what: "ops".into() }),
        ];
        let mut refusals =
            Vec::from_iter(sizes.into_iter().filter_map(Result::err).map(Refusal::from));
        if !refusals.is_empty() {
            return refusals;
        }
        let mut scratch = self.state.clone();
        let mut stage = Stage::new(self, &mut scratch, None);
        self.enact_move(&mut stage, played);
        let before = stage.state.clone();
        for (index, op) in (0..).zip(ops) {
            match self.judge(stage.state).op(op) {
                Ok(()) => stage.enact_proposed(op),
                Err(fault) => refusals.push(Refusal { op: Some(index), fault }),
            }
        }
        if refusals.is_empty() {
            refusals.extend(broken_taboos(scenario, &before, stage.state).map(Refusal::from));
        }
        refusals.extend(skipped_choices(&before, stage).into_iter().map(Refusal::from));
        refusals
    }
}

fn broken_taboos(
    scenario: &Scenario,
    before: &State,
    after: &State,
) -> impl Iterator<Item = Fault> {
    scenario.characters.iter().flat_map(move |(id, character)| {
        let broken =
            character.taboos.iter().filter(|taboo| !taboo.holds(before) && taboo.holds(after));
        broken
            .map(|taboo| Fault::Taboo { character: id.clone(), taboo: scenario.tellable([taboo]) })
    })
}

/// The choices, other than the player's, that were open before or after the ops, and that the
/// turn's end would count or close unmade.
fn skipped_choices(before: &State, mut stage: Stage<'_>) -> Vec<Fault> {
    let (scenario, after) = (stage.scenario, stage.state.clone());
    let mut open = scenario.awaited(before);
    let opened =
        Vec::from_iter(scenario.awaited(&after).into_iter().filter(|one| !open.contains(one)));
    open.extend(opened);
    open.retain(|&(who, _)| who != PLAYER);
    // A proposal has a limit on its ops, so it is never required to make more choices than that.
    open.truncate(limits::OPS);
    if open.is_empty() {
        return Vec::new();
    }
    stage.settle();
    let mut is_counted = false;
    for told in &stage.told {
        match &told.event {
            Event::Chose { who, choice, .. } => open.retain(|one| *one != (who, choice)),
            Event::Counted { .. } => {
                is_counted = true;
                break;
            }
            _ => {}
        }
    }
    open.retain(|(who, name)| is_counted || scenario.right(stage.state, who, name).is_none());
    open.into_iter()
        .map(|(who, choice)| Fault::Unmade { who: who.into(), choice: choice.into() })
        .collect()
}

impl Stage<'_> {
    /// As [`Stage::enact`], except that a choice for the player is only suggested to them.
    pub(crate) fn enact_proposed(&mut self, op: &Op) {
        let (choice, target) = match op {
            Op::CastVote { voter, target } if voter == PLAYER => (VOTE.into(), target.clone()),
            Op::UsePower { entity, power, target } if entity == PLAYER => {
                (power.clone(), target.clone())
            }
            _ => return self.enact(op),
        };
        self.told.push(Event::Suggested { choice, target }.to([PLAYER]));
    }
}
