//! Keeps the clock as a game goes on.

use crate::{Clock, Phase, Play, clock::Moment, effects::Stage, forecast::Onlooker, limits};

impl Play {
    /// Sets the clock for the turn that comes next. The turn before, if there was one, was of the
    /// phase `before`, and `counted` says whether it had a count.
    pub(crate) fn advance_clock(&mut self, before: Option<Phase>, counted: bool) {
        let (old, phase) = (self.clock, self.phase);
        let dawns = phase != Phase::Night
            && before.is_none_or(|before| counted || (before != Phase::Talk && before != phase));
        let (round, rounds_left) = match phase {
            Phase::Talk if dawns => {
                (1, self.foresee_vote(before.is_none() || counted).map(|rounds| rounds - 1))
            }
            Phase::Talk => (old.round + 1, old.rounds_left.and_then(|left| left.checked_sub(1))),
            _ => (0, None),
        };
        let nights = old.nights + u32::from(before == Some(Phase::Night) && phase != Phase::Night);
        self.clock = Clock { day: old.day + u32::from(dawns), nights, round, rounds_left };
        self.moments.push((self.history.len(), Moment { day: self.clock.day, phase, round }));
    }

    /// When the event at this place in the history happened. Past its end, that is now.
    pub(crate) fn moment_of(&self, event: usize) -> Moment {
        self.moments[self.moments.partition_point(|&(first, _)| first <= event) - 1].1
    }

    /// Whether this turn is a round of talk under rules 2, in which a seat may pass or claim a role.
    pub(crate) fn is_debate(&self) -> bool {
        self.setup().table.is_some() && self.phase == Phase::Talk
    }

    /// Whether the seats could end the talk early, by all being ready to vote.
    pub(crate) fn may_be_ready(&self) -> bool {
        self.clock.rounds_left.is_some_and(|left| left > 0)
    }

    /// As a day's talk begins under rules 2: how many rounds it has, if an open vote follows them.
    /// `is_box_empty` says whether everyone knows that no ballot waits to be counted.
    fn foresee_vote(&self, is_box_empty: bool) -> Option<u32> {
        let (scenario, index) = (self.scenario(), self.index());
        // Triggers with one id use each other up, so an unwatched one could stop a watched one.
        let has_namesakes = index.namesakes.iter().enumerate().any(|(at, &first)| at != first);
        if self.setup().table.is_none() || has_namesakes {
            return None;
        }
        let onlooker = Onlooker {
            scenario,
            index,
            clockwork: self.clockwork(),
            dawn: self.state.turn,
            is_box_empty,
        };
        let mut scratch = self.state.clone();
        let mut stage = Stage::new(self, &mut scratch, None);
        for round in 1..=limits::ROUNDS_FORESEEN {
            let mut is_followed = true;
            stage.settle_watched(&mut |state| is_followed &= onlooker.follows_triggers(state));
            if !is_followed || !onlooker.knows_phase(stage.state) {
                return None;
            }
            match scenario.phase(stage.state) {
                Phase::Talk => {}
                Phase::Vote => return Some(round),
                Phase::Night => return None,
            }
        }
        None
    }
}
