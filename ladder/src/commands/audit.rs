use std::{collections::BTreeMap, fs, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};
use clap::Args;
use gyoji::say;
use gyoji_core::{Digest, Signer, count};
use reqwest::Url;
use serde::Deserialize;

use super::print;
use crate::{
    client::{self, Server},
    games::Game,
    job::version_in,
    names::HOUSE,
    rating::{self, Standing},
    tickets::{Counted, Inquiry, Rulings, Statements},
};

/// The last bits of a rating depend on the machine's mathematics library.
const TOLERANCE: f64 = 1e-6;

/// Verify a ladder's logs, tickets and seeds, and compute its standings again
///
/// It cannot know of a ticket that was taken back without a trace, who made a nonce, or whose code
/// really played. An author's `tickets` checks the first two.
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 the standings follow from the logs and the tickets hold, 1 they do not, 2 could not run.

Example:
  gyoji-ladder audit https://ladder.example --out logs")]
pub struct Audit {
    /// The ladder's address
    #[arg(value_name = "URL", value_parser = client::address)]
    server: Url,
    /// Keep the logs here, as GAME/NUMBER.jsonl.gz, and fetch only those that it lacks. Evidence of a fault
    /// in the tickets is written here too
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Deserialize)]
struct About {
    games: Vec<String>,
    #[serde(default)]
    scripts: Vec<Game>,
    /// A ladder of an earlier release has none.
    signer: Option<Signer>,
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
    id: u32,
    digest: Digest,
}

/// The logs that have been verified.
#[derive(Default)]
struct Verified {
    rulings: Rulings,
    /// Each one's name under `--out`.
    names: BTreeMap<Digest, String>,
}

impl Audit {
    pub async fn run(self) -> Result<ExitCode> {
        let (server, mut is_sound) = (Server::new(self.server.clone(), None)?, true);
        let (About { games, scripts, signer }, mut verified) =
            (server.get("").await?, Verified::default());
        let mut inquiry = match signer {
            Some(signer) => Some(Inquiry::begin(&server, Statements::new(signer)).await?),
            None => None,
        };
        let mut tallies = Vec::new();
        let known = [&Game::ALL[..], &scripts].concat();
        for name in games {
            let game = Game::among(&known, &name)
                .context("the ladder has a game that this release lacks")?;
            let claimed: Standings = server.get(&format!("/standings/{}", game.name())).await?;
            let faults = match self.recount(&server, game, claimed.counted, &mut verified).await? {
                Ok((found, counted)) => {
                    if let Some(inquiry) = &mut inquiry {
                        let (players, logs) = (&claimed.players, &verified.rulings);
                        tallies.push(
                            check_tickets(inquiry, &server, game, players, counted, logs).await?,
                        );
                    }
                    differences(&claimed.players, found)
                }
                Err(fault) => vec![fault],
            };
            if faults.is_empty() {
                let logs = count(claimed.counted, "verified log");
                print(format!("{}: the standings follow from {logs}.", game.title()))?;
            }
            is_sound &= faults.is_empty();
            faults.iter().try_for_each(|fault| print(format!("{}: {fault}", game.title())))?;
        }
        match &mut inquiry {
            Some(inquiry) => is_sound &= self.report_tickets(inquiry, &verified, tallies).await?,
            None => print("This ladder gives no tickets, so no seed was checked.")?,
        }
        Ok(ExitCode::from(u8::from(!is_sound)))
    }

    /// False if something is wrong with them.
    async fn report_tickets(
        &self,
        inquiry: &mut Inquiry<'_>,
        verified: &Verified,
        tallies: Vec<String>,
    ) -> Result<bool> {
        let findings = inquiry.conclude(&verified.rulings).await?;
        if findings.is_empty() {
            return tallies.into_iter().try_for_each(print).map(|()| true);
        }
        findings.lines().try_for_each(print)?;
        let Some(folder) = &self.out else {
            say("With --out, a file of evidence is written.");
            return Ok(false);
        };
        let evidence = inquiry
            .evidence(&findings, |it| fs::read(folder.join(verified.names.get(&it.log)?)).ok());
        let path = evidence.write_into(folder)?;
        print(format!("Anyone can check this with: gyoji-ladder evidence {}", path.display()))?;
        Ok(false)
    }

