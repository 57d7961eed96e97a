//! A log of any game that this release knows.

use gyoji_core::{Checked, Game, Message, Pins, Replay, Verdict, game_of, replay};
use gyoji_landwars::LandWars;
use gyoji_scenario::Play;
use gyoji_skirmish::Match;

use gyoji_research::GameId;

/// The game whose engine judges a log. That of Land Wars judges those of no known game.
pub fn engine_for(file: &[u8]) -> &'static str {
    let named = game_of(file);
    let mut others = [Play::NAME, Match::NAME].into_iter();
    others.find(|&game| named.as_deref() == Some(game)).unwrap_or(LandWars::NAME)
}

pub enum Replayed {
    LandWars(Box<Replay<LandWars>>),
    Scenario(Box<Replay<Play>>),
    Skirmish(Box<Replay<Match>>),
}

impl Replayed {
    pub fn unreadable(why: Message) -> Self {
        Self::LandWars(Replay::unplayed(Verdict::unreadable(why)).into())
    }

    pub fn of(file: &[u8], pins: &Pins) -> Self {
        match engine_for(file) {
            Play::NAME => Self::Scenario(replay(file, pins).into()),
            Match::NAME => Self::Skirmish(replay(file, pins).into()),
            _ => Self::LandWars(replay(file, pins).into()),
        }
    }

    pub fn id(&self) -> Option<GameId> {
        match self {
            Self::LandWars(replay) => GameId::of(replay),
            Self::Scenario(replay) => GameId::of(replay),
            Self::Skirmish(replay) => GameId::of(replay),
        }
    }
}

impl From<Replayed> for Checked {
    fn from(replayed: Replayed) -> Self {
        match replayed {
            Replayed::LandWars(replay) => (*replay).into(),
            Replayed::Scenario(replay) => (*replay).into(),
            Replayed::Skirmish(replay) => (*replay).into(),
        }
    }
}
