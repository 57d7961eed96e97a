//! One game after another, for as long as the season file says.

mod history;
mod ledger;
mod vacancy;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, anyhow, ensure};
use gyoji_core::{Digest, inert};
use gyoji_landwars::{Seat, Setup, Story, transcript::briefing_for_open_start};
use gyoji_research::Identity;
use tokio::time::{Instant, sleep};

use crate::{
    players::{Entrant, Lobby, PassEnv, Player, Spec},
    roster::Roster,
    say::say,
    secrets,
    table::{self, Charter, Lineage, Money, Paused, Purse, Sitting, Terms, trial},
};
use history::History;
use ledger::{Ledger, Line};
use vacancy::Vacancy;

const USUAL_TURN_TIME: Duration = Duration::from_hours(2);
/// Checks cost money, so a waiting season repeats them no more often than this.
const RECHECK_TIME: Duration = Duration::from_hours(1);

pub struct Season {
    file: PathBuf,
    /// The file when it was last read, so that no edit since then is missed.
    as_read: Option<Vec<u8>>,
    roster: Roster,
    lobby: Lobby,
    history: History,
    ledger: Ledger,
    /// Those of the last game, who need not be started or proven again.
    players: Vec<Player>,
}

impl Season {
    pub async fn open(file: &Path, pass_env: &PassEnv) -> Result<Self> {
        let as_read = fs::read(file).ok();
        let roster = Roster::load(file)?.passing(pass_env);
        let usual = || Path::new(file.file_stem().unwrap_or_default()).to_owned();
        let folder = roster.folder.join(roster.settings.logs.clone().unwrap_or_else(usual));
        let ledger = Ledger::open(&folder)?;
        let history = History::load(&folder)?;
        let lobby = Lobby::new(roster.venue(folder.canonicalize()?.display().to_string()));
        say(format!("The season's logs are in {}", folder.display()));
        if let Some(earlier) = history.last.as_ref().and_then(|(_, story)| story.header.signer)
            && earlier != secrets::signing_key()?.signer()
        {
            say(format!("The last game was signed by another key than this referee's: {earlier}"));
        }
        // A remote candidate must know its address before it is checked.
        for entrant in roster.everyone().filter(|entrant| entrant.player == Spec::Remote) {
            lobby.admit(entrant).await?;
        }
        Ok(Self { file: file.into(), as_read, roster, lobby, history, ledger, players: Vec::new() })
    }

    /// With `wait` false, a lack of candidates pauses the season rather than holding it.
    pub async fn run(mut self, wait: bool) -> Result<()> {
        loop {
            let log = self.history.next_log();
            let is_resumed = Sitting::journal_of(&log).exists();
            let sitting = if is_resumed {
                Sitting::resume(&log)?
            } else if self.roster.settings.games.is_some_and(|games| self.history.games >= games) {
                say(format!("The season is over, after game {}", self.history.games));
                return Ok(());
            } else {
                match self.next_charter().await? {
                    Ok(charter) => Sitting::begin(&log, charter)?,
                    Err(why) if wait => {
                        self.wait(&why).await;
                        continue;
                    }
                    Err(why) => return Err(Paused::Because(why).into()),
                }
            };
            self.play(sitting, is_resumed).await?;
            self.reload();
        }
    }

    fn terms(&self) -> Terms {
        let settings = &self.roster.settings;
        Terms {
            turn_time: self.roster.turn_time_or(USUAL_TURN_TIME),
            pace: settings.pace,
            spending_cap: settings.spending_cap,
        }
    }

    fn purse(&self, spent_on_this_game: Money) -> Result<Purse> {
        let spent = self.history.spent + self.ledger.spent() + spent_on_this_game;
        Purse::new(self.roster.settings.spending_cap, spent, self.roster.everyone())
    }

    async fn seat(&mut self, entrants: &[Entrant]) -> Result<()> {
        let mut known = std::mem::take(&mut self.players);
        for entrant in entrants {
            let player = match known.iter().position(|player| player.entrant == *entrant) {
                Some(index) => known.swap_remove(index),
                None => self.lobby.admit(entrant).await?,
            };
            self.players.push(player);
        }
        Ok(())
    }

    async fn play(&mut self, mut sitting: Sitting, is_resumed: bool) -> Result<()> {
        let (game, log) = (self.history.games + 1, self.history.next_log());
        let names: Vec<_> =
            sitting.charter.seats.iter().map(|entrant| entrant.name.as_str()).collect();
        say(format!("Game {game}: {}", names.join(", ")));
        let entrants = sitting.charter.seats_among(self.roster.everyone())?;
        if is_resumed {
            sitting.note_changes(&entrants, &self.lobby.venue.folder)?;
        }
        self.seat(&entrants).await?;
        let (terms, purse) = (self.terms(), self.purse(sitting.spent)?);
        let text = table::play(sitting, &mut self.players, terms, &purse).await?;
        let summary = self.history.add(text.as_bytes())?;
        // The season goes on even if nobody reads its output.
        writeln!(io::stdout(), "{}  {summary}", inert(&log.display().to_string())).ok();
        Ok(())
    }