    /// The inner error is a fault of the ladder's.
    async fn recount(
        &self,
        server: &Server,
        game: Game,
        total: u64,
        verified: &mut Verified,
    ) -> Result<Result<(BTreeMap<String, Standing>, Counted), String>> {
        let (mut standings, mut seen, mut done) = (BTreeMap::new(), BTreeMap::new(), 0);
        let mut counted = Counted::new();
        while done < total {
            say(format!("{}: verifying from match {} of {total}", game.title(), done + 1));
            let matches = counted_after(server, game, done).await?;
            if matches.is_empty() {
                return Ok(Err(format!(
                    "{total} matches are counted, but only {done} are listed."
                )));
            }
            for Listed { id, digest } in matches.into_iter().take((total - done) as usize) {
                done += 1;
                let name = format!("{}/{done:08}.jsonl.gz", game.name());
                let log = self.log(server, id, &name).await?;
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
                if counted.insert(id, digest).is_some() {
                    return Ok(Err(format!("match {id} is counted twice.")));
                }
                let seats =
                    Vec::from_iter(ruling.seats.iter().map(|it| version_in(&it.name).to_owned()));
                rating::count(&mut standings, game.rules().rating(), &seats, &ruling.places());
                verified.rulings.insert(digest, ruling);
                verified.names.insert(digest, name);
            }
        }
        Ok(Ok((standings, counted)))
    }

    async fn log(&self, server: &Server, id: u32, name: &str) -> Result<Vec<u8>> {
        let path = self.out.as_ref().map(|folder| folder.join(name));
        if let Some(kept) = path.as_ref().and_then(|path| fs::read(path).ok()) {
            return Ok(kept);
        }
        let log = server.fetch(&format!("/matches/{id}/log")).await?;
        path.iter().try_for_each(|path| gyoji::write_file(path, &log, false))?;
        Ok(log)
    }
}

async fn counted_after(server: &Server, game: Game, after: u64) -> Result<Vec<Listed>> {
    let path = format!("/matches?game={}&after={after}", game.name());
    Ok(server.get::<Listing>(&path).await?.matches)
}

/// Holds each upload's tickets to the matches that `counted`. Gives what to say if no fault is found.
async fn check_tickets(
    inquiry: &mut Inquiry<'_>,
    server: &Server,
    game: Game,
    players: &[AuditedPlayer],
    mut counted: Counted,
    logs: &Rulings,
) -> Result<String> {
    let mut played = BTreeMap::from_iter(players.iter().map(|it| (&*it.name, Counted::new())));
    for (&id, &digest) in &counted {
        for seat in &logs[&digest].seats {
            played.entry(version_in(&seat.name)).or_default().insert(id, digest);
        }
    }
    played.retain(|version, _| version.split('/').next() != Some(HOUSE));
    let mut listed = Vec::new();
    for version in played.keys() {
        listed.push(inquiry.list(version).await?);
    }
    let tickets = BTreeMap::from_iter(listed.iter().flatten().map(|it| (it.ticket.match_id, it)));
    let ticketed = counted.keys().filter(|id| tickets.contains_key(id)).count();
    let earlier = counted.len() - ticketed;
    // The ladder has played on, and the tickets may show that.
    let now: Standings = server.get(&format!("/standings/{}", game.name())).await?;
    while (counted.len() as u64) < now.counted {
        let length = counted.len();
        let later = counted_after(server, game, length as u64).await?;
        counted.extend(later.iter().map(|it| (it.id, it.digest)));
        if counted.len() == length {
            break;
        }
    }
    for ((version, before), rows) in played.iter().zip(&listed) {
        inquiry.compare(version, rows, [before, &counted]).await?;
    }
    let cancelled = tickets.values().filter(|it| it.ending.is_some() && it.outcome().is_none());
    let open = tickets.values().filter(|it| it.ending.is_none()).count();
    let (seeds, cancelled) =
        (count(ticketed as u64, "seed"), count(cancelled.count() as u64, "ticket"));
    let follow =
        if ticketed == 1 { "follows from its ticket" } else { "follow from their tickets" };
    let mut tally =
        format!("{}: {seeds} {follow}; {cancelled} cancelled, {open} open.", game.title());
    if earlier > 0 {
        tally += &format!(" Matches with no ticket, whose seeds are not checked: {earlier}.");
    }
    Ok(tally)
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
