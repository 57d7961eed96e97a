//! All that played under one name.

use gyoji_core::Kind;
use serde::{Deserialize, Serialize};

use super::{Card, Fault, Few, Link, Plans, Rating, Wins};
use crate::{Quote, ScriptLabel, Time};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerPage {
    pub name: String,
    pub kind: Kind,
    /// These two are those of the whole shelf, since a game that is not there might be this player's.
    pub faults: Few<Fault>,
    pub plans: Plans,
    /// One for each game that it has played, such that some log counts.
    pub careers: Vec<Career>,
    pub spending: Spending,
    /// From the latest, each with the name of whoever it was written to.
    pub words: Vec<(Link, Quote, Option<String>)>,
    /// From the latest, each with its place, if that counts and is no spoiler.
    pub games: Few<(Card, Option<u32>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Career {
    /// The game's name, if it has one.
    pub game: Option<String>,
    pub script: Option<ScriptLabel>,
    pub has_spoilers: bool,
    pub record: Wins,
    /// Set if it has played in a season.
    pub eliminations: Option<u32>,
    /// There are several if different things played under the name, or under different conditions.
    pub trends: Vec<Trend>,
    /// Those that it has met most.
    pub rivals: Vec<Rival>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trend {
    pub now: Rating,
    /// Its place in its pool, from 1, and how many that has.
    pub rank: [usize; 2],
    /// The scenario's title, at a table.
    pub pool: Option<String>,
    /// The last is the rating as it is now.
    pub points: Vec<Point>,
}

/// A rating from only the earliest games of the league.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub games: usize,
    pub date: Option<Time>,
    pub rating: i32,
    pub interval: [i32; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    pub name: String,
    pub games: u32,
    /// In how many the page's player finished ahead of it, and behind it.
    pub ahead: u32,
    pub behind: u32,
}

/// Over the finished games whose logs show it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spending {
    pub priced_games: u32,
    pub micros: u64,
    pub counted_games: u32,
    pub tokens: u64,
}
