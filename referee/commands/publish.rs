use std::{path::PathBuf, thread, time::Duration};

use anyhow::Result;
use clap::Args;
use gyoji_core::count;

use crate::{
    say::say,
    site::{Edition, SiteOptions, Source, Surveyor, single_file},
};

const WATCH_INTERVAL: Duration = Duration::from_secs(2);

/// Write a static site for a log or a folder of logs, to be copied to any host
///
/// It has a page for each game and each player, and a feed. The roster's [site] table gives its title.
/// It can be run again at any time, even while a game is being played, and redoes only what has changed.
/// A log that a player could gain by reading is held back, and the site says so.
/// The plan and the seals that lie beside the logs are always published.
#[derive(Args)]
#[command(after_help = "Examples:
  gyoji publish spring/ --out site
  gyoji publish spring/ --out site --private --watch
  gyoji publish game.jsonl --out game.html --single-file")]
pub struct Publish {
    path: PathBuf,
    /// The site's folder: a new or empty one, or one that this command wrote. With --single-file, the file
    #[arg(long, value_name = "PLACE")]
    out: PathBuf,
    #[command(flatten)]
    options: SiteOptions,
    /// Keep running, and publish each turn as it is played
    #[arg(long)]
    watch: bool,
    /// Write one HTML file, which replays, verifies and rates the logs from disk, with no network
    #[arg(long, conflicts_with = "watch")]
    single_file: bool,
    /// Replace a published log or plan even with another one, or a single file that exists
    #[arg(long)]
    force: bool,
}

impl Publish {
    pub fn run(self) -> Result<()> {
        let report =
            |logs: u32| println!("Published {} in {}", count(logs, "log"), self.out.display());
        let source = Source::new(&self.path, self.options)?;
        if self.single_file {
            return single_file::write(&source, &self.out, self.force).map(report);
        }
        let mut edition = Edition::new(Surveyor::new(source)?, &self.out, self.force)?;
        report(edition.update()?);
        if !self.watch {
            return Ok(());
        }
        loop {
            thread::sleep(WATCH_INTERVAL);
            if let Err(error) = edition.update() {
                say(format!("The site is not up to date: {error:#}"));
                thread::sleep(10 * WATCH_INTERVAL);
            }
        }
    }
}
