//! A replayed game, laid out for watching. Everything in it comes from the engine's own replay of
//! the records that hold, and nothing from what the log claims.

use gyoji_core::{Disclosure, Game, Header, Meta, Replay, Status};

use crate::{
    Event, Inputs, LandWars, LegalOrders, Outcome, PerSeat, Setup, State,
    transcript::{Transcript, Version},
};

pub struct Story {
    pub header: Header<Setup>,
    pub chapters: Vec<Chapter>,
    /// The game after the last turn that holds.
    pub latest: LandWars,
    /// Only a verified log has one.
    pub outcome: Option<Outcome>,
    pub end_meta: Option<Meta>,
    /// Of a verified log that discloses it.
    pub transcript_version: Option<Version>,
}

/// One turn.
pub struct Chapter {
    /// The game as the players saw it when they chose.
    pub before: LandWars,
    pub inputs: Inputs,
    pub orders: PerSeat<LegalOrders>,
    pub events: Vec<Event>,
    pub meta: Option<Meta>,
    /// The prompts and replies, if they were disclosed and hold.
    pub transcript: Option<Transcript>,
    pub disclosure: Disclosure,
}

impl Story {
    /// `None` if not even the header holds.
    pub fn new(replay: &Replay<LandWars>) -> Option<Self> {
        let header = replay.header()?.clone();
        let mut game = LandWars::start(&header).ok()?;
        let mut chapters = Vec::new();
        for turn in &replay.turns {
            chapters.push(Chapter {
                before: game.clone(),
                inputs: turn.inputs.clone(),
                orders: game.orders(&turn.inputs).ok()?,
                events: game.apply(&turn.inputs, &turn.key).ok()?,
                meta: turn.meta.clone(),
                transcript: turn.transcript.clone(),
                disclosure: turn.disclosure,
            });
        }
        let outcome = game.outcome().filter(|_| replay.verdict.status == Status::Verified);
        Some(Self {
            header,
            chapters,
            latest: game,
            outcome,
            end_meta: replay.end_meta.clone(),
            transcript_version: replay.finished().and_then(LandWars::transcript_version),
        })
    }

    /// The game once `turns` turns have been played.
    pub fn after(&self, turns: usize) -> &LandWars {
        self.chapters.get(turns).map_or(&self.latest, |chapter| &chapter.before)
    }
}

impl Chapter {
    /// The turn's attacks, fought or cancelled, in the order in which they were resolved.
    pub fn attacks(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(|event| event.is_attack())
    }

    /// The state after the reinforcements and the first `attacks` attacks.
    pub fn state_after(&self, attacks: usize) -> State {
        let mut state = self.before.state.clone();
        let reinforcements =
            self.events.iter().filter(|event| matches!(event, Event::Reinforced { .. }));
        reinforcements.chain(self.attacks().take(attacks)).for_each(|event| state.enact(event));
        state
    }
}
