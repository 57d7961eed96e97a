use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::site::{Address, SiteOptions, Source, Surveyor};

/// Serve the site for a folder of logs, following the games in progress
#[derive(Args)]
#[command(after_help = "Example:\n  gyoji serve games/ --port 8000")]
pub struct Serve {
    /// Only its logs (*.jsonl, *.jsonl.gz), plans (plan.json) and seals (*.seals.json) are served
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    address: Address,
    #[command(flatten)]
    options: SiteOptions,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        ensure!(self.folder.is_dir(), "{} is not a folder", self.folder.display());
        let surveyor = Surveyor::new(Source::new(&self.folder, self.options)?)?;
        let server = self.address.bind()?;
        println!("Serving {} at {}", self.folder.display(), server.url());
        server.run(surveyor.with_cache(None))
    }
}
