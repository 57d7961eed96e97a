//! Playing one record: the moves, the narrator's tries, and then the triggers.

use gyoji_core::{Key, Message, game_over, message};

use crate::{
    Act, Event, Fault, Inputs, Mode, Move, Offer, Outcome, Phase, Play, Proposal, State, Told,
    VOTE, deal::stream, effects::Stage, model::title_or, transcript::NARRATOR,
};

impl Play {
    /// Plays one record, and gives its events. Illegal inputs leave the game as it was.
    pub fn advance(&mut self, inputs: &Inputs, key: &Key) -> Result<&[Told], Message> {
        if self.outcome.is_some() {
            return Err(game_over());
        }
        self.check_moves(&inputs.moves)?;
        let mut told = self.hear_offers(inputs)?;
        let accepted = match inputs.offers.last() {
            Some(Offer::Read(proposal)) if told.len() < inputs.offers.len() => Some(proposal),
            _ => None,
        };
        self.keys.push_back(*key);
        let is_taken = accepted.is_some() || self.mode() == Mode::Table;
        let key = self.keys.pop_front_if(|_| is_taken);
        match key {
            Some(key) => told = self.take_turn(&inputs.moves, told, accepted, &key),
            None => {
                told.push(Event::NotTaken.for_all());
                if self.phase == Phase::Night {
                    self.note_aside(0..told.len());
                }
            }
        }
        for Move { who, fallback, .. } in &inputs.moves {
            let credit = if fallback.is_some() { -2 } else { 1 };
            match self.diligence.get_mut(who) {
                Some(diligence) => *diligence += credit,
                None => _ = self.diligence.insert(who.clone(), credit),
            }
        }
        self.records += 1;
        let start = self.history.len();
        told.into_iter().for_each(|told| self.tell(told));
        self.end_if_over(is_taken);
        Ok(&self.history[start..])
    }

    /// Ends the game at a goal, or at the limit of turns. A turn that was not taken reaches no goal.
    fn end_if_over(&mut self, is_taken: bool) {
        let (scenario, state) = (self.scenario(), &self.state);
        let mut goals = scenario
            .goals
            .iter()
            .filter(|goal| self.mode() == Mode::Narrated || !goal.is_personal());
        let goal = goals.find(|goal| is_taken && goal.when.holds(state));
        if goal.is_none() && self.records < self.setup().turns_max {
            return;
        }
        let winning = goal.map(|goal| scenario.winners(goal)).unwrap_or_default();
        let members = || scenario.members().iter().cloned();
        let outcome = Outcome {
            goal: goal.map(|goal| goal.id.clone()),
            title: goal.map_or("", |goal| title_or(&goal.title, &goal.id)).into(),
            turns: state.turn,
            roles: self.roles.clone(),
            winners: members()
                .filter(|id| state.role(scenario, id).is_some_and(|role| winning.contains(&role)))
                .collect(),
            dead: scenario.characters.keys().filter(|id| !state.is_alive(id)).cloned().collect(),
            qualified: goal.is_some() && self.diligence.values().all(|&diligence| diligence >= 0),
        };
        let narration = goal.map(|goal| goal.narration.clone()).unwrap_or_default();
        self.tell(
            Event::Ended { goal: outcome.goal.clone(), title: outcome.title.clone(), narration }
                .for_all(),
        );
        self.outcome = Some(outcome);
    }

    fn take_turn(
        &mut self,
        moves: &[Move],
        mut refused: Vec<Told>,
        accepted: Option<&Proposal>,
        key: &Key,
    ) -> Vec<Told> {
        let mut state = std::mem::take(&mut self.state);
        let mut stage = Stage::new(self, &mut state, Some(key));
        moves.iter().for_each(|one| self.enact_move(&mut stage, one));
        stage.told.append(&mut refused);
        if let Some(Proposal { narration, ops, .. }) = accepted {
            if !narration.is_empty() {
                stage.told.push(Event::Narrated { text: narration.clone() }.for_all());
            }
            ops.iter().for_each(|op| stage.enact_proposed(op));
        }
        let by_night = (self.phase == Phase::Night).then_some(0..stage.told.len());
        stage.settle();
        let (told, asides) = (stage.told, stage.asides);
        by_night.into_iter().chain(asides).for_each(|events| self.note_aside(events));
        self.state = state;
        self.rounds += usize::from(self.phase == Phase::Talk);
        self.phase = self.scenario().phase(&self.state);
        if let Some(proposal) = accepted.filter(|proposal| !proposal.summary.is_empty()) {
            self.summary.clone_from(&proposal.summary);
        }
        told
    }

