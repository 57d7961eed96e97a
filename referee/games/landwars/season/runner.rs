//! One game after another, for as long as the season file says.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Result, anyhow, ensure};
use gyoji_core::{AnsweredBy, Game, inert};
use gyoji_landwars::{LandWars, Seat, Start, Story, transcript::briefing_for_open_start};
use gyoji_research::{AnsweringModels, Identity};
use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use super::{
    checks::Checks,
    history::History,
    plan::{NextGame, SeasonPlan, sealer_of},
    succession::{announce_changes, announce_conditions, next_start, successors, survivor},
    vacancy::Vacancy,
};
use crate::{
    budget::{Account, Budget, Paused, check_unqualified},
    clock,
    games::landwars::variant::{LandWarsVariant, SheetCounter, view_of},
    logs,
    play::{GameConfig, GameContext, GameRun, Ledger, practice::Practice},
    players::{Entrant, Lobby, PassEnv, Player, Spec, check_prices, dismiss},
    rerouting,
    roster::Roster,
    say::say,
    seal::Sealer,
    secrets, site_settings,
    terms::Terms,
    timetable::{self, Due},
    variant::Variant,
};

const USUAL_TURN_TIME: Duration = Duration::from_hours(2);
/// Checks cost money, so a waiting season repeats them no more often than this.
const RECHECK_TIME: Duration = Duration::from_hours(1);

pub struct Season {
    file: PathBuf,
    /// The file when it was last read, so that no edit since then is missed.
    as_read: Option<Vec<u8>>,
    roster: Roster,
    /// Of the logs.
    folder: PathBuf,
    lobby: Lobby,
    history: History,
    plan: SeasonPlan,
    ledger: Ledger,
    checks: Checks,
    budget: Budget,
    /// Those of the last game, who need not be started or proven again.
    players: Vec<Player>,
    /// Those of the last game before this run, and of the games since.
    models: AnsweringModels,
}

/// All that the referee settles of a game before its seed is known.
#[derive(Serialize, Deserialize)]
struct Opening {
    start: Start,
    briefing: String,
    /// The roster's, among whom are the survivors and the candidates.
    players: Vec<Entrant>,
    sealer: Option<Sealer>,
}

impl Season {
    pub async fn open(file: &Path, pass_env: &PassEnv, may_replace_plan: bool) -> Result<Self> {
        let as_read = fs::read(file).ok();
        let roster = load(file)?.passing(pass_env);
        check_prices(roster.settings.spending_cap, roster.everyone())?;
        sealer_of(&roster, terms_of(&roster))?;
        roster.announce_bots();
        let usual = || Path::new(file.file_stem().unwrap_or_default()).to_owned();
        let folder = roster.folder.join(roster.settings.logs.clone().unwrap_or_else(usual));
        let (mut ledger, checks) = Checks::open(&folder)?;
        let history = History::load(&folder)?;
        let plan = SeasonPlan::open(&folder, may_replace_plan)?;
        ledger.enter_unlisted(history.games, roster.settings.spending_cap.is_some())?;
        let budget = ledger.budget(roster.settings.spending_cap)?;
        let lobby = Lobby::new(roster.venue(folder.canonicalize()?.display().to_string()), false);
        say(format!("The season's logs are in {}", folder.display()));
        site_settings::note(&folder, file);
        if let Some(earlier) = history.last.as_ref().and_then(|(_, story)| story.header.signer)
            && earlier != secrets::signing_key()?.signer()
        {
            say(format!("The last game was signed by another key than this referee's: {earlier}"));
        }
        // A remote candidate must know its address before it is checked.
        for entrant in roster.everyone().filter(|entrant| entrant.player == Spec::Remote) {
            lobby.admit(entrant).await?;
        }
        let mut models = AnsweringModels::default();
        note_models(&mut models, &history);
        Ok(Self {
            file: file.into(),
            as_read,
            roster,
            folder,
            lobby,
            history,
            plan,
            ledger,
            checks,
            budget,
            players: Vec::new(),
            models,
        })
    }

