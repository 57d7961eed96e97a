//! Plays a league's games side by side, each on a thread of its own, under one budget.

use std::{
    path::{Path, PathBuf},
    sync::{Condvar, Mutex, MutexGuard, mpsc},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gyoji_core::{Pins, Seed, Verdict};
use gyoji_research::{AnsweringModels, GameId};
use rayon::prelude::*;
use tokio::runtime::Runtime;

use super::{
    conditions::Conditions,
    progress::{FaultsOnly, Progress},
    queue::{Next, Queue},
};
use crate::{
    budget::{Account, Budget},
    logs,
    money::Money,
    play::{Finished, GameContext, GameRun, Ledger, Presenter},
    players::{Entrant, Lobby, Player, Spec, check_prices, dismiss, model},
    registry::registry,
    rerouting,
    roster::Roster,
    say::say,
    schedule::Schedule,
    secrets,
    terms::Terms,
    variant::{Fixture, Variant},
};

/// Enough to turn a day into hours, with few enough requests for a provider's lower rate limits.
const JOBS_WITH_HOSTED_MODELS: usize = 8;
const BETWEEN_PROGRESS_LINES: Duration = Duration::from_secs(30);

pub struct League<'a> {
    variant: &'a dyn Variant,
    schedule: Box<dyn Schedule>,
    folder: PathBuf,
    roster: Roster,
    terms: Terms,
    /// The text that seeds are made from, if they are not to be random.
    seed: Option<&'a str>,
    conditions: Conditions,
    ledger: Ledger,
    budget: Budget,
    lobby: Lobby,
}

/// What the threads of one run share.
struct Shared {
    queue: Mutex<Queue>,
    game_has_ended: Condvar,
    /// The players that are in no game just now. They need not be started or proven again.
    idle: Mutex<Vec<Player>>,
    /// Those of the games that are over.
    models: Mutex<AnsweringModels>,
}

impl<'a> League<'a> {
    pub fn open(
        variant: &'a dyn Variant,
        folder: &Path,
        mut roster: Roster,
        terms: Terms,
        seed: Option<&'a str>,
    ) -> Result<Self> {
        let (rules, schedule) = (variant.rules(), variant.schedule(&roster)?);
        ensure!(
            !rules.is_real_time()
                || roster.everyone().all(|entrant| entrant.player != Spec::Remote),
            "a league in real time starts its players itself, so none can be remote"
        );
        check_prices(terms.spending_cap, roster.everyone())?;
        let (board, secret) = (variant.board(&roster)?, schedule.secret(secrets::seed(seed)?));
        let (ledger, conditions) = Conditions::open(folder, variant, &mut roster, board, secret)?;
        let venue = roster.venue(folder.canonicalize()?.display().to_string());
        Ok(Self {
            variant,
            schedule,
            folder: folder.into(),
            roster,
            terms,
            seed,
            conditions,
            budget: ledger.budget(terms.spending_cap)?,
            ledger,
            lobby: Lobby::new(venue, rules.is_real_time()),
        })
    }

    pub fn log(&self, game: u32) -> PathBuf {
        self.folder.join(logs::numbered(game, self.variant.rules().is_real_time()))
    }

    pub fn is_over(&self, game: u32) -> bool {
        self.log(game).exists() && !logs::journal_of(&self.log(game)).exists()
    }

    /// How many games are played at once: `wanted`, or what suits the players.
    fn jobs(&self, wanted: Option<usize>) -> Result<usize> {
        let has_remote = self.roster.everyone().any(|entrant| entrant.player == Spec::Remote);
        ensure!(
            !has_remote || wanted.is_none_or(|jobs| jobs == 1),
            "a remote player answers one game at a time, so --jobs must be 1"
        );
        // A model on the user's own machine would only be slowed, and miss its deadlines. So might
        // a program in a game of turns, which often wraps one.
        let is_own_machine = |entrant: &Entrant| match &entrant.player {
            Spec::Model { provider, .. } => !model::is_hosted(provider, &entrant.options),
            Spec::Exec(_) => !self.variant.rules().is_real_time(),
            _ => false,
        };
        Ok(wanted.unwrap_or(if has_remote || self.roster.everyone().any(is_own_machine) {
            1
        } else if self.has_models() {
            JOBS_WITH_HOSTED_MODELS
        } else {
            rayon::current_num_threads()
        }))
    }

    /// Plays those of the first `games` games that are not over, `wanted_jobs` at a time.
    pub fn run(&self, games: u32, wanted_jobs: Option<usize>) -> Result<()> {
        self.play_all(games, wanted_jobs).map_err(|error| self.budget.update_pause(error))
    }

