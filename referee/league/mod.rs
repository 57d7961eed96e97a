//! An experiment: many games between the same players, each from a fresh start.

mod abort_watch;
mod conditions;
mod estimate;
mod folder;
mod jobs;
mod own_games;
mod plan;
mod progress;
mod queue;
mod runner;

pub use estimate::{Basis, Estimate, Needs};
pub use plan::GAMES_MAX;
pub use progress::roughly;
pub use runner::{League, Order};
