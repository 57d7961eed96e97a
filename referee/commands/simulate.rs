use std::{
    ffi::OsString,
    io::{self, Write},
};

use anyhow::{Result, ensure};
use clap::{ArgMatches, Args};

use crate::{
    games::{self, Verb},
    players::Spec,
    secrets,
};

/// Play many games between built-in bots, with no logs, and print statistics
///
/// They give the wins by player and by seat, and by whatever else a game has, such as roles or races.
#[derive(Args)]
#[command(after_help = "Examples:")]
pub struct Simulate {
    #[arg(help = games::choices())]
    game: OsString,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The players: bot:NAME. Built-in bots take the seats that are left
    #[arg(long = "seat", value_name = "SPEC", num_args = 1..)]
    seats: Vec<Spec>,
    /// The same text gives the same games
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// Print the statistics as JSON
    #[arg(long)]
    json: bool,
}

impl Simulate {
    pub fn run(self, options: &ArgMatches) -> Result<()> {
        let variant = games::choose(Verb::Simulate, &self.game, options)?;
        let roster = variant.roster(None, &self.seats)?;
        ensure!(
            roster.seats.iter().all(|seat| seat.player.bot().is_some()),
            "only built-in bots can be simulated"
        );
        let found = variant.simulate(&roster, self.games, &secrets::seed(self.seed.as_deref())?)?;
        let text = if self.json { found.json + "\n" } else { found.text };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}
