//! The verdicts on many logs, and their players' ratings, from the worker in `survey.js`.

use std::collections::BTreeMap;

use gyoji_core::{Kind, Pins, Place, Problem, inert};
use gyoji_web_kit::words::translated;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{catalogue::Shelf, worker::Worker};

#[derive(Deserialize)]
pub struct Report {
    pub placing: Placing,
    pub verdict: Verdict,
}

#[derive(Deserialize)]
pub struct Placing {
    log: String,
    /// By which a later game names this one. It places even an invalid log.
    pub claimed_digest: Option<String>,
    pub seed_hash: Option<String>,
    pub immune: Option<usize>,
    pub newcomer: Option<usize>,
    /// Its title, if the game is a scenario.
    pub scenario: Option<String>,
    pub is_skirmish: bool,
    /// Only a verified match of Skirmish has one.
    pub ending: Option<Ending>,
}

impl Placing {
    /// The title of a game whose ending a list must not give away.
    pub fn story_title(&self) -> Option<&str> {
        self.scenario.as_deref()
    }

    pub fn is_land_wars(&self) -> bool {
        self.scenario.is_none() && !self.is_skirmish
    }
}

#[derive(Deserialize)]
pub struct Ending {
    pub winner: Option<usize>,
    pub ending: String,
    pub game_ms: u32,
}

#[derive(Deserialize)]
pub struct Verdict {
    pub status: Status,
    pub digest: Option<String>,
    pub signer: Option<String>,
    pub problem: Option<Problem>,
    pub seats: Vec<Player>,
    pub previous: Option<String>,
    pub turns: u32,
    /// Only a verified log has one.
    pub result: Option<Outcome>,
    pub plan: Option<Place>,
    pub claims: Claims,
}

#[derive(Deserialize)]
pub struct Claims {
    pub plan: Finding,
    pub sealed: Finding,
}

#[derive(Deserialize)]
pub struct Finding {
    pub status: Standing,
    detail: String,
    pub data: gyoji_core::Message,
}

impl Finding {
    pub fn render(&self) -> String {
        translated(&self.data).unwrap_or_else(|| self.detail.clone())
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Holds,
    Fails,
    NotChecked,
    NotApplicable,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Verified,
    Invalid,
    Unreadable,
    Unsupported,
    Incomplete,
}

#[derive(Deserialize)]
pub struct Player {
    pub kind: Kind,
    pub name: String,
}

#[derive(Deserialize)]
pub struct Outcome {
    pub standings: Vec<Holdings>,
    /// A game that does not qualify has neither.
    pub winner: Option<usize>,
    pub eliminated: Option<usize>,
}

#[derive(Deserialize)]
pub struct Holdings {
    pub seat: usize,
    pub territories: u32,
}

#[derive(Deserialize)]
pub struct Ratings {
    pub games: u32,
    pub inherited: u32,
    pub players: Vec<Rating>,
    pub left_out: Vec<LeftOut>,
}

#[derive(Deserialize)]
pub struct Rating {
    pub name: String,
    pub label: String,
    pub answered_by: Option<String>,
    pub kind: Kind,
    pub pool: u32,
    /// Set for a pool whose games had the full view.
    pub view: Option<String>,
    pub rating: i32,
    pub rating_95: [i32; 2],
    pub games: u32,
    pub wins: u32,
    pub fallbacks: u32,
    pub trueskill: Option<TrueSkill>,
}

#[derive(Deserialize)]
pub struct TrueSkill {
    pub mu: f64,
    pub sigma: f64,
}

#[derive(Deserialize)]
pub struct League {
    pub games: u32,
    pub friendly: u32,
    pub players: Vec<Rating>,
    pub pairs: Vec<Pair>,
    #[serde(default)]
    pub left_out: Vec<LeftOut>,
}

#[derive(Deserialize)]
pub struct Pair {
    pub labels: [String; 2],
    pub wins: [u32; 2],
    pub draws: u32,
    pub share_95: [u32; 2],
    pub decided: bool,
}

#[derive(Deserialize)]
pub struct Tables {
    pub boards: Vec<Board>,
    pub left_out: Vec<LeftOut>,
}

/// The ratings of one pool of players at one scenario's table.
#[derive(Deserialize)]
pub struct Board {
    pub board: String,
    pub title: String,
    pub pool: u32,
    pub games: u32,
    pub sides: Vec<Side>,
    pub players: Vec<Teammate>,
}

#[derive(Deserialize)]
pub struct Side {
    pub side: String,
    pub roles: Vec<String>,
    pub wins: u32,
}

#[derive(Deserialize)]
pub struct Teammate {
    pub name: String,
    pub label: String,
    pub answered_by: Option<String>,
    pub kind: Kind,
    pub rating: i32,
    pub rating_95: [i32; 2],
    pub rank_95: [u32; 2],
    pub sides_told_apart: bool,
    pub games: u32,
    pub wins: u32,
    pub sides: Vec<SideRating>,
    pub roles: Vec<Wins>,
}

#[derive(Deserialize)]
pub struct SideRating {
    pub rating: Option<i32>,
    pub rating_95: Option<[i32; 2]>,
    pub games: u32,
    pub wins: u32,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Wins {
    pub games: u32,
    pub wins: u32,
}

/// A game's ratings are `None` if the shelf has too many players.
#[derive(Deserialize)]
pub struct Rated {
    pub landwars: Option<Ratings>,
    pub tables: Option<Tables>,
    #[serde(rename = "skirmish")]
    pub duels: Option<League>,
    /// Those of Land Wars, by address.
    pub logs: BTreeMap<String, Shelved>,
    pub plans: Plans,
}

/// How much of each plan a shelf accounts for. `web/analysis/src/plans.rs` writes it.
#[derive(Deserialize)]
pub struct Plans {
    pub plans: Vec<Plan>,
    pub absent: Option<Sentence>,
    pub pooling: Option<Sentence>,
}

#[derive(Deserialize)]
pub struct Plan {
    pub digest: String,
    pub amended: Option<String>,
    pub is_whole: bool,
    pub headline: Sentence,
    pub amendments: Vec<Sentence>,
    pub games: Vec<Sentence>,
}

#[derive(Deserialize)]
pub struct Sentence {
    english: String,
    data: gyoji_core::Message,
}

impl Sentence {
    /// It may quote a player's name.
    pub fn render(&self) -> String {
        inert(&translated(&self.data).unwrap_or_else(|| self.english.clone()))
    }
}

/// How a log stands among the others on its shelf.
#[derive(Deserialize)]
pub struct Shelved {
    /// Why ratings leave it out, as [`LeftOut::why`] gives it.
    pub left_out: Option<String>,
    /// By seat, if it is verified.
    pub labels: Vec<String>,
}

#[derive(Deserialize)]
pub struct LeftOut {
    pub file: String,
    pub why: String,
    pub problem: Option<String>,
    pub problem_data: Option<gyoji_core::Message>,
    pub other: Option<String>,
    pub player: Option<String>,
}

#[derive(Serialize)]
struct Request<'a> {
    page: String,
    shelves: &'a [Shelf],
    pins: Pins,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    read: Option<usize>,
    reports: Option<Vec<Report>>,
    ratings: Vec<Rated>,
    done: bool,
    failed: bool,
}

#[derive(Clone, Copy)]
pub struct Survey {
    /// By the log's address, as `games.json` gives it.
    pub reports: RwSignal<BTreeMap<String, Report>>,
    /// For each shelf that was asked about, by its logs.
    pub ratings: RwSignal<BTreeMap<Vec<String>, Rated>>,
    /// How many logs have been replayed.
    pub read: RwSignal<usize>,
    /// Whether the engine could not run. The next request tries it again.
    pub failed: RwSignal<bool>,
    worker: StoredValue<Option<Worker>, LocalStorage>,
    shelves: StoredValue<Vec<Shelf>>,
    pins: StoredValue<Pins>,
    busy: StoredValue<bool>,
}

impl Survey {
    pub fn new() -> Self {
        Self {
            reports: RwSignal::default(),
            ratings: RwSignal::default(),
            read: RwSignal::new(0),
            failed: RwSignal::new(false),
            worker: StoredValue::new_local(None),
            shelves: StoredValue::default(),
            pins: StoredValue::default(),
            busy: StoredValue::new(false),
        }
    }