    fn play_all(&self, games: u32, wanted_jobs: Option<usize>) -> Result<()> {
        let jobs = self.jobs(wanted_jobs)?;
        let round = self.schedule.round();
        if !games.is_multiple_of(round) {
            say(format!("{} only in a multiple of {round} games", self.schedule.fairness()));
        }
        let (over, waiting): (Vec<_>, Vec<_>) = (1..=games).partition(|&game| self.is_over(game));
        let checks = Vec::from_par_iter(over.par_iter().map(|&game| self.check_finished(game)));
        let (qualified, ids) = checks.into_iter().collect::<Result<(Vec<_>, Vec<_>)>>()?;
        let mut models = AnsweringModels::default();
        ids.iter().flatten().for_each(|id| drop(models.add_game(id)));
        if waiting.is_empty() {
            say(
                "No game was played now: these are the results of earlier runs. For new ones, name another folder",
            );
            return Ok(());
        }
        let runtime = Runtime::new()?;
        let players = runtime.block_on(self.admit_everyone())?;
        let jobs = jobs.min(waiting.len());
        // Each seat of each game may hold a connection, or a program's three pipes.
        rlimit::increase_nofile_limit(1024 + (4 * jobs * players.len()) as u64).ok();
        let progress = Progress::new(games, over.len() as u32, jobs);
        // Unless told otherwise, it pays for many games at once only when one has shown that they count.
        let awaits_qualified_game =
            wanted_jobs.is_none() && !qualified.contains(&true) && self.has_models();
        let cost_max = self.cost_max()?;
        let is_new = |game| !logs::journal_of(&self.log(game)).exists();
        let waiting =
            waiting.into_iter().map(|game| (game, cost_max.filter(|_| is_new(game)))).collect();
        let shared = Shared {
            queue: Queue::new(
                waiting,
                progress,
                awaits_qualified_game,
                self.ledger.spent_on_finished()?,
            )
            .into(),
            game_has_ended: Condvar::new(),
            idle: players.into(),
            models: models.into(),
        };
        thread::scope(|scope| {
            let (working, all_done) = mpsc::channel::<()>();
            for working in vec![working; jobs] {
                scope.spawn(|| {
                    self.work(&runtime, &shared);
                    drop(working);
                });
            }
            while all_done.recv_timeout(BETWEEN_PROGRESS_LINES)
                == Err(mpsc::RecvTimeoutError::Timeout)
            {
                say(lock(&shared.queue).progress.line(self.budget.spent()));
            }
        });
        let players = std::mem::take(&mut *lock(&shared.idle));
        runtime.block_on(dismiss(players));
        lock(&shared.queue).stop.take().map_or(Ok(()), Err)
    }

    fn has_models(&self) -> bool {
        self.roster.everyone().any(Entrant::is_model)
    }

    /// What a game would cost if every seat were asked once on each turn that it can have.
    fn cost_max(&self) -> Result<Option<Money>> {
        let models = self.roster.everyone().filter(|entrant| entrant.is_model());
        let expected = self.budget.expected(&Vec::from_iter(models.map(|it| &*it.name)));
        let practice = self.variant.practice(&self.roster)?;
        let questions = u64::from(practice.turns_max()?) * practice.seats as u64;
        Ok(expected.map(|all| Money(all.0 * questions / self.roster.everyone().count() as u64)))
    }

    /// Finds any player that plainly cannot play, before a game is begun.
    async fn admit_everyone(&self) -> Result<Vec<Player>> {
        let everyone = Vec::from_iter(self.roster.everyone().cloned());
        let mut players = self.lobby.seat(&everyone, Vec::new()).await?;
        if !self.log(1).exists() {
            let mut practice = self.variant.practice(&self.roster)?;
            practice.turn_time = self.terms.turn_time;
            let account = Account { budget: &self.budget, book: Some(&self.ledger) };
            practice.try_models(&mut players, account).await?;
        }
        Ok(players)
    }

    /// Plays games until none is left.
    fn work(&self, runtime: &Runtime, shared: &Shared) {
        let mut queue = lock(&shared.queue);
        loop {
            let (game, is_alone) = match queue.next(&self.budget) {
                Next::Play { game, is_alone } => (game, is_alone),
                Next::Wait => {
                    queue = shared.game_has_ended.wait(queue).expect("no holder panics");
                    continue;
                }
                Next::Done => return,
            };
            let heading = is_alone.then(|| format!("Game {game} of {}", queue.progress.games));
            drop(queue);
            let played = runtime.block_on(self.play(game, &shared.idle, heading));
            let summary = played.as_ref().ok().and_then(|it| it.replay.verdict().summary.clone());
            if let Some(id) = played.as_ref().ok().and_then(|it| it.replay.id()) {
                rerouting::announce_between_games(&lock(&shared.models).add_game(&id));
            }
            // In real time a program that never answers costs nothing, and spoils only its own matches.
            let is_free = self.variant.rules().is_real_time() && !self.has_models();
            let played = played.map(|it| (is_free || it.replay.rated().is_ok(), it.cost));

            queue = lock(&shared.queue);
            queue.end(game, played);
            shared.game_has_ended.notify_all();
            if let Some(summary) = summary {
                let bill = self.budget.spent().so_far().replacen("; ", "  ", 1);
                say(format!(
                    "{}  {}  {summary}{bill}",
                    queue.progress.count(),
                    self.log(game).display()
                ));
            }
        }
    }

