use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::runner::Season;
use crate::{commands::block_on, players::PassEnv};

/// Run a season of Land Wars, or carry it on from wherever it stopped
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 all its games are played, 2 could not run, 3 paused.

Example:
  gyoji season spring.toml    # writes spring/game-0001.jsonl, and so on")]
pub struct Command {
    /// A TOML file with the seats, the candidates and the terms
    file: PathBuf,
    /// Exit, rather than wait, when the next game is not yet due, or fewer than two candidates pass their check
    #[arg(long)]
    no_wait: bool,
    /// If a game's log was removed, go on under a second plan, which readers are shown
    #[arg(long)]
    new_plan: bool,
    #[command(flatten)]
    pass_env: PassEnv,
}

impl Command {
    pub fn run(self) -> Result<()> {
        block_on(async {
            Season::open(&self.file, &self.pass_env, self.new_plan).await?.run(!self.no_wait).await
        })
    }
}
