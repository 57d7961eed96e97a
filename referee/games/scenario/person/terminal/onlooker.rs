//! A game in which no person plays, as the terminal tells it.

use gyoji_scenario::{Event, Play, Scenario};

use super::screen::Screen;
use crate::games::scenario::person::news::{self, Line};

pub struct Onlooker(Screen);

impl Onlooker {
    pub fn new(scenario: &Scenario) -> Self {
        Self(Screen { language: scenario.language })
    }

    /// Tells what everyone saw of the history from `start` on.
    pub fn announce(&self, game: &Play, start: usize) {
        let history = Vec::from_iter(game.witnessed(start));
        let public = history.iter().filter(|told| told.reaches(None));
        let events = Vec::from_iter(public.map(|told| &told.event));
        news::lines(&events, game.scenario()).iter().for_each(|line| self.0.line(line));
        if let Some(Event::Ended { goal: Some(_), title, .. }) = events.last() {
            self.0.the_end(title);
        }
    }

    pub fn note(&self, text: &str) {
        self.0.line(&Line::Note { text: text.into() });
    }

    /// How a question to a player went. It may quote the player or its provider.
    pub fn progress(&self, text: &str) {
        self.0.progress(text);
    }
}
