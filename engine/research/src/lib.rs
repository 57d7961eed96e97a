//! Tables and ratings from verified logs of any game. `docs/tables.md` and `docs/research.md`
//! describe them.
//!
//! The command and the page call the same code, so they give the same bytes.

mod answering;
pub mod chat;
mod cost;
mod coverage;
mod identity;
mod interval;
mod log;
mod ratings;
mod repeats;
mod replies;
mod results;
mod selection;
mod tables;

pub use answering::{AnsweringModels, Rerouting};
pub use cost::Cost;
pub use coverage::{Abort, Amendment, Coverage, Listed, PlanCoverage, PlannedFile, coverage};
pub use identity::{Identity, labels};
pub use interval::wilson_interval;
pub use log::{GameId, Log, Reason, Unfit};
pub use ratings::{
    Contest, GameRatings, PLAYERS_MAX, Participant, Profile, Rating, Ratings, Report,
    TooManyPlayers, compare, duels, scores, teams,
};
pub use repeats::{Repeat, repeats};
pub use replies::{RecordedReply, each_exchange};
pub use results::{Rated, RatingMethod, Results, SeatResult};
pub use selection::{LeftOut, judge, judge_rated};
pub use tables::{
    CommonCells, Export, ExportedGame, FilledIn, Schema, Table, TextFormat, column, listed,
};

/// This crate's words in Japanese, as a JSON object.
pub const JAPANESE: &str = include_str!("../ja.json");