    fn check_moves(&self, moves: &[Move]) -> Result<(), Message> {
        let due = self.due();
        if !moves.iter().map(|one| one.who.as_str()).eq(due.iter().copied()) {
            return Err(message!(
                "scenario.inputs.wrong_movers",
                "the moves are not those of {due}, in that order",
                due = gyoji_core::canonical(&due)
            ));
        }
        for Move { who, act, fallback } in moves {
            let fault = match fallback {
                Some(_) => (*act != Act::default()).then(|| {
                    message!("scenario.inputs.fallback_acts", "a fallback's act is not empty")
                }),
                None => self.faults_of_act(who, act).first().map(Fault::message),
            };
            if let Some(fault) = fault {
                return Err(fault.excerpt().in_seat(self.setup().seat(who).unwrap_or_default()));
            }
        }
        Ok(())
    }

    /// The refusals of the offers, all of which must be refused but the last.
    fn hear_offers(&self, Inputs { moves, offers }: &Inputs) -> Result<Vec<Told>, Message> {
        let most = if self.mode() == Mode::Table { 0 } else { self.setup().tries };
        if offers.len() > most as usize {
            return Err(message!(
                "scenario.inputs.too_many_proposals",
                "there are {found proposal}, and the limit is {most}",
                found = offers.len(),
                most
            ));
        }
        let mut refused = Vec::new();
        for (index, offer) in (0..).zip(offers) {
            let reasons = match offer {
                Offer::Read(proposal) => self.refusals(&moves[0], proposal),
                Offer::Unread { unread } => {
                    vec![Fault::Unreadable { why: Message::verbatim(unread) }.into()]
                }
            };
            if !reasons.is_empty() {
                refused.push(Event::Refused { offer: index, reasons }.for_nobody());
            } else if index as usize + 1 < offers.len() {
                return Err(message!(
                    "scenario.inputs.passed_over",
                    "proposal {index} is legal, but was passed over",
                    index
                )
                .in_seat(NARRATOR));
            }
        }
        Ok(refused)
    }

    pub(crate) fn enact_move(&self, stage: &mut Stage<'_>, Move { who, act, fallback }: &Move) {
        stage.told.extend(self.speech(stage.state, who, act));
        for (name, target) in &act.choices {
            stage.choose(who, name, target);
        }
        let Some(why) = *fallback else { return };
        // By night a fallback is told only to its own character, since it would show that they have
        // a night role.
        let event = Event::FellBack { who: who.clone(), why };
        stage.told.push(if self.phase == Phase::Night {
            event.to([who.as_str()])
        } else {
            event.for_all()
        });
        let (scenario, before) = (self.scenario(), stage.state.clone());
        let allies = scenario.allies(&before, who);
        for duty in scenario.duties(&before, who).iter().filter(|duty| duty.chosen.is_none()) {
            let mut targets = duty.targets.clone();
            let hunts = duty.secret && duty.name == VOTE;
            targets.retain(|target| target != who && !(hunts && allies.contains(target)));
            let targets = if targets.is_empty() { &duty.targets } else { &targets };
            let target = targets[stage.draw(stream::LOTS, targets.len())];
            stage.choose(who, duty.name, target);
        }
    }

    pub(crate) fn speech(&self, state: &State, who: &str, act: &Act) -> Option<Told> {
        let whisper = self.mode() == Mode::Table && self.phase == Phase::Night;
        let Act { say, suspect, report, .. } = act;
        let event = act.speaks().then(|| Event::Said {
            who: who.into(),
            text: say.clone(),
            suspect: suspect.clone(),
            report: report.clone(),
            whisper,
        })?;
        Some(match self.mode() {
            _ if whisper => event.to(self.scenario().circle(state, who)),
            // A dead protagonist still drives the story, but nobody in it hears them.
            Mode::Narrated if !state.is_alive(who) => event.to([who]),
            _ => event.for_all(),
        })
    }

    /// What a move tells at once, to seats that move later in the same turn.
    pub(crate) fn immediate_events(&self, Move { who, act, .. }: &Move) -> Vec<Told> {
        let mut told = Vec::from_iter(self.speech(&self.state, who, act));
        if let Some(target) = act.choices.get(VOTE).filter(|_| self.phase == Phase::Night) {
            let event =
                Event::Chose { who: who.clone(), choice: VOTE.into(), target: target.clone() };
            told.push(event.to(self.scenario().circle(&self.state, who)));
        }
        told
    }
}
