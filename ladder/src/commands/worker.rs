use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result, bail};
use clap::Args;
use gyoji::say;
use reqwest::Url;
use reqwest::{Method, StatusCode};
use tracing_subscriber::filter::LevelFilter;

use crate::{
    client::{self, Server},
    play::Machine,
    sandbox::Runtimes,
    temporal::{Queue, Referee},
};

/// Play a ladder's matches on this machine, as Temporal hands them out
#[derive(Args)]
#[command(after_help = "\
Example:
  GYOJI_LADDER_TOKEN=… gyoji-ladder worker --server https://ladder.example --temporal temporal.internal:7233 --data worker")]
pub struct Worker {
    /// The ladder's address
    #[arg(long, value_name = "URL", env = "GYOJI_LADDER", value_parser = client::address)]
    server: Url,
    /// From `gyoji-ladder token --worker`
    #[arg(long, value_name = "TOKEN", env = "GYOJI_LADDER_TOKEN", hide_env_values = true)]
    token: String,
    /// The Temporal service that the server uses
    #[arg(long, value_name = "HOST:PORT")]
    temporal: String,
    /// The folder of this worker's signing key. It is made if need be
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// How many matches to play at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    workers: Option<u16>,
    #[command(flatten)]
    runtimes: Runtimes,
}

impl Worker {
    pub async fn run(self) -> Result<()> {
        gyoji::check_clock()?;
        // Temporal's library reports a lost connection in this way alone.
        tracing_subscriber::fmt()
            .with_max_level(LevelFilter::WARN)
            .with_writer(std::io::stderr)
            .init();
        std::fs::create_dir_all(&self.data)
            .with_context(|| format!("cannot make {}", self.data.display()))?;
        self.runtimes.check_hides(&self.data)?;
        self.runtimes.probe().await.context("this machine cannot run uploads")?;
        let server = Server::new(self.server, Some(self.token))?;
        let queue =
            Queue::connect(&self.temporal, &server.get::<String>("/worker/ladder").await?).await?;
        let slots = self.workers.unwrap_or_else(super::cores);
        say(format!("Playing for {}, {slots} at a time", server.address));
        let machine = Machine { runtimes: self.runtimes, keys: self.data.canonicalize()? };
        tokio::select! {
            () = until_revoked(server.clone()) => bail!("this worker's token has been revoked"),
            worked = queue.work(Referee { server, machine }, slots.into()) => worked,
        }
    }
}

/// A worker that went on would take matches from the others, and fail them all.
async fn until_revoked(server: Server) {
    let ask = || server.request(Method::GET, "/worker/ladder").send();
    while !ask().await.is_ok_and(|answer| answer.status() == StatusCode::UNAUTHORIZED) {
        tokio::time::sleep(Duration::from_secs(5)).await;
    }
}