    /// With `wait` false, the season pauses wherever it would have waited between games.
    pub async fn run(mut self, wait: bool) -> Result<()> {
        let played = self.play_all(wait).await;
        dismiss(self.players).await;
        played.map_err(|error| self.budget.update_pause(error))
    }

    async fn play_all(&mut self, wait: bool) -> Result<()> {
        let (mut unqualified_in_a_row, mut has_waited) = (0, false);
        loop {
            let log = self.history.next_log();
            let is_resumed = logs::journal_of(&log).exists();
            if !is_resumed {
                self.plan.check_is_new(self.history.games + 1)?;
            }
            // A game whose start may be sealed already is played, whatever the file now says.
            let is_committed = self.plan.kept_opening::<Opening>(self.history.games + 1)?.is_some();
            let run = if is_resumed {
                let mut run = GameRun::resume(&log)?;
                Sealer::mend(&mut run.config.sealer, self.sealer()?.as_ref());
                run
            } else if !is_committed
                && self.roster.settings.games.is_some_and(|games| self.history.games >= games)
            {
                let last = self.history.last.as_ref().map(|&(digest, _)| digest);
                self.plan.end_after(self.history.games, last, self.sealer()?.as_ref()).await?;
                Due::cancel(&log);
                say(format!("The season is over, after game {}", self.history.games));
                return Ok(());
            } else {
                if self.players.iter().any(|player| player.entrant.is_model()) {
                    check_unqualified(unqualified_in_a_row)?;
                }
                let (now, last) = (clock::now(), self.history.last_started());
                let scheduled = self.roster.settings.start;
                let scheduled = scheduled.map(|start| timetable::next_start(start, last, now));
                if let Some(time) = scheduled.filter(|&time| time > now) {
                    // A misspelt model is found out now, and not tomorrow when nobody is watching.
                    if wait && !has_waited && self.history.last.is_none() {
                        self.try_first_seats().await?;
                    }
                    self.wait_for_start(time, wait).await?;
                    has_waited = true;
                    continue;
                }
                match self.next_config().await? {
                    // It is saved before any player is started, so that a restart cannot draw again.
                    Ok(mut config) => {
                        config.scheduled = scheduled;
                        GameRun::new(&log, config).and_then(|run| run.begin().map(|()| run))?
                    }
                    Err(why) if wait => {
                        self.wait_for_candidates(&why).await;
                        continue;
                    }
                    Err(why) => return Err(Paused::Because(why).into()),
                }
            };
            self.plan.book.note_begun(self.history.games + 1)?;
            self.play(run, is_resumed).await?;
            let outcome = self.history.last.as_ref().and_then(|(_, story)| story.outcome.as_ref());
            let qualified = outcome.is_some_and(|outcome| outcome.qualified);
            unqualified_in_a_row = if qualified { 0 } else { unqualified_in_a_row + 1 };
            self.reload();
        }
    }

    fn terms(&self) -> Terms {
        terms_of(&self.roster)
    }

    fn sealer(&self) -> Result<Option<Sealer>> {
        sealer_of(&self.roster, self.terms())
    }

    async fn seat(&mut self, entrants: &[Entrant]) -> Result<()> {
        self.players = self.lobby.seat(entrants, std::mem::take(&mut self.players)).await?;
        Ok(())
    }

    async fn play(&mut self, mut run: GameRun, is_resumed: bool) -> Result<()> {
        let (game, log) = (self.history.games + 1, self.history.next_log());
        let names = Vec::from_iter(run.config.seats.iter().map(|entrant| entrant.name.as_str()));
        say(format!("Game {game}: {}", names.join(", ")));
        let entrants = run.seats_among(self.roster.everyone())?;
        if is_resumed {
            run.note_changes(&entrants, &self.lobby.venue.folder)?;
        }
        self.seat(&entrants).await?;
        let context = GameContext {
            terms: self.terms(),
            players: &mut self.players,
            lobby: &self.lobby,
            budget: &self.budget,
            ledger: Some(&self.ledger),
            presenter: &mut SheetCounter,
        };
        let summary = self.history.add(run.play(context).await?.log.as_bytes())?;
        note_models(&mut self.models, &self.history);
        // The season goes on even if nobody reads its output.
        writeln!(io::stdout(), "{}  {summary}", inert(&log.display().to_string())).ok();
        Ok(())
    }

