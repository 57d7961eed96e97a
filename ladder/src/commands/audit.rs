use std::{collections::BTreeMap, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Args;
use gyoji::say;
use gyoji_core::{Digest, count};
use reqwest::Url;
use serde::Deserialize;

use super::print;
use crate::{
    client::{self, Server},
    games::Game,
    job::version_in,
    rating::{self, Standing},
};

/// The last bits of a rating depend on the machine's mathematics library.
const TOLERANCE: f64 = 1e-6;

/// Fetch and verify a ladder's logs, and compute its standings again from them
///
/// It cannot know of a match that the ladder does not list, or whose code really played.
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 the standings follow from the logs, 1 they do not, 2 could not run.

Example:
  gyoji-ladder audit https://ladder.example --out logs")]
pub struct Audit {
    /// The ladder's address
    #[arg(value_name = "URL", value_parser = client::address)]
    server: Url,
    /// Keep the logs here, as GAME/NUMBER.jsonl.gz, and fetch only those that it lacks
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Deserialize)]
struct About {
    games: Vec<Game>,
}

#[derive(Deserialize)]
struct Standings {
    counted: u64,
    players: Vec<AuditedPlayer>,
}

#[derive(Deserialize)]
struct AuditedPlayer {
    name: String,
    rating: f64,
    #[serde(flatten)]
    standing: Standing,
}

#[derive(Deserialize)]
struct Listing {
    matches: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    id: i64,
    digest: Digest,
}

impl Audit {
    pub async fn run(self) -> Result<ExitCode> {
        let (server, mut is_sound) = (Server::new(self.server.clone(), None)?, true);
        for game in server.get::<About>("").await?.games {
            let claimed: Standings = server.get(&format!("/standings/{}", game.name())).await?;
            let faults = match self.recount(&server, game, claimed.counted).await? {
                Ok(found) => differences(&claimed.players, found),
                Err(fault) => vec![fault],
            };
            if faults.is_empty() {
                let logs = count(claimed.counted, "verified log");
                print(format!("{}: the standings follow from {logs}.", game.title()))?;
            }
            is_sound &= faults.is_empty();
            faults.iter().try_for_each(|fault| print(format!("{}: {fault}", game.title())))?;
        }
        Ok(ExitCode::from(u8::from(!is_sound)))
    }

    /// The inner error is a fault of the ladder's.
    async fn recount(
        &self,
        server: &Server,
        game: Game,
        total: u64,
    ) -> Result<Result<BTreeMap<String, Standing>, String>> {
        let (mut standings, mut seen, mut done) = (BTreeMap::new(), BTreeMap::new(), 0);
        while done < total {
            say(format!("{}: verifying from match {} of {total}", game.title(), done + 1));
            let Listing { matches } =
                server.get(&format!("/matches?game={}&after={done}", game.name())).await?;
            if matches.is_empty() {
                return Ok(Err(format!(
                    "{total} matches are counted, but only {done} are listed."
                )));
            }
            for Listed { id, digest } in matches.into_iter().take((total - done) as usize) {
                done += 1;
                let log =
                    self.log(server, id, format!("{}/{done:08}.jsonl.gz", game.name())).await?;
                let ruling = match game.rule_on(&log) {
                    Ok(ruling) if ruling.digest == digest && ruling.seats.len() == game.seats() => {
                        ruling
                    }
                    Ok(_) => {
                        return Ok(Err(format!(
                            "the log of match {id} is not the one that is listed."
                        )));
                    }
                    Err(fault) => return Ok(Err(format!("in match {id}, {fault}."))),
                };
                if let Some(earlier) = seen.insert(digest, id) {
                    return Ok(Err(format!("matches {earlier} and {id} count the same log.")));
                }
                let seats =
                    Vec::from_iter(ruling.seats.iter().map(|it| version_in(&it.name).to_owned()));
                rating::count(&mut standings, game.rules().rating(), &seats, &ruling.places());
            }
        }
        Ok(Ok(standings))
    }

    async fn log(&self, server: &Server, id: i64, name: String) -> Result<Vec<u8>> {
        let path = self.out.as_ref().map(|folder| folder.join(name));
        if let Some(kept) = path.as_ref().and_then(|path| std::fs::read(path).ok()) {
            return Ok(kept);
        }
        let log = server.fetch(&format!("/matches/{id}/log")).await?;
        path.iter().try_for_each(|path| gyoji::write_file(path, &log, false))?;
        Ok(log)
    }
}

fn differences(claimed: &[AuditedPlayer], mut found: BTreeMap<String, Standing>) -> Vec<String> {
    let words = |rating: f64, it: &Standing| {
        let Standing { mu, sigma, games, wins, draws } = it;
        format!("{rating:.3} (μ {mu:.3}, σ {sigma:.3}; won {wins} and drew {draws} of {games})")
    };
    let mut faults = Vec::new();
    for AuditedPlayer { name, rating, standing } in claimed {
        let own = found.remove(name).unwrap_or_default();
        let gaps = [standing.mu - own.mu, standing.sigma - own.sigma, rating - own.rating()];
        let is_near = gaps.iter().all(|gap| gap.abs() < TOLERANCE);
        if !is_near || own != (Standing { mu: own.mu, sigma: own.sigma, ..*standing }) {
            let (shown, due) = (words(*rating, standing), words(own.rating(), &own));
            faults.push(format!("{name} is shown with {shown}, but the logs give {due}."));
        }
    }
    faults.extend(
        found.keys().map(|name| format!("{name} has played, but is not in the standings.")),
    );
    faults
}
