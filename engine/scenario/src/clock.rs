//! The days, and the rounds of talk. Everyone can count them, unlike the turns, since the length
//! of a night may depend on a role.

use serde::Serialize;

use crate::{Phase, Play};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Clock {
    /// A day begins with the first talk or vote after a night or a count. An opening night is of day 0.
    pub day: u32,
    /// How many nights have passed.
    pub nights: u32,
    /// Which of the day's turns of talk this is, from 1. It is 0 during a vote or a night.
    pub round: u32,
    /// How many rounds follow this one before the vote, where everyone may know that.
    pub rounds_left: Option<u32>,
}

/// When an event happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub day: u32,
    pub phase: Phase,
    pub round: u32,
}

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
}
