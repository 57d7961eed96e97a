use std::{
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use clap::{ArgMatches, Args};
use serde_json::json;

use crate::{
    games::{self, Verb},
    json_output::json_line,
    players::Entrant,
};

/// Print all that a game would start from, as JSON. It is for the Python package of this release
#[derive(Args)]
#[command(hide = true)]
pub struct Start {
    game: OsString,
    #[arg(long, value_name = "FILE")]
    roster: PathBuf,
}

impl Start {
    pub fn run(self, options: &ArgMatches) -> Result<()> {
        let variant = games::choose(Verb::Start, &self.game, options)?;
        let info = variant.rules().info();
        ensure!(
            !variant.rules().is_real_time(),
            "{} is played in real time, and cannot be stepped",
            info.title
        );
        let roster = variant.roster(Some(&self.roster), &[])?;
        let seat = |seat: &Entrant| {
            let (notes, bot) = (seat.public_notes(), seat.player.bot());
            json!({ "name": seat.name, "kind": seat.kind, "notes": notes, "bot": bot, "instructions": seat.instructions })
        };
        let start = json!({
            "game": info.name,
            "start": variant.practice(&roster)?.start,
            "briefing": roster.briefing,
            "seats": Vec::from_iter(roster.seats.iter().map(seat)),
            "bots": variant.places().bots,
        });
        Ok(writeln!(io::stdout(), "{}", json_line(&start)?)?)
    }
}
