//! What a delivered log shows: who won, who answered, and whether it is the match that was set.

use anyhow::{Context, Result, bail, ensure};
use gyoji_core::{Digest, Pins, Seed, Signer, Status};
use gyoji_games::Replayed;
use gyoji_research::SeatResult;

use crate::{games::Game, job::Job};

/// What a verified log shows.
pub struct Ruling {
    pub game: Game,
    pub digest: Digest,
    pub signer: Option<Signer>,
    pub summary: String,
    pub seed: Seed,
    /// Its name, in a game that has a choice of maps.
    pub map: Option<String>,
    pub seats: Vec<RuledSeat>,
}

pub struct RuledSeat {
    pub name: String,
    /// From 1. Seats that share a result share a place.
    pub place: u32,
    pub asked: u32,
    pub missed: u32,
    /// It was asked, and never gave any answer, usable or not.
    pub is_silent: bool,
}

impl Game {
    /// Fails unless the log is a verified one of this game. A bot that stops answering simply loses,
    /// so a game counts even if it would not qualify in a season.
    pub fn rule_on(self, log: &[u8]) -> Result<Ruling> {
        Ruling::of(self, &*gyoji::registry().verify(log, &Pins::default()))
    }
}

impl Job {
    /// As [`Game::rule_on`], but a sound log of some other match does not count for this one.
    pub fn rule_on(&self, log: &[u8]) -> Result<Ruling> {
        let replay = gyoji::registry().verify(log, &Pins::default());
        let ruling = Ruling::of(self.game, &*replay)?;
        let as_set = self.hosted(tempfile::tempdir()?.path(), |_| "bot".into())?;
        match as_set.difference(&*replay)? {
            Some(difference) => bail!("the log has {difference}"),
            None => Ok(ruling),
        }
    }
}

impl Ruling {
    fn of(game: Game, replay: &dyn Replayed) -> Result<Self> {
        let verdict = replay.verdict();
        let (Status::Verified, Some(digest)) = (verdict.status, verdict.digest) else {
            let why = verdict.problem.as_ref().map_or("it has no end", |problem| &problem.message);
            bail!("the log is {}: {why}", verdict.status.name());
        };
        ensure!(verdict.game == Some(game.rules().info().name), "the log is of another game");
        let results = replay.seat_results().context("the log has no result")?;
        let seats = verdict.seats.iter().zip(results).map(|(player, result)| {
            let SeatResult { place, asked, missed, unanswered } = result;
            let is_silent = asked > 0 && unanswered == asked;
            RuledSeat { name: player.name.clone(), place, asked, missed, is_silent }
        });
        let summary = verdict.summary.clone().unwrap_or_default();
        let (seed, setup) = replay.seed_and_setup().context("the log has no seed")?;
        ensure!(
            game.script().is_none_or(|script| script.setup == Digest::of(setup.as_bytes())),
            "the log is of another script, or has other options"
        );
        let map = game.map_in(&setup);
        Ok(Self {
            game,
            digest,
            signer: verdict.signer,
            summary,
            seed,
            map,
            seats: seats.collect(),
        })
    }

    pub fn places(&self) -> Vec<u32> {
        self.seats.iter().map(|seat| seat.place).collect()
    }
}
