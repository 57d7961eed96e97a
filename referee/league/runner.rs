//! Plays a league's games side by side, each on a thread of its own, under one budget.

use std::{
    path::{Path, PathBuf},
    sync::{Condvar, Mutex, MutexGuard, mpsc},
    thread,
    time::Duration,
};

use anyhow::{Result, ensure};
use gyoji_core::sentence;
use gyoji_games::Aborted;
use gyoji_research::AnsweringModels;
use rayon::prelude::*;
use tokio::runtime::Runtime;

use super::{
    abort_watch::AbortWatch,
    conditions::Conditions,
    folder::Folder,
    jobs::jobs,
    plan::{Change, Draw, LeaguePlan},
    progress::{FaultsOnly, Progress},
    queue::{Next, Queue},
};
use crate::{
    aborts,
    budget::{Account, Budget},
    money::Money,
    play::{Finished, GameConfig, GameContext, GameRun, Ledger, Presenter, play_bots},
    players::{Entrant, Lobby, Player, Spec, check_prices, dismiss},
    rerouting,
    roster::Roster,
    say::say,
    schedule::Dealing,
    seal::Sealer,
    terms::Terms,
    variant::Variant,
};

const BETWEEN_PROGRESS_LINES: Duration = Duration::from_secs(30);

pub struct League<'a> {
    plan: LeaguePlan<'a>,
    order: Order<'a>,
    terms: Terms,
    conditions: Conditions,
    ledger: Ledger,
    budget: Budget,
    lobby: Lobby,
}

