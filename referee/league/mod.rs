//! An experiment: many games between the same players, each from a fresh start.

mod conditions;
mod progress;
mod queue;
mod runner;

pub use runner::League;