    /// The next game, or why it must wait.
    async fn next_charter(&mut self) -> Result<Result<Charter, String>> {
        let (terms, purse, game) =
            (self.terms(), self.purse(Money::default())?, self.history.games + 1);
        let seed = secrets::seed(None)?;
        self.roster.take_fingerprints()?;
        let (seats, mut lineage) = match &self.history.last {
            None => {
                let (seats, greetings) = (self.roster.seats.clone(), purse.spent());
                self.seat(&seats).await?;
                let greeted =
                    trial::greet(&mut self.players, &self.roster.briefing, terms.turn_time, &purse)
                        .await;
                self.ledger.write(Line { game, cost: purse.spent() - greetings, check: None })?;
                greeted?;
                (seats, Lineage::default())
            }
            Some((digest, story)) => {
                let mut candidates = Vec::new();
                if let Some(seat) = story.outcome.as_ref().and_then(|outcome| outcome.eliminated) {
                    let is_outside = |entrant: &&Entrant| {
                        story.header.seats.iter().all(|player| player.name != entrant.name)
                    };
                    let vacancy = Vacancy {
                        game,
                        seat,
                        pool: self.roster.everyone().filter(is_outside).collect(),
                    };
                    vacancy
                        .check(&mut self.ledger, &self.lobby, &self.roster, terms.turn_time, &purse)
                        .await?;
                    candidates = vacancy.passed(&self.ledger);
                    if candidates.len() < 2 {
                        return Ok(Err(vacancy.shortfall(&self.ledger)));
                    }
                }
                let lineage = lineage(*digest, story, candidates);
                let seats = self.successors(story, &lineage.setup, &seed.key(0))?;
                announce_changes(story, &seats);
                (seats, lineage)
            }
        };
        let (mut briefing, venue) = (self.roster.briefing.clone(), self.lobby.venue.clone());
        // A program or a person could read the last game's log, so all are told what it shows.
        // Candidates count too, so that a newcomer does not change the rules in mid-season.
        if self.roster.everyone().any(|entrant| !entrant.is_model() && !entrant.player.is_bot()) {
            lineage.setup.open_start = true;
            briefing = briefing_for_open_start(&briefing);
        }
        Charter::new(seed, seats, briefing, lineage, terms, venue, purse.spent()).map(Ok)
    }

    fn successors(
        &self,
        last: &Story,
        setup: &Setup,
        key: &gyoji_core::Key,
    ) -> Result<Vec<Entrant>> {
        let successor = |(seat, player): (usize, &gyoji_core::Player)| match &setup.newcomer {
            Some(newcomer) if newcomer.seat.index() == seat => {
                listed(&self.roster, newcomer.drawn(key).map_err(|fault| anyhow!(fault))?)
            }
            _ => survivor(&self.roster, player),
        };
        last.header.seats.iter().enumerate().map(successor).collect()
    }

    /// Until the file is changed to good effect, or it is time to check again.
    async fn wait(&mut self, why: &str) {
        say(format!("The season waits: {why} Add or mend candidates in {}.", self.file.display()));
        let until = Instant::now() + RECHECK_TIME;
        while Instant::now() < until {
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
        Roster::load(&self.file)
            .and_then(|roster| self.check_usable(&roster).map(|()| self.roster = roster))
            .inspect_err(|error| say(format!("The season keeps its earlier settings: {error:#}")))
            .is_ok()
    }

    /// Whether the next game could be played under a roster.
    fn check_usable(&self, roster: &Roster) -> Result<()> {
        Purse::new(roster.settings.spending_cap, Money::default(), roster.everyone())?;
        let Some((_, story)) = &self.history.last else { return Ok(()) };
        let eliminated = story.outcome.as_ref().and_then(|outcome| outcome.eliminated);
        Seat::ALL
            .into_iter()
            .zip(&story.header.seats)
            .filter(|&(seat, _)| Some(seat) != eliminated)
            .try_for_each(|(_, player)| survivor(roster, player).map(drop))
    }
}

/// A seat is held by name, but ratings go by what played too.
fn announce_changes(last: &Story, seats: &[Entrant]) {
    for (before, entrant) in last.header.seats.iter().zip(seats) {
        let (before, now) = (Identity::of(before), Identity::of(&entrant.in_header()));
        if before.name == now.name && before != now {
            say(format!("{before} keeps its seat as {now}, which ratings count as another player"));
        }
    }
}

/// The file's present entry for a player, so that its options can be mended in mid-season.
fn listed(roster: &Roster, name: &str) -> Result<Entrant> {
    let entrant = roster.everyone().find(|entrant| entrant.name == name).cloned();
    entrant.with_context(|| format!("\"{name}\" holds a seat, but is not in the season's file"))
}

fn survivor(roster: &Roster, player: &gyoji_core::Player) -> Result<Entrant> {
    let (name, kind) = (&player.name, player.kind);
    let entrant = listed(roster, name)?;
    ensure!(entrant.kind == kind, "\"{name}\" holds its seat as a {}", kind.name());
    Ok(entrant)
}

fn lineage(previous: Digest, story: &Story, candidates: Vec<String>) -> Lineage {
    let transcript = story
        .chapters
        .last()
        .and_then(|chapter| chapter.transcript.as_ref())
        .expect("the history has its private parts");
    Lineage {
        previous: Some(previous),
        setup: story.latest.next_setup(candidates).expect("the game is over"),
        memories: story.latest.next_memories(&transcript.memories()),
    }
}
