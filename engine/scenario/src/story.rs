//! A replayed game, laid out for watching. All of it comes from the engine's own replay.

use gyoji_core::{Disclosure, Game, Header, Meta, Replay, Status};

use crate::{Inputs, Outcome, Play, Setup, State, Told, View, transcript::Transcript};

pub struct Story {
    pub header: Header<Setup>,
    pub chapters: Vec<Chapter>,
    /// The game after the last record that holds.
    pub latest: Play,
    /// Only a verified log has one.
    pub outcome: Option<Outcome>,
    pub end_meta: Option<Meta>,
    start: State,
    history: Vec<Told>,
}

/// One turn record.
pub struct Chapter {
    pub inputs: Inputs,
    pub after: State,
    pub meta: Option<Meta>,
    pub transcript: Option<Transcript>,
    pub disclosure: Disclosure,
    events: std::ops::Range<usize>,
}

/// How much of the story a reader asks to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eyes<'a> {
    Onlooker,
    Character(&'a str),
    Everything,
}

impl<'a> Eyes<'a> {
    fn character(self) -> Option<&'a str> {
        if let Self::Character(id) = self { Some(id) } else { None }
    }

    pub fn see(self, told: &Told) -> bool {
        self == Self::Everything || told.reaches(self.character())
    }
}

impl Story {
    /// `None` if not even the header holds.
    pub fn new(replay: &Replay<Play>) -> Option<Self> {
        let header = replay.header()?.clone();
        let mut game = Play::start(&header).ok()?;
        let (start, mut chapters) = (game.state.clone(), Vec::new());
        for turn in &replay.turns {
            let first = game.history.len();
            game.advance(&turn.inputs, &turn.key).ok()?;
            chapters.push(Chapter {
                inputs: turn.inputs.clone(),
                after: game.state.clone(),
                meta: turn.meta.clone(),
                transcript: turn.transcript.clone(),
                disclosure: turn.disclosure,
                events: first..game.history.len(),
            });
        }
        let outcome = game.outcome().filter(|_| replay.verdict.status == Status::Verified);
        Some(Self {
            header,
            chapters,
            history: game.witnessed(0).collect(),
            latest: game,
            outcome,
            end_meta: replay.end_meta.clone(),
            start,
        })
    }

    /// Whether it is told by days and nights, and not place by place.
    pub fn has_votes(&self) -> bool {
        let scenario = self.latest.scenario();
        !(scenario.vote_rules.is_empty() && scenario.powers.is_empty())
    }

    /// The state once so many records have been played.
    pub fn after(&self, records: usize) -> &State {
        self.chapters[..records].last().map_or(&self.start, |chapter| &chapter.after)
    }

    /// Every event, addressed to those who [witnessed](Play::witnessed) it.
    pub fn history(&self) -> &[Told] {
        &self.history
    }

    pub fn events(&self, chapter: &Chapter) -> &[Told] {
        &self.history[chapter.events.clone()]
    }

    /// What was known once so many records had been played. For [`Eyes::Everything`] it is an
    /// onlooker's view with every role filled in.
    pub fn view(&self, records: usize, eyes: Eyes<'_>) -> View<'_> {
        let (scenario, state) = (self.latest.scenario(), self.after(records));
        let told = self.chapters[..records].last().map_or(0, |chapter| chapter.events.end);
        let mut view =
            self.latest.view_of(state, self.history[..told].iter(), eyes.character(), None);
        if eyes == Eyes::Everything {
            view.cast.iter_mut().for_each(|figure| figure.role = state.role(scenario, figure.id));
        }
        view
    }
}