    /// The next game, or why it must wait.
    async fn next_config(&mut self) -> Result<Result<GameConfig, String>> {
        let (game, rules) = (self.history.games + 1, LandWarsVariant::default().rules());
        let kept = self.plan.kept_opening(game)?;
        let is_kept = kept.is_some();
        let opening: Opening = match kept {
            Some(opening) => opening,
            None => match self.next_opening().await? {
                Ok(opening) => opening,
                Err(why) => return Ok(Err(why)),
            },
        };
        let Opening { briefing, players, .. } = &opening;
        let start = serde_json::json!(opening.start);
        let conditions = rules.conditions(&start, briefing).map_err(|fault| anyhow!(fault))?;
        let next = NextGame {
            number: game,
            game: LandWars::NAME,
            conditions,
            previous: opening.start.previous,
        };
        if !is_kept {
            self.plan.provide_for(&next, &self.roster, opening.sealer.as_ref()).await?;
            if opening.sealer.is_some() {
                self.plan.book.keep_opening(game, &opening)?;
            }
        }
        let mut sealer = opening.sealer.clone();
        Sealer::mend(&mut sealer, self.sealer()?.as_ref());
        let planned = self.plan.draw(&next, sealer.as_ref()).await?;
        let seats = match &self.history.last {
            None => players[..Seat::COUNT].to_vec(),
            Some((_, story)) => {
                let seats =
                    successors(players, story, &opening.start.setup, &planned.seed().key(0))?;
                announce_changes(story, &seats);
                announce_conditions(story, &opening.start);
                seats
            }
        };
        let venue = self.lobby.venue.clone();
        let mut config =
            GameConfig::new(rules, start, planned.seed(), seats, briefing, self.terms(), venue)?;
        (config.spent, config.planned, config.sealer) =
            (self.budget.spent().cost, Some(planned), sealer);
        Ok(Ok(config))
    }

    async fn try_first_seats(&mut self) -> Result<()> {
        self.seat(&self.roster.seats.clone()).await?;
        let account = Account { budget: &self.budget, book: Some(&self.ledger) };
        practice_of(&self.roster)?.try_models(&mut self.players, account).await
    }

    /// Tries the players or the candidates, and settles how the next game starts.
    async fn next_opening(&mut self) -> Result<Result<Opening, String>> {
        let game = self.history.games + 1;
        self.roster.take_fingerprints()?;
        let mut start = match &self.history.last {
            None => {
                self.try_first_seats().await?;
                Start::default()
            }
            Some((digest, story)) => {
                // Nothing is signed for a game whose survivors are not all in the file.
                self.check_usable(&self.roster)?;
                let mut candidates = Vec::new();
                if let Some(seat) = story.outcome.as_ref().and_then(|outcome| outcome.eliminated) {
                    let is_outside = |entrant: &&Entrant| {
                        story.header.seats.iter().all(|player| player.name != entrant.name)
                    };
                    let pool = self.roster.everyone().filter(is_outside).collect();
                    let (vacancy, practice) =
                        (Vacancy { game, seat, pool }, practice_of(&self.roster)?);
                    vacancy
                        .check(&mut self.checks, &self.ledger, &self.lobby, &practice, &self.budget)
                        .await?;
                    candidates = vacancy.passed(&self.checks);
                    if candidates.len() < 2 {
                        return Ok(Err(vacancy.shortfall(&self.checks)));
                    }
                }
                next_start(*digest, story, candidates)
            }
        };
        start.setup.view = view_of(&self.roster);
        let mut briefing = self.roster.briefing.clone();
        // A program or a person could read the last game's log, so all are told what it shows.
        // Candidates count too, so that a newcomer does not change the rules in mid-season.
        if self
            .roster
            .everyone()
            .any(|entrant| !entrant.is_model() && entrant.player.bot().is_none())
        {
            start.setup.open_start = true;
            briefing = briefing_for_open_start(&briefing);
        }
        let players = self.roster.everyone().cloned().collect();
        Ok(Ok(Opening { start, briefing, players, sealer: self.sealer()? }))
    }

