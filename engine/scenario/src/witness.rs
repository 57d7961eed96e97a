//! Who witnessed each event, for a reader who watches as an onlooker or as a character.
//!
//! A narrated game has one player, so its log addresses to "all" whatever that player says or is
//! told. By night that gives the player's role away. The log's audiences are part of the rules and
//! cannot change, so the narrower ones are worked out here, and are never hashed or put in a prompt.

use std::ops::Range;

use crate::{
    Event, Mode, PLAYER, Phase, Play, Told,
    effects::Stage,
    model::{Gate, Trigger},
};

impl Play {
    /// The [history](Self::history) from `start` on, with each event addressed to those who
    /// witnessed it. Whatever shows a game to anyone but its own players must read this.
    pub fn witnessed(&self, start: usize) -> impl Iterator<Item = Told> {
        self.history.iter().enumerate().skip(start).map(|(index, told)| {
            let next = self.asides.partition_point(|aside| aside.end <= index);
            let is_aside = self.asides.get(next).is_some_and(|aside| aside.contains(&index));
            if is_aside && told.to.is_none() && is_storytelling(&told.event) {
                told.event.clone().to([PLAYER])
            } else {
                told.clone()
            }
        })
    }

    /// Notes that some of the current turn's events, which are not yet in the history, passed
    /// between the player and the narrator or the author. They must be noted in order.
    pub(crate) fn note_aside(&mut self, events: Range<usize>) {
        let scenario = self.scenario();
        let has_secrets = scenario.role_assignment.is_some()
            || !scenario.secret_attributes.is_empty()
            || !scenario.hidden_attributes.is_empty();
        if self.mode() == Mode::Narrated && has_secrets {
            let start = self.history.len();
            self.asides.push(start + events.start..start + events.end);
        }
    }
}

impl Stage<'_> {
    /// Whether a trigger that has just fired spoke to the player alone: in the middle of a night,
    /// or because of a secret of theirs. One that counts the votes or changes the phase is for all.
    /// `before` is the phase in which it fired, and its events begin at `start`.
    pub(crate) fn was_aside(&self, trigger: &Trigger, before: Phase, start: usize) -> bool {
        let counts = self.told[start..].iter().any(|it| matches!(it.event, Event::Counted { .. }));
        if counts || self.scenario.phase(self.state) != before {
            return false;
        }
        let reads_a_secret = |gate: &Gate| match gate {
            Gate::AttributeIs { entity, key, .. } => {
                entity == PLAYER && self.scenario.is_secret(key)
            }
            _ => false,
        };
        before == Phase::Night || trigger.when.nodes().into_iter().any(reads_a_secret)
    }
}

/// Whether it tells what the player said, did or was told. The rest have their true audiences.
fn is_storytelling(event: &Event) -> bool {
    match event {
        Event::Said { .. }
        | Event::Narrated { .. }
        | Event::NotTaken
        | Event::Scene { .. }
        | Event::Moved { .. }
        | Event::Rolled { .. } => true,
        Event::Claimed { .. }
        | Event::Passed { .. }
        | Event::Ready { .. }
        | Event::TalkEnded
        | Event::FellBack { .. }
        | Event::Chose { .. }
        | Event::Suggested { .. }
        | Event::Refused { .. }
        | Event::Triggered { .. }
        | Event::Ballot { .. }
        | Event::Tied { .. }
        | Event::Inspected { .. }
        | Event::Protected { .. }
        | Event::Saved { .. }
        | Event::Counted { .. }
        | Event::Ended { .. } => false,
    }
}