/// What the command line asks of a league.
pub struct Order<'a> {
    pub games: u32,
    /// How many games to play at once, if the usual number is not wanted.
    pub jobs: Option<usize>,
    /// The text that a new plan's secrets are made from, if they are not to be random.
    pub seed: Option<&'a str>,
    /// Whether planned games may be cancelled, for the plan to agree with the rest of this.
    pub may_amend: bool,
    /// Whether even a game that is played alone is shown only by its faults and its result.
    pub is_brief: bool,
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
        order: Order<'a>,
    ) -> Result<Self> {
        let rules = variant.rules();
        ensure!(
            !rules.is_real_time()
                || roster.everyone().all(|entrant| entrant.player != Spec::Remote),
            "a league in real time starts its players itself, so none can be remote"
        );
        check_prices(terms.spending_cap, roster.everyone())?;
        let (ledger, conditions) = Conditions::open(folder, variant, &mut roster, order.may_amend)?;
        let venue = roster.venue(folder.canonicalize()?.display().to_string());
        let folder = Folder { path: folder.into(), is_gzipped: rules.is_real_time() };
        Ok(Self {
            plan: LeaguePlan::open(variant, roster, folder, order.seed, conditions.secret)?,
            order,
            terms,
            conditions,
            budget: ledger.budget(terms.spending_cap)?,
            ledger,
            lobby: Lobby::new(venue, rules.is_real_time()),
        })
    }

    fn numbers(&self) -> Vec<u32> {
        self.plan.numbers().into_iter().take(self.order.games as usize).collect()
    }

    /// How many of the games that are asked for are over.
    pub fn games_over(&self) -> usize {
        self.numbers().into_iter().filter(|&game| self.plan.folder.is_over(game)).count()
    }

    /// All that it has, since a report on fewer would call the others missing.
    pub fn logs(&self) -> Vec<PathBuf> {
        let logs = (1..=self.plan.last()).map(|game| self.plan.folder.log(game));
        logs.filter(|log| log.exists()).collect()
    }

    /// Plans the games that are asked for, and plays those that are not over.
    pub fn run(&mut self) -> Result<()> {
        let played = self.play_all().map_err(|error| self.budget.update_pause(error));
        played.and(self.abandon_cancelled_games()).and(self.plan.reveal_finished_rotations())
    }

    /// A cancelled game keeps its log, but can never be resumed, since its seating may now be revealed.
    fn abandon_cancelled_games(&self) -> Result<()> {
        self.plan.cancelled().into_iter().try_for_each(|game| self.drop_journal(game))
    }

    fn drop_journal(&self, game: u32) -> Result<()> {
        let folder = &self.plan.folder;
        if folder.has_journal(game) { self.ledger.abandon(&folder.log(game)) } else { Ok(()) }
    }

    fn play_all(&mut self) -> Result<()> {
        let (games, schedule) = (self.order.games, &self.plan.schedule);
        let jobs = jobs(self.plan.variant, &self.plan.roster, self.order.jobs)?;
        if !games.is_multiple_of(schedule.round()) {
            say(format!(
                "{} only in a multiple of {} games",
                schedule.fairness(),
                schedule.round()
            ));
        }
        schedule.dealing().remark().into_iter().for_each(say);
        // A kill may have come between the note of an abort and the removal of the journal.
        let mut aborted =
            self.plan.numbers().into_iter().filter(|&it| self.plan.folder.is_aborted(it));
        aborted.try_for_each(|game| self.drop_journal(game))?;
        let change = self.plan.change(games, self.order.may_amend)?;
        let over = Vec::from_iter(
            self.numbers().into_iter().filter(|&game| self.plan.folder.is_over(game)),
        );
        let plans = Ok(self.plan.book.plans()?);
        let checks = over
            .par_iter()
            .map(|&game| self.plan.check_finished(game, &plans, self.conditions.is_amended));
        let (qualified, ids) =
            Vec::from_par_iter(checks).into_iter().collect::<Result<(Vec<_>, Vec<_>)>>()?;
        let last_checked = over.last().copied().unwrap_or(0);
        self.ledger.enter_unlisted(last_checked, self.terms.spending_cap.is_some())?;
        let mut models = AnsweringModels::default();
        ids.iter().flatten().for_each(|id| drop(models.add_game(id)));
        let is_lost = |game: &u32| !self.plan.folder.has(*game) && !self.plan.can_be_played(*game);
        for game in self.numbers().into_iter().filter(is_lost) {
            say(format!("Game {game} has no log any more, and is not played again"));
        }
        let to_play = self.waiting().len() as u32 + change.as_ref().map_or(0, Change::games_added);
        if to_play == 0 && change.is_none() {
            say(
                "No game was played now: these are the results of earlier runs. For new ones, name another folder",
            );
            return Ok(());
        }
        self.plan.check_sealable(to_play)?;
        let runtime = Runtime::new()?;
        // The players are tried first, so that a misspelt model is in no plan.
        let players =
            if to_play > 0 { runtime.block_on(self.admit_everyone())? } else { Vec::new() };
        runtime.block_on(self.plan.settle(change))?;
        self.play_waiting(&runtime, players, jobs, models, &qualified)
    }

    fn waiting(&self) -> Vec<u32> {
        self.numbers().into_iter().filter(|&game| self.plan.can_be_played(game)).collect()
    }

    /// `qualified` says of each game that is over whether it can be rated.
    fn play_waiting(
        &self,
        runtime: &Runtime,
        players: Vec<Player>,
        jobs: usize,
        models: AnsweringModels,
        qualified: &[bool],
    ) -> Result<()> {
        let waiting = self.waiting();
        let jobs = jobs.min(waiting.len());
        // Each seat of each game may hold a connection, or a program's three pipes.
        rlimit::increase_nofile_limit(1024 + (4 * jobs * players.len()) as u64).ok();
        let progress =
            Progress::new((qualified.len() + waiting.len()) as u32, qualified.len() as u32, jobs);
        // Unless told otherwise, it pays for many games at once only when one has shown that they count.
        let awaits_qualified_game =
            self.order.jobs.is_none() && !qualified.contains(&true) && self.has_models();
        let cost_max = self.cost_max()?;
        let is_new = |game| !self.plan.folder.has_journal(game);
        let waiting =
            waiting.into_iter().map(|game| (game, cost_max.filter(|_| is_new(game)))).collect();
        let shared = Shared {
            queue: Queue::new(
                waiting,
                progress,
                awaits_qualified_game,
                self.ledger.spent_on_finished()?,
                AbortWatch::new(self.plan.schedule.legs(), qualified.contains(&true)),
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
                    self.work(runtime, &shared);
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
        self.plan.roster.everyone().any(Entrant::is_model)
    }

    /// What a game would cost if every seat were asked once on each turn that it can have.
    fn cost_max(&self) -> Result<Option<Money>> {
        let models = self.plan.roster.everyone().filter(|entrant| entrant.is_model());
        let expected = self.budget.expected(&Vec::from_iter(models.map(|it| &*it.name)));
        if !self.has_models() {
            return Ok(expected);
        }
        let practice = self.plan.variant.practice(&self.plan.roster)?;
        let questions = u64::from(practice.turns_max()?) * practice.seats as u64;
        Ok(expected
            .map(|all| Money(all.0 * questions / self.plan.roster.everyone().count() as u64)))
    }

    /// Finds any player that plainly cannot play, before a game is begun.
    async fn admit_everyone(&self) -> Result<Vec<Player>> {
        let everyone = Vec::from_iter(self.plan.roster.everyone().cloned());
        let mut players = self.lobby.seat(&everyone, Vec::new()).await?;
        if !self.plan.folder.log(1).exists() {
            let mut practice = self.plan.variant.practice(&self.plan.roster)?;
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
            drop(queue);
            let last = || self.numbers().last().copied().unwrap_or(game);
            let is_shown = is_alone && !self.order.is_brief;
            let heading = is_shown.then(|| format!("Game {game} of {}", last()));
            let mut played = runtime.block_on(self.play(game, &shared.idle, heading));
            if let Some(aborted) = played.as_ref().err().and_then(|error| error.downcast_ref()) {
                match self.record_abort(game, aborted) {
                    Ok(words) => {
                        queue = lock(&shared.queue);
                        queue.end_aborted(game);
                        shared.game_has_ended.notify_all();
                        say(format!("{}  {words}", queue.progress.count()));
                        continue;
                    }
                    Err(error) => played = Err(error),
                }
            }
            let noted = self.note_progress(game);
            let played = played.and_then(|finished| noted.map(|()| finished));
            let summary = played.as_ref().ok().and_then(|it| it.replay.verdict().summary.clone());
            if let Some(id) = played.as_ref().ok().and_then(|it| it.replay.id()) {
                rerouting::announce_between_games(&lock(&shared.models).add_game(&id));
            }
            // In real time a program that never answers costs nothing, and spoils only its own matches.
            let is_free = self.plan.variant.rules().is_real_time() && !self.has_models();
            let played = played.map(|it| (is_free || it.replay.rated().is_ok(), it.cost));

            queue = lock(&shared.queue);
            queue.end(game, played);
            shared.game_has_ended.notify_all();
            if let Some(summary) = summary {
                let bill = self.budget.spent().so_far().replacen("; ", "  ", 1);
                say(format!(
                    "{}  {}  {summary}{bill}",
                    queue.progress.count(),
                    self.plan.folder.log(game).display()
                ));
            }
        }
    }

    /// Gives what to say of it.
    fn record_abort(&self, game: u32, aborted: &Aborted) -> Result<String> {
        let log = self.plan.folder.log(game);
        aborts::record(&log, self.plan.draw(game)?.planned.place, aborted)?;
        self.drop_journal(game)?;
        self.note_progress(game)?;
        Ok(format!(
            "{}  {}",
            aborts::note_of(&log).display(),
            sentence(aborted.to_string().trim_end_matches('.'))
        ))
    }

    /// A game that has the terminal to itself has a `heading`, and is shown turn by turn.
    async fn play(
        &self,
        game: u32,
        idle: &Mutex<Vec<Player>>,
        heading: Option<String>,
    ) -> Result<Finished> {
        self.conditions.check_programs(&self.plan.roster)?;
        let log = self.plan.folder.log(game);
        let (run, seats) = if self.plan.folder.has_journal(game) {
            let mut run = GameRun::resume(&log)?;
            Sealer::mend(&mut run.config.sealer, self.plan.sealer.as_ref());
            let seats = self.plan.check_resumed(game, &run.config)?;
            (run, seats)
        } else {
            let mut config = self.new_config(game)?;
            if config.is_between_bots() && !self.plan.seals_turns() {
                return play_bots(&log, &config);
            }
            if config.seats.iter().any(Entrant::is_model) {
                self.budget.check()?;
            }
            config.spent = self.budget.spent().cost;
            let (seats, seed) = (config.seats.clone(), config.seed);
            let as_abort = |error| {
                self.plan.variant.abort_at_start(&seed, seats.len()).map_or(error, Into::into)
            };
            (GameRun::new(&log, config).map_err(as_abort)?, seats)
        };
        let mut presenter: Box<dyn Presenter> = match heading {
            Some(heading) => {
                let names = Vec::from_iter(seats.iter().map(|entrant| entrant.name.as_str()));
                say(format!("{heading}: {}", names.join(", ")));
                self.plan.variant.presenter(&run, &log, None)?
            }
            None => Box::new(FaultsOnly { game }),
        };
        let known = Player::take_from(&mut lock(idle), &seats);
        let mut players = self.lobby.seat(&seats, known).await?;
        // A match in real time is put on the disk only once its programs have started.
        if run.state().is_some() && !self.plan.folder.has_journal(game) {
            run.begin()?;
            self.plan.book.note_begun(game)?;
        }
        let context = GameContext {
            players: &mut players,
            lobby: &self.lobby,
            terms: self.terms,
            budget: &self.budget,
            ledger: Some(&self.ledger),
            presenter: &mut *presenter,
        };
        let played = run.play(context).await;
        if played.as_ref().is_err_and(|error| !error.is::<Aborted>()) {
            return played;
        }
        // A program could carry a deal into the next game, and is told nothing of an abort.
        if played.is_err() || self.plan.schedule.dealing() == Dealing::FromEachSeat {
            let is_program = |player: &mut Player| matches!(player.entrant.player, Spec::Exec(_));
            dismiss(players.extract_if(.., is_program).collect()).await;
        }
        lock(idle).append(&mut players);
        played
    }

    fn new_config(&self, game: u32) -> Result<GameConfig> {
        let (Draw { seats, planned, start, legs }, roster) =
            (self.plan.draw(game)?, &self.plan.roster);
        let (rules, venue) = (self.plan.variant.rules(), self.lobby.venue.clone());
        let mut config = GameConfig::new(
            rules,
            start,
            planned.seed(),
            seats,
            &roster.briefing,
            self.terms,
            venue,
        )?;
        config.timing = self.plan.variant.timing(roster);
        config.is_seeded = self.plan.is_seeded;
        config.sealer = self.plan.sealer.clone().filter(|_| planned.seal.is_some());
        (config.planned, config.legs) = (Some(planned), legs);
        Ok(config)
    }

    /// Once a game has ended or stopped.
    fn note_progress(&self, game: u32) -> Result<()> {
        if self.plan.folder.has(game) {
            self.plan.book.note_begun(game)?;
        }
        // Bots finish a rotation in a moment, so their secrets can wait for the end of the run.
        let is_quick = self.plan.roster.everyone().all(|entrant| entrant.player.bot().is_some());
        if is_quick { Ok(()) } else { self.plan.reveal_rotation_of(game) }
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no holder panics")
}
