//! Writes the tables of any number of games, with one game's rows in memory for each thread.

mod output;
mod parquet;
mod spool;
mod stash;

pub use output::{Format, Output, WholeTable};
pub use stash::{Stash, Stashed};
