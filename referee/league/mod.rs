//! An experiment: many games between the same players, each from a fresh start.

mod abort_watch;
mod conditions;
mod folder;
mod own_games;
mod plan;
mod progress;
mod queue;
mod runner;

pub use plan::GAMES_MAX;
pub use runner::{League, Order};
