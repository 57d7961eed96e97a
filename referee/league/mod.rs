//! An experiment: many games between the same players, each from a fresh start.

mod fixture;
mod landwars;
mod ledger;
mod rotation;
mod scenario;
mod seating;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gyoji_core::{Key, Pins, Seed, Status, replay};

use crate::{
    games, logs,
    players::{Entrant, Lobby, Player},
    roster::Roster,
    say::say,
    secrets,
    table::{CharterOf, Money, Paused, Purse, Sitting, SittingOf, Terms},
};
pub use fixture::Fixture;
use fixture::Slot;
pub use landwars::OfLandWars;
pub use ledger::Ledger;
pub use scenario::OfScenario;

/// A player that has gone away spoils every game, while the others are still paid for.
const UNQUALIFIED_IN_A_ROW_MAX: u32 = 3;

pub const NOTHING_TO_PLAY: &str = "No game was played now: these are the results of earlier runs. For new ones, name another folder";

pub struct League<F> {
    fixture: F,
    folder: PathBuf,
    roster: Roster,
    terms: Terms,
    seed: Option<String>,
    ledger: Ledger,
    lobby: Lobby,
    /// Admitted when the first game needs them.
    players: Vec<Player>,
}

/// What the league needs to know of a game that is over.
struct Finished {
    summary: String,
    qualified: bool,
    cost: Money,
}

impl<F: Fixture> League<F> {
    pub fn open(
        fixture: F,
        folder: &Path,
        mut roster: Roster,
        terms: Terms,
        seed: Option<String>,
    ) -> Result<Self> {
        Purse::new(terms.spending_cap, Money::default(), roster.everyone())?;
        let secret = secrets::seed(seed.as_deref())?.derive("rotation");
        let ledger = Ledger::open(folder, &mut roster, fixture.board(), secret)?;
        let lobby = Lobby::new(roster.venue(folder.canonicalize()?.display().to_string()));
        Ok(Self {
            fixture,
            folder: folder.into(),
            roster,
            terms,
            seed,
            ledger,
            lobby,
            players: Vec::new(),
        })
    }

    pub fn log(&self, game: u32) -> PathBuf {
        self.folder.join(format!("game-{game:04}.jsonl"))
    }

    /// Plays those of the first `games` games that are not over.
    pub async fn run(&mut self, games: u32) -> Result<()> {
        let players = self.roster.everyone().count() as u32;
        if !games.is_multiple_of(players) {
            say(format!(
                "{} are shared out evenly only in a multiple of {players} games",
                F::ROTATED
            ));
        }
        let (mut spent, mut waiting) = (self.ledger.spent, Vec::new());
        for game in 1..=games {
            let log = self.log(game);
            if log.exists() && !Sitting::journal_of(&log).exists() {
                spent = spent + self.finished(game)?.cost;
            } else {
                waiting.push(game);
            }
        }
        if waiting.is_empty() {
            say(NOTHING_TO_PLAY);
        }
        let mut unqualified = 0;
        for game in waiting {
            if unqualified == UNQUALIFIED_IN_A_ROW_MAX {
                bail!(Paused::Because(format!("{unqualified} games in a row did not qualify")));
            }
            self.ledger.check_programs(&self.roster)?;
            let seed = secrets::seed(self.seed.as_deref())?.derive(&format!("game {game}"));
            if self.roster.everyone().all(|entrant| entrant.player.is_bot()) {
                let log = self.fixture.between_bots(&self.seats(game, &seed.key(0)), seed)?;
                logs::write(&self.log(game), &log, false)?;
            } else {
                spent = self.referee(game, games, seed, spent).await?;
            }
            let Finished { summary, qualified, .. } = self.finished(game)?;
            say(format!("{}  {summary}", self.log(game).display()));
            unqualified = if qualified { 0 } else { unqualified + 1 };
        }
        Ok(())
    }

    /// `key` is the game's own, of turn 0.
    fn seats(&self, game: u32, key: &Key) -> Vec<Entrant> {
        let (everyone, secret) =
            (Vec::from_iter(self.roster.everyone()), self.ledger.secret.as_ref());
        let slot = Slot { players: everyone.len(), game: game as usize - 1, secret, key };
        self.fixture.seating(slot).into_iter().map(|player| everyone[player].clone()).collect()
    }

