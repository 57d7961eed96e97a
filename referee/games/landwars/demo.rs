use anyhow::Result;
use clap::Args;
use gyoji_core::Extras;
use gyoji_landwars::bots::{self, Bot};

use crate::{
    commands::play::print_verdict,
    logs,
    say::say,
    secrets,
    site::{Address, SiteOptions, Source, Surveyor},
};

const LOG_NAME: &str = "demo.jsonl";

/// Play a fresh game between built-in bots, verify it, and show it in the browser
#[derive(Args)]
#[command(after_help = "Example:\n  gyoji demo --port 8000 --no-open")]
pub struct Demo {
    #[command(flatten)]
    address: Address,
    /// Print the address, but do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl Demo {
    pub fn run(self) -> Result<()> {
        let server = self.address.bind()?;
        let seed = secrets::seed(None)?;
        let mut seats = Bot::PATTERNS;
        seed.derive("seating").key(0).stream(0).shuffle(&mut seats.0);
        let game = bots::record(seats, seed, Some(secrets::signing_key()?), Extras::default());

        let folder = tempfile::Builder::new().prefix("gyoji-").tempdir()?;
        let path = folder.path().join(LOG_NAME);
        logs::write(&path, game.log(), false)?;
        print_verdict(&path, logs::check_verified(game.log())?.verdict(), false)?;

        let page = format!("{}?log=logs/{LOG_NAME}&digest={}", server.url(), game.digest());
        println!("\nWatch it at {page}");
        if !self.no_open && open::that_detached(&page).is_err() {
            say("No browser could be opened: open that address yourself.");
        }
        server.run(Surveyor::new(Source::new(folder.path(), SiteOptions::default())?)?)
    }
}
