//! One game: as a link, in a list, at the head of a page, and on a page of its own.

use gyoji_core::{Pins, Sentence, Status};
use serde::{Deserialize, Serialize};

use super::Fault;
use crate::{Moment, Phrase, Quote, Scene, ScriptLabel, Seat, Standings, Time};

/// What a game is called, and all that its replay needs. Addresses are as `games.json` has them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub title: String,
    /// Set if it is better called by this than by its title, which is only a file's name.
    pub number: Option<u32>,
    pub page: Option<String>,
    pub log: String,
    pub plan: Option<String>,
    /// The log of the game before it.
    pub previous: Option<String>,
    /// The site's signer and plan and, once the game is over, its digest.
    pub pins: Pins,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remark {
    Copy,
    Fork,
    /// It has a winner, but ratings leave it out.
    NotCounted,
    Aborted,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub link: Link,
    pub note: Option<String>,
    /// `None` while its log is held back.
    pub status: Option<Status>,
    pub remark: Option<Remark>,
    pub started: Option<Time>,
    /// When its last turn closed.
    pub updated: Option<Time>,
    pub seats: Vec<Seat>,
    /// That of its scenario.
    pub title: Option<String>,
    pub script: Option<ScriptLabel>,
    pub has_spoilers: bool,
    /// Only a sound log has these two, and one with spoilers has no result.
    pub result: Option<Phrase>,
    pub thumbnail: Scene,
    /// Why it is not sound, or was aborted, in words that give no secret away.
    pub problem: Option<Sentence>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feature {
    pub card: Card,
    pub headline: Option<Phrase>,
    pub scene: Scene,
    pub talk: Vec<Quote>,
    /// A game with spoilers has the rest only on its own page, which must fold them away.
    pub ending: Option<Phrase>,
    pub standings: Standings,
    pub winners: Vec<usize>,
    pub eliminated: Option<usize>,
    pub moments: Vec<Moment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GamePage {
    pub card: Card,
    /// Only a sound log has one.
    pub feature: Option<Feature>,
    pub faults: Vec<Fault>,
    pub earlier: Option<Link>,
    pub later: Option<Link>,
    /// The page of the archive that lists it.
    pub archive: Option<usize>,
}
