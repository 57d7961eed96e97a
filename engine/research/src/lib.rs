//! Tables and ratings from verified logs. `docs/research.md` describes both.
//!
//! The command and the page call the same code, so they give the same bytes.

mod identity;
mod interval;
pub mod landwars;
mod ratings;
mod repeats;
mod replayed;
pub mod scenario;
mod selection;
pub mod skirmish;
mod tables;

pub use identity::{Identity, labels};
pub use interval::wilson_interval;
pub use ratings::{
    Contest, PLAYERS_MAX, Participant, Rating, Ratings, TooManyPlayers, duels, teams,
};
pub use repeats::{GameId, Repeat, repeats};
pub use replayed::{Replayed, engine_for};
pub use selection::{LeftOut, Log, Reason, Unfit, judge};
pub use tables::{Export, Table};