    /// A game that has the terminal to itself has a `heading`, and is shown turn by turn.
    async fn play(
        &self,
        game: u32,
        idle: &Mutex<Vec<Player>>,
        heading: Option<String>,
    ) -> Result<Finished> {
        self.conditions.check_programs(&self.roster)?;
        let log = self.log(game);
        let (run, seats) = if logs::journal_of(&log).exists() {
            let run = GameRun::resume(&log)?;
            let (config, names) = (&run.config, run.config.seats.iter().map(|seat| &seat.name));
            let setup = config.rules()?.setup(&config.start).map_err(|fault| anyhow!(fault))?;
            let seats = self.check_is_ours(game, &config.game, config.seed, names, &setup)?;
            (run, seats)
        } else {
            let seed = match self.shared_seed(game) {
                Some(seed) => seed,
                None => secrets::seed(self.seed)?.derive(&format!("game {game}")),
            };
            let (seats, venue) = (self.seats(game, &seed), self.lobby.venue.clone());
            let mut config =
                self.variant.config(&self.fixture(game, &seats, seed), self.terms, venue)?;
            if config.is_between_bots() {
                let text = config.play_bots()?;
                let replay = logs::check_verified(&text)?;
                logs::write(&log, &text, false)?;
                return Ok(Finished { log: text, replay, cost: Money::ZERO });
            }
            if seats.iter().any(Entrant::is_model) {
                self.budget.check()?;
            }
            config.spent = self.budget.spent().cost;
            (GameRun::new(&log, config)?, seats)
        };
        let mut presenter: Box<dyn Presenter> = match heading {
            Some(heading) => {
                let names = Vec::from_iter(seats.iter().map(|entrant| entrant.name.as_str()));
                say(format!("{heading}: {}", names.join(", ")));
                self.variant.presenter(&run, &log, None)?
            }
            None => Box::new(FaultsOnly { game }),
        };
        let known = Player::take_from(&mut lock(idle), &seats);
        let mut players = self.lobby.seat(&seats, known).await?;
        let context = GameContext {
            players: &mut players,
            lobby: &self.lobby,
            terms: self.terms,
            budget: &self.budget,
            ledger: Some(&self.ledger),
            presenter: &mut *presenter,
        };
        let finished = run.play(context).await?;
        lock(idle).append(&mut players);
        Ok(finished)
    }

    fn shared_seed(&self, game: u32) -> Option<Seed> {
        self.schedule.seed(game as usize - 1, self.conditions.secret.as_ref()?)
    }

    fn seats(&self, game: u32, seed: &Seed) -> Vec<Entrant> {
        let everyone = Vec::from_iter(self.roster.everyone());
        let seating =
            self.schedule.seating(game as usize - 1, seed, self.conditions.secret.as_ref());
        seating.into_iter().map(|player| everyone[player].clone()).collect()
    }

    fn fixture<'f>(&'f self, game: u32, seats: &'f [Entrant], seed: Seed) -> Fixture<'f> {
        Fixture {
            roster: &self.roster,
            seats,
            seed,
            round: ((game - 1) / self.schedule.round()) as usize,
        }
    }

    /// Says whether the game can be rated, and which game it is.
    fn check_finished(&self, game: u32) -> Result<(bool, Option<GameId>)> {
        let log = self.log(game);
        let name = log.display();
        let file = logs::read(&log).map_err(|fault| anyhow!("{name}: {fault}"))?;
        let replay = registry().verify(&file, &Pins::default());
        let Verdict { status, problem, game: played, rules, seats, .. } = replay.verdict();
        if let Some(problem) = problem {
            let status = status.name();
            bail!(
                "{name} is {status}: {}. Remove it, and it will be played again",
                problem.message
            );
        }
        let (seed, setup) = replay.seed_and_setup().context("a verified log has a seed")?;
        let (names, setup) =
            (seats.iter().map(|seat| &seat.name), (rules.unwrap_or_default(), setup));
        self.check_is_ours(game, played.unwrap_or_default(), seed, names, &setup)?;
        Ok((replay.rated().is_ok(), replay.id()))
    }

    /// Checks that a game on the disk is the one that the league has in that place, and gives its
    /// seats as the roster now lists them. `setup` is as [`Rules::setup`](gyoji_games::Rules) gives it.
    fn check_is_ours<'n>(
        &self,
        game: u32,
        played: &str,
        seed: Seed,
        names: impl Iterator<Item = &'n String>,
        setup: &(i64, String),
    ) -> Result<Vec<Entrant>> {
        let (rules, seats) = (self.variant.rules(), self.seats(game, &seed));
        let own_setup = rules.setup(&self.variant.start(&self.fixture(game, &seats, seed))?);
        let difference = if played != rules.info().name {
            "it is of other rules"
        } else if self.shared_seed(game).is_some_and(|own| own != seed) {
            "its seed differs"
        } else if own_setup.as_ref() != Ok(setup) {
            "its board differs"
        } else if !names.map(String::as_str).eq(seats.iter().map(|it| &*it.name)) {
            "its players differ"
        } else {
            return Ok(seats);
        };
        bail!("{} is not this league's game: {difference}", self.log(game).display())
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no holder panics")
}
