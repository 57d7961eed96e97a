//! The ratings of one game's players, by whichever method that game has.

use gyoji_core::{Kind, Sentence};
use gyoji_research::{RatingMethod, Reason};
use serde::{Deserialize, Serialize};

use super::Few;
use crate::ScriptLabel;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct League {
    /// The game's name, if it has one.
    pub game: Option<String>,
    pub script: Option<ScriptLabel>,
    pub method: RatingMethod,
    pub has_spoilers: bool,
    pub has_too_many_players: bool,
    /// How many games count, and how many of them inherited a board, or were friendly matches.
    pub games: u32,
    pub inherited: u32,
    pub friendly: u32,
    /// These three are set for a script, as [its ratings](gyoji_research::scores::Ratings) have them.
    pub comparisons: u32,
    pub deals: u32,
    pub repeats: u32,
    pub pools: Vec<Pool>,
    pub pairs: Few<Pair>,
    pub left_out: Few<LeftOut>,
}

/// Players whom some chain of games joins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    /// Set if there are others from which it must be told.
    pub number: Option<u32>,
    /// The view, or the digest of the scenario, under which its games were played.
    pub conditions: Option<String>,
    /// These three are set for games at a table.
    pub title: Option<String>,
    pub games: u32,
    pub sides: Vec<Side>,
    /// From the strongest.
    pub players: Vec<Rating>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub name: String,
    pub roles: Vec<String>,
    pub wins: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    pub name: String,
    /// Its name, with what tells it from others of that name.
    pub label: String,
    /// Unlike the label, this does not depend on who else has played.
    #[serde(skip)]
    pub(crate) identity: String,
    pub answered_by: Option<String>,
    pub kind: Kind,
    pub rating: i32,
    pub interval: [i32; 2],
    pub record: Wins,
    pub fallbacks: u32,
    /// Whether it had more than one seat in some game. Its record counts each.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_several_seats: bool,
    /// Set for a script.
    pub score: Option<Score>,
    /// Set if the shelf is one season.
    pub eliminations: Option<u32>,
    /// The estimate and its standard deviation, in tenths.
    pub trueskill: Option<[i32; 2]>,
    /// The rest are set for games at a table.
    pub is_clearly_behind: bool,
    pub sat_in_every_game: bool,
    pub sides: Vec<SideRating>,
    pub roles: Vec<Wins>,
}

/// For one game, in figures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub mean: String,
    pub interval: Option<[String; 2]>,
    /// Whether the game has one seat. The player then has no rating, and its figures for one are 0.
    pub is_alone: bool,
}

impl Rating {
    pub fn is_rated(&self) -> bool {
        !self.score.as_ref().is_some_and(|score| score.is_alone)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideRating {
    pub rating: Option<(i32, [i32; 2])>,
    pub record: Wins,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wins {
    pub games: u32,
    pub wins: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    pub labels: [String; 2],
    pub wins: [u32; 2],
    pub draws: u32,
    /// The 95% interval of the first player's share of the points, in per cent.
    pub share: [u32; 2],
    pub is_decided: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    pub file: String,
    pub why: Reason,
    /// Why it is not verified.
    pub problem: Option<Sentence>,
    /// The file of which it is a copy, or with which it conflicts.
    pub other: Option<String>,
    /// A player that never answered, or that changed.
    pub player: Option<String>,
}

impl From<gyoji_research::LeftOut> for LeftOut {
    fn from(log: gyoji_research::LeftOut) -> Self {
        let gyoji_research::LeftOut { file, why, problem_data, other, player, .. } = log;
        let problem = problem_data.map(|problem| Sentence(problem.to_sentence()));
        Self { file, why, problem, other, player }
    }
}