    /// Holds the logs to these pins from now on. What was found under others is forgotten.
    pub fn pin(self, pins: &Pins) {
        if *self.pins.read_value() != *pins {
            self.pins.set_value(pins.clone());
            self.stop();
            self.shelves.set_value(Vec::new());
            self.read.set(0);
            self.reports.set(BTreeMap::new());
            self.ratings.set(BTreeMap::new());
        }
    }

    /// Has the worker catch up with these shelves of logs, unless it is still at work.
    pub fn ask(self, shelves: Vec<Shelf>) {
        let is_started = self.worker.read_value().is_some();
        let is_empty = |shelf: &Shelf| shelf.games.is_empty() && shelf.plans.is_empty();
        if self.busy.get_value() || (!is_started && shelves.iter().all(is_empty)) {
            return;
        }
        if !is_started {
            self.worker.set_value(Worker::start("survey.js", move |message| self.hear(message)));
        }
        let (page, pins) = (location().href().unwrap_or_default(), self.pins.get_value());
        let request = Request { page, shelves: &shelves, pins };
        let sent = self.worker.read_value().as_ref().and_then(|worker| worker.send(&request));
        self.shelves.set_value(shelves);
        match sent {
            Some(()) => self.busy.set_value(true),
            None => self.fail(),
        }
    }

    /// Turns to shelves that never change, and drops any work on others.
    pub fn replace(self, shelves: Vec<Shelf>) {
        if *self.shelves.read_value() != shelves || self.failed.get_untracked() {
            self.stop();
            self.read.set(0);
            self.failed.set(false);
            self.ask(shelves);
        }
    }

    fn hear(self, message: Option<Message>) {
        let Some(Message { read, reports, ratings, done, failed: false }) = message else {
            return self.fail();
        };
        if let Some(read) = read {
            self.read.set(read);
        }
        if let Some(reports) = reports {
            let named = reports.into_iter().map(|report| (report.placing.log.clone(), report));
            self.reports.set(named.collect());
            self.ratings
                .set(self.shelves.read_value().iter().map(Shelf::logs).zip(ratings).collect());
        }
        if done {
            self.failed.set(false);
            self.busy.set_value(false);
        }
    }

    fn stop(self) {
        self.worker.set_value(None);
        self.busy.set_value(false);
    }

    fn fail(self) {
        self.stop();
        self.failed.set(true);
    }
}
