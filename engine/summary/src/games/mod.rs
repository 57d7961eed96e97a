//! The games that a site can show. A new one is one more entry.
//!
//! These are not taken from the registry, which would bring every game's bots and prompts into the
//! browser's worker.

mod landwars;
mod scenario;
mod script;
mod skirmish;

use gyoji_core::{Checked, Pins, UnknownGame, Verifier, unpack, version_of};
use gyoji_research::RatingMethod;

use crate::{Draft, Record, contents::Summarised};

pub(crate) static GAMES: [GameType; 4] = [
    GameType::of::<gyoji_landwars::LandWars>(),
    GameType::of::<gyoji_scenario::Play>(),
    GameType::of::<gyoji_skirmish::Match>(),
    GameType::of::<gyoji_script::ScriptGame>(),
];

/// A [`Summarised`] game, as a value.
pub(crate) struct GameType {
    pub name: &'static str,
    pub title: Option<&'static str>,
    pub rating: RatingMethod,
    pub has_spoilers: bool,
    pub has_seasons: bool,
    pub is_analysed: bool,
    japanese: &'static str,
    replay: fn(&[u8], &Pins) -> Draft,
    restore: fn(&Record) -> Checked,
}

impl GameType {
    const fn of<G: Summarised>() -> Self {
        Self {
            name: G::NAME,
            title: G::TITLE,
            rating: G::RATING,
            has_spoilers: G::HAS_SPOILERS,
            has_seasons: G::HAS_SEASONS,
            is_analysed: G::IS_ANALYSED,
            japanese: G::JAPANESE,
            replay: replay_as::<G>,
            restore: restore_as::<G>,
        }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        GAMES.iter().find(|game| game.name == name)
    }
}

/// Replays a log of any game, which may be gzipped.
pub fn replay(file: &[u8], pins: &Pins) -> Draft {
    let text = match unpack(file) {
        Ok(text) => text,
        Err(why) => return Draft::unreadable(why),
    };
    match version_of(&text).and_then(|(name, _)| GameType::named(&name)) {
        Some(game) => (game.replay)(&text, pins),
        None => Draft::of_no_game(Verifier::<UnknownGame>::new(&text).finish(pins)),
    }
}

fn replay_as<G: Summarised>(text: &[u8], pins: &Pins) -> Draft {
    let (mut verifier, mut stills) = (Verifier::<G>::new(text), Vec::new());
    while verifier.step() {
        stills.extend(verifier.game().and_then(G::still));
    }
    Draft::of(verifier.finish(pins), stills)
}

fn restore_as<G: Summarised>(record: &Record) -> Checked {
    let succession = record.facts.succession.as_deref();
    let succession = succession.and_then(|json| serde_json::from_str::<G::Succession>(json).ok());
    Checked::restored(record.verdict(Some(G::NAME)), record.facts.trace.clone(), succession)
}

pub(crate) fn type_of(record: &Record) -> Option<&'static GameType> {
    GameType::named(record.facts.game.as_deref()?)
}

/// The record's log, ready to be checked against others.
pub(crate) fn restore(record: &Record) -> Checked {
    match type_of(record) {
        Some(game) => (game.restore)(record),
        None => Checked::restored(record.verdict(None), record.facts.trace.clone(), None::<()>),
    }
}

/// The Japanese of every sentence that a page's data can hold, as JSON objects by code.
pub fn japanese() -> impl Iterator<Item = &'static str> {
    let shared = [gyoji_core::JAPANESE, gyoji_research::JAPANESE, include_str!("../../ja.json")];
    shared.into_iter().chain(GAMES.iter().map(|game| game.japanese))
}