    async fn wait_for_start(&mut self, time: SystemTime, may_wait: bool) -> Result<()> {
        Due::Game(time).note(&self.history.next_log());
        let minutes = time.duration_since(clock::now()).unwrap_or_default().as_secs().div_ceil(60);
        let why = format!(
            "game {} begins at {}, in {}",
            self.history.games + 1,
            humantime::format_rfc3339_seconds(time),
            humantime::format_duration(Duration::from_mins(minutes))
        );
        ensure!(may_wait, Paused::Because(why));
        say(format!("The season waits: {why}"));
        // By the clock, since a timer stands still while its machine sleeps.
        self.wait_until(|| clock::now() >= time).await;
        Ok(())
    }

    async fn wait_for_candidates(&mut self, why: &str) {
        Due::cancel(&self.history.next_log());
        say(format!("The season waits: {why} Add or mend candidates in {}.", self.file.display()));
        let until = Instant::now() + RECHECK_TIME;
        self.wait_until(|| Instant::now() >= until).await;
    }

    /// Returns sooner if the file is changed to good effect.
    async fn wait_until(&mut self, is_time: impl Fn() -> bool) {
        while !is_time() {
            if fs::read(&self.file).ok() != self.as_read && self.reload() {
                return;
            }
            sleep(Duration::from_secs(1)).await;
        }
    }

    /// Says whether the file was taken. A slip in an edit must not end a season that nobody is
    /// watching.
    fn reload(&mut self) -> bool {
        self.as_read = fs::read(&self.file).ok();
        load(&self.file)
            .and_then(|roster| self.check_usable(&roster).map(|()| self.roster = roster))
            .map(|()| self.budget.set_cap(self.roster.settings.spending_cap))
            .map(|()| site_settings::note(&self.folder, &self.file))
            .inspect_err(|error| say(format!("The season keeps its earlier settings: {error:#}")))
            .is_ok()
    }

    /// Whether the next game could be played under a roster.
    fn check_usable(&self, roster: &Roster) -> Result<()> {
        check_prices(roster.settings.spending_cap, roster.everyone())?;
        sealer_of(roster, terms_of(roster))?;
        let Some((_, story)) = &self.history.last else { return Ok(()) };
        let players = &Vec::from_iter(roster.everyone().cloned());
        let eliminated = story.outcome.as_ref().and_then(|outcome| outcome.eliminated);
        Seat::ALL
            .into_iter()
            .zip(&story.header.seats)
            .filter(|&(seat, _)| Some(seat) != eliminated)
            .try_for_each(|(_, player)| survivor(players, player).map(drop))
    }
}

fn terms_of(roster: &Roster) -> Terms {
    Terms {
        turn_time: roster.turn_time_or(USUAL_TURN_TIME),
        pace: roster.settings.pace,
        spending_cap: roster.settings.spending_cap,
    }
}

fn practice_of(roster: &Roster) -> Result<Practice<'_>> {
    let mut practice = LandWarsVariant::default().practice(roster)?;
    practice.turn_time = terms_of(roster).turn_time;
    Ok(practice)
}

fn load(file: &Path) -> Result<Roster> {
    LandWarsVariant::default().roster(Some(file), &[])
}

/// Takes in who answered in the last game, and announces any model that is new for its player.
fn note_models(models: &mut AnsweringModels, history: &History) {
    let Some((_, Story { header, chapters, .. })) = &history.last else { return };
    let notes = &mut chapters.iter().filter_map(|chapter| chapter.meta.as_ref());
    let seats = header.seats.iter().zip(AnsweredBy::of_seats(Seat::COUNT, notes));
    let players = Vec::from_iter(seats.map(|(seat, by)| Identity::of(seat).answered(by)));
    rerouting::announce_between_games(&models.add(LandWars::NAME, &players));
}
