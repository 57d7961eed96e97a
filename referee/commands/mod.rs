//! One module for each subcommand that serves every game.

pub mod audit;
pub mod check;
pub mod collection;
pub mod compare;
mod estimate;
pub mod export;
pub mod join;
pub mod key;
pub mod league;
mod limits;
pub mod mcp;
pub mod play;
pub mod publish;
pub mod ratings;
pub mod resume;
pub mod serve;
pub mod simulate;
pub mod start;
pub mod verify;

use anyhow::Result;
use clap::Command;

use crate::games::{self, Verb};

/// Gives a subcommand each game's options, and each game's examples after its own.
pub fn with_games(verb: Verb, command: Command) -> Command {
    let (about, long_about) = (command.get_about().cloned(), command.get_long_about().cloned());
    let mut help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for example in games::all().flat_map(|game| game.examples(verb)) {
        help += &format!("\n  gyoji {} {example}", command.get_name());
    }
    let command = games::all().fold(command, |command, game| game.add_options(verb, command));
    // A group of options would otherwise put its own description in place of the command's.
    command
        .about(about.unwrap_or_default())
        .long_about(clap::builder::Resettable::from(long_about))
        .after_help(help)
}

pub fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::runtime::Runtime::new()?.block_on(work)
}
