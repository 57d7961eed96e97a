//! A round robin. In each round every pair plays twice on one seed, once from each start.

use std::{
    path::{Path, PathBuf},
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use anyhow::{Result, ensure};
use gyoji_core::{Digest, Seed, canonical};
use gyoji_research::duels::DECISIVE_GAMES;
use gyoji_skirmish::Setup;

use super::{Charter, Conditions, Scroll, charter::Timing, scribe::Played};
use crate::{
    league::{Ledger, NOTHING_TO_PLAY},
    logs,
    players::Spec,
    roster::Roster,
    say::say,
    secrets,
    table::{Money, Purse, Sitting, Terms},
};

pub struct League {
    folder: PathBuf,
    roster: Roster,
    /// One for each map. The rounds take them in turn.
    setups: Vec<Setup>,
    pairs: Vec<[usize; 2]>,
    secret: Seed,
    terms: Terms,
    timing: Timing,
    ledger: Mutex<Ledger>,
}

impl League {
    pub fn open(
        folder: &Path,
        mut roster: Roster,
        conditions: &Conditions,
        terms: Terms,
        timing: Timing,
        seed: Option<&str>,
    ) -> Result<Self> {
        ensure!(
            roster.everyone().all(|entrant| entrant.player != Spec::Remote),
            "a league starts its players itself, so none can be remote"
        );
        Purse::new(terms.spending_cap, Money::default(), roster.everyone())?;
        let setups = conditions.maps()?.into_iter().map(|map| conditions.setup(map, &roster));
        let setups = setups.collect::<Result<Vec<_>>>()?;
        let board = Digest::of(canonical(&setups).as_bytes());
        let ledger = Ledger::open(folder, &mut roster, Some(board), secrets::seed(seed)?)?;
        let players = roster.everyone().count();
        let pairs = (0..players).flat_map(|two| (0..two).map(move |one| [one, two])).collect();
        let secret = ledger.secret.expect("a league with a board has a secret");
        Ok(Self {
            folder: folder.into(),
            roster,
            setups,
            pairs,
            secret,
            terms,
            timing,
            ledger: ledger.into(),
        })
    }

    /// Enough for any pair to be decided.
    pub fn usual_games(&self) -> u32 {
        DECISIVE_GAMES * self.pairs.len() as u32
    }

    pub fn log(&self, game: u32) -> PathBuf {
        self.folder.join(format!("game-{game:04}.jsonl.gz"))
    }

    fn charter(&self, game: u32) -> Result<Charter> {
        let (leg, is_swapped) = ((game as usize - 1) / 2, game.is_multiple_of(2));
        let everyone = Vec::from_iter(self.roster.everyone());
        let mut seats = self.pairs[leg % self.pairs.len()].map(|player| everyone[player].clone());
        seats.rotate_left(is_swapped.into());
        let seed = self.secret.derive(&format!("leg {leg}"));
        let mut setup = self.setups[leg / self.pairs.len() % self.setups.len()].clone();
        Conditions::seat(&mut setup, &seats, &seed);
        Charter::new(seed, seats.into(), &self.roster, setup, self.terms, self.timing)
    }

    /// Plays those of the first `games` that are not over, `jobs` at a time. After a failure, those
    /// under way are finished, and no more are begun.
    pub fn run(&self, games: u32, jobs: usize) -> Result<()> {
        let round = 2 * self.pairs.len() as u32;
        if !games.is_multiple_of(round) {
            say(format!("Each pair has had both starts only after a multiple of {round} games"));
        }
        let (mut spent, mut waiting) =
            (self.ledger.lock().expect("no holder panics").spent, Vec::new());
        for game in 1..=games {
            let log = self.log(game);
            if Sitting::journal_of(&log).exists() {
                spent = spent + Scroll::open(&log)?.spent();
            } else if log.exists() {
                continue;
            }
            waiting.push(game);
        }
        if waiting.is_empty() {
            say(NOTHING_TO_PLAY);
        }
        let purse = Purse::new(self.terms.spending_cap, spent, self.roster.everyone())?;
        let done = Mutex::new(games as usize - waiting.len());
        let (waiting, has_failed) = (Mutex::new(waiting.into_iter()), AtomicBool::new(false));
        let next = || {
            waiting
                .lock()
                .expect("no holder panics")
                .next()
                .filter(|_| !has_failed.load(Ordering::Relaxed))
        };
        let work = || {
            while let Some(game) = next() {
                let summary = self
                    .play(game, &purse)
                    .inspect_err(|_| has_failed.store(true, Ordering::Relaxed))?;
                let mut done = done.lock().expect("no holder panics");
                *done += 1;
                say(format!("{done} of {games}  {}  {summary}", self.log(game).display()));
            }
            Ok(())
        };
        thread::scope(|scope| {
            let workers = Vec::from_iter((0..jobs.min(games as usize)).map(|_| scope.spawn(work)));
            workers
                .into_iter()
                .try_for_each(|worker| worker.join().expect("a worker does not panic"))
        })
    }

    /// Gives the result in words.
    fn play(&self, game: u32, purse: &Purse) -> Result<String> {
        self.ledger.lock().expect("no holder panics").check_programs(&self.roster)?;
        let (path, charter) = (self.log(game), self.charter(game)?);
        let Played { summary, cost, .. } = if charter.is_between_bots() {
            let played = super::between_bots(&charter)?;
            logs::write(&path, &played.log, false)?;
            played
        } else {
            // Each match has its own thread, and a lockstep one needs no other.
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            if Sitting::journal_of(&path).exists() {
                let mut saved = Scroll::open(&path)?;
                ensure!(
                    saved.charter.seed == charter.seed,
                    "{} is not this league's game",
                    path.display()
                );
                (saved.charter.seats, saved.charter.terms, saved.charter.venue) =
                    (charter.seats, charter.terms, charter.venue);
                runtime.block_on(super::resume(saved, purse))?
            } else {
                runtime.block_on(super::begin(&path, &charter, purse, || Ok(())))?
            }
        };
        if cost != Money::default() {
            self.ledger.lock().expect("no holder panics").pay(cost)?;
        }
        Ok(summary)
    }
}
