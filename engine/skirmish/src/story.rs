//! A replayed match, laid out for watching: any tick is a short way on from a kept copy.

use gyoji_core::{AnsweredBy, Game, Header, Meta, Replay, Status, TickReply};

use crate::{Answer, Class, Match, Outcome, Setup, Slot, Unit};

pub struct Story {
    pub header: Header<Setup>,
    /// Only a verified log has one.
    pub outcome: Option<Outcome>,
    pub end_meta: Option<Meta>,
    pub answers: Vec<[Answer; 2]>,
    /// The models' replies that are disclosed and hold, in order of tick.
    pub replies: Vec<TickReply>,
    /// By seat.
    pub answered_by: Vec<AnsweredBy>,
    /// The match at its start, and after each record that holds.
    pub stills: Vec<Match>,
}

/// How one slot stood at a moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// Gold and lumber, since the start.
    pub gathered: i32,
    pub workers: i32,
    pub soldiers: i32,
    /// Foundations count, as they do for staying in the match.
    pub buildings: i32,
    /// The soldiers' worth.
    pub army: i32,
    pub score: i32,
}

impl Match {
    pub fn sample(&self, slot: Slot) -> Sample {
        let world = self.world();
        let soldiers = || world.own(slot).filter(|unit| unit.kind.is_soldier());
        Sample {
            gathered: world.sides[slot as usize].gathered.total(),
            workers: world.own(slot).filter(|unit| unit.kind.class() == Class::Worker).count()
                as i32,
            soldiers: soldiers().count() as i32,
            buildings: world.own(slot).filter(|unit| unit.kind.is_building()).count() as i32,
            army: soldiers().map(Unit::worth).sum(),
            score: world.score(slot),
        }
    }
}

impl Story {
    /// `stills` are what the verifier held after each record, which saves playing it all again.
    /// `None` if not even the header holds.
    pub fn new(replay: &mut Replay<Match>, mut stills: Vec<Match>) -> Option<Self> {
        stills.truncate(replay.turns.len() + 1);
        let outcome =
            stills.last()?.outcome().filter(|_| replay.verdict.status == Status::Verified);
        let answered_by = replay.answered_by();
        let transcripts = replay.turns.iter_mut().filter_map(|turn| turn.transcript.take());
        let replies = transcripts.flat_map(|transcript| transcript.replies).collect();
        let answers = std::mem::take(&mut replay.turns)
            .into_iter()
            .flat_map(|turn| turn.inputs.ticks)
            .collect();
        Some(Self {
            header: replay.header()?.clone(),
            outcome,
            end_meta: replay.end_meta.clone(),
            answers,
            replies,
            answered_by,
            stills,
        })
    }

    pub fn latest(&self) -> &Match {
        &self.stills[self.stills.len() - 1]
    }

    /// Plays the next tick, if there is one.
    pub fn play_on(&self, game: &mut Match) -> bool {
        self.answers.get(game.tick() as usize).is_some_and(|answers| game.advance(answers).is_ok())
    }

    /// The match once so many ticks have been played, or all of them.
    pub fn at(&self, tick: u32) -> Match {
        let mut game =
            self.stills[self.stills.partition_point(|still| still.tick() <= tick) - 1].clone();
        while game.tick() < tick && self.play_on(&mut game) {}
        game
    }
}
