//! What the page asks of the worker, and what it is told. Both go as JSON.

use std::collections::BTreeMap;

use gyoji_core::{Digest, Kind, Seed, Sentence};
use gyoji_script::{Data, RANDOM_BOT, Script, Setup};
use gyoji_web_pictures::Drawn;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// These two are answered by an [`Offer`].
    Inspect {
        source: String,
    },
    InspectLog,
    /// The others are answered by a [`Position`].
    Begin(Terms),
    Resume {
        saved: String,
    },
    Move(Data),
    /// Plays a turn on which the person is not asked or, in a hurry, many.
    Advance {
        hurries: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Offer(Box<Offer>),
    Position(Box<Position>),
    /// Nothing has changed.
    Refused(Sentence),
    /// The saved game, or the log, cannot be read.
    Unreadable,
}

/// A game that can be begun.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub source: String,
    pub hash: Digest,
    pub title: String,
    pub rules: String,
    /// The least and the most.
    pub seats: [usize; 2],
    pub usual_seats: usize,
    /// The first is the usual rival, so the one that plays by lot comes last.
    pub bots: Vec<String>,
    /// Each with its value so far. `None` if the script takes any, and has been given none.
    pub options: Option<BTreeMap<String, Data>>,
}

impl Offer {
    pub fn of(script: &Script) -> Self {
        let own = script.bots.iter().filter(|&bot| bot != RANDOM_BOT).cloned();
        let bots = own.chain([RANDOM_BOT.into()]).collect();
        Self {
            source: script.source.clone(),
            hash: script.hash,
            title: script.info.title.clone(),
            rules: script.info.rules.clone(),
            seats: script.info.seats,
            usual_seats: script.info.seats[0],
            bots,
            options: script.info.options.clone(),
        }
    }
}

/// All that is chosen before a game.
#[derive(Clone, Serialize, Deserialize)]
pub struct Terms {
    pub setup: Setup,
    pub seed: Seed,
    /// The person's.
    pub name: String,
    /// By seat, the bot that sits there. The person sits in the one seat that has none.
    pub bots: Vec<Option<String>>,
}

/// The game as the person may see it.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// What opens the game again. The page only stores it.
    pub saved: String,
    pub title: String,
    pub hash: Digest,
    pub rules: String,
    pub players: Vec<(String, Kind)>,
    pub own: usize,
    pub turns: usize,
    pub drawn: Drawn,
    /// The latest moves that the person may know of, each with its seat.
    pub news: Vec<(usize, String)>,
    pub state: State,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum State {
    Asked {
        words: Option<String>,
        moves: Option<Vec<Data>>,
        schema: Option<String>,
    },
    /// Only bots are to move.
    Waiting,
    Over {
        scores: Vec<i64>,
        summary: Option<String>,
        file: String,
        log: String,
    },
    /// `report` has the moves, and what the script printed.
    Failed {
        fault: Sentence,
        report: String,
    },
}