    /// Plays a game from `seed`, or resumes it from its own, and gives all that is spent by its end.
    async fn referee(&mut self, game: u32, games: u32, seed: Seed, spent: Money) -> Result<Money> {
        let log = self.log(game);
        let resumed = Sitting::journal_of(&log).exists().then(|| SittingOf::resume(&log));
        let resumed = resumed.transpose()?;
        let seed = resumed.as_ref().map_or(seed, |sitting| sitting.charter.seed);
        let seats = self.seats(game, &seed.key(0));
        let names = Vec::from_iter(seats.iter().map(|entrant| entrant.name.as_str()));
        say(format!("Game {game} of {games}: {}", names.join(", ")));
        let spent = spent + resumed.as_ref().map(|sitting| sitting.spent).unwrap_or_default();
        let purse = Purse::new(self.terms.spending_cap, spent, self.roster.everyone())?;
        if self.players.is_empty() {
            self.players =
                self.lobby.admit_all(&Vec::from_iter(self.roster.everyone().cloned())).await?;
        }
        let sitting = match resumed {
            Some(sitting) => sitting,
            None => {
                if game == 1 {
                    self.greet(&purse).await?;
                }
                seats.iter().try_for_each(|entrant| purse.allows(entrant))?;
                let charter = CharterOf::new(
                    seed,
                    seats,
                    self.roster.briefing.clone(),
                    self.fixture.lineage(&self.roster.briefing),
                    self.terms,
                    self.lobby.venue.clone(),
                    purse.spent(),
                )?;
                SittingOf::begin(&log, charter)?
            }
        };
        for (seat, seated) in sitting.charter.seats.iter().enumerate() {
            let place = self.players.iter().position(|player| player.entrant.name == seated.name);
            self.players.swap(seat, place.with_context(|| not_ours(&log))?);
        }
        let seated = &mut self.players[..sitting.charter.seats.len()];
        F::play(sitting, seated, self.terms, &purse).await?;
        Ok(purse.spent())
    }

    async fn greet(&mut self, purse: &Purse) -> Result<()> {
        for players in self.players.chunks_mut(self.fixture.seats()) {
            let before = purse.spent();
            let greeted =
                self.fixture.greet(players, &self.roster.briefing, self.terms, purse).await;
            self.ledger.pay(purse.spent() - before)?;
            greeted?;
        }
        Ok(())
    }

    fn finished(&self, game: u32) -> Result<Finished> {
        let log = self.log(game);
        let name = log.display();
        let file = logs::read(&log).map_err(|fault| anyhow!("{name}: {fault}"))?;
        let replay = replay::<F::Game>(&file, &Pins::default());
        let verdict = &replay.verdict;
        ensure!(
            verdict.status != Status::Unsupported
                || !games::check(&file, &Pins::default()).verdict.status.is_sound(),
            "{name} is not this league's game: it is of other rules"
        );
        if let Some(problem) = &verdict.problem {
            let status = verdict.status.name();
            bail!(
                "{name} is {status}: {}. Remove it, and it will be played again",
                problem.message
            );
        }
        let header = replay.header().with_context(|| not_ours(&log))?;
        ensure!(
            self.fixture.admits(&header.setup),
            "{name} is not this league's game: its board differs"
        );
        let (seats, seated) =
            (self.seats(game, &header.key), header.seats.iter().map(|it| &it.name));
        ensure!(seated.eq(seats.iter().map(|entrant| &entrant.name)), not_ours(&log));
        let transcripts = replay.turns.iter().filter_map(|turn| turn.transcript.as_ref());
        let has_models = seats.iter().any(Entrant::is_model);
        ensure!(
            self.terms.spending_cap.is_none()
                || !has_models
                || replay.turns.iter().all(|turn| turn.transcript.is_some()),
            "{name} has lost its private parts, which say what it cost"
        );
        Ok(Finished {
            summary: verdict.summary.clone().unwrap_or_default(),
            qualified: F::qualifies(&replay),
            cost: transcripts.fold(Money::default(), |sum, turn| sum + F::cost(turn)),
        })
    }
}

fn not_ours(log: &Path) -> String {
    format!("{} is not this league's game: its players differ", log.display())
}
