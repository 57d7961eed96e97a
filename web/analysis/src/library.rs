//! The logs of a site's shelves, which may change while the page is open.

use std::collections::BTreeMap;

use gyoji_core::{Checked, Digest, Game, Pins, Replay, UnknownGame, Verdict, game_of, link};
use gyoji_landwars::{LandWars, Seat};
use gyoji_research::{
    AnsweringModels, Contest, GameId, Log, Ratings, Reason, Results, Unfit, duels, judge, labels,
    teams,
};
use gyoji_scenario::Play;
use gyoji_skirmish::{Match, Outcome};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{json, read, replay_of};

/// What places a log in its season, beyond its verdict.
#[derive(Default, Serialize)]
struct Placing {
    log: String,
    claimed_digest: Option<Digest>,
    seed_hash: Option<Digest>,
    immune: Option<Seat>,
    newcomer: Option<Seat>,
    /// The title of a scenario, which is empty if its header does not hold.
    scenario: Option<String>,
    is_skirmish: bool,
    ending: Option<Outcome>,
    #[serde(skip)]
    id: Option<GameId>,
    #[serde(skip)]
    duel: Option<Result<duels::Duel, Unfit>>,
    #[serde(skip)]
    contest: Option<Result<Contest, Unfit>>,
    #[serde(skip)]
    table: Option<Result<teams::Contest, Unfit>>,
}

impl Placing {
    fn of<G: Results>(log: String, replay: &Replay<G>) -> Self {
        Self {
            log,
            claimed_digest: replay.claimed_digest(),
            seed_hash: replay.header().map(|header| header.seed_hash),
            id: GameId::of(replay),
            ..Self::default()
        }
    }
}

#[derive(Serialize)]
struct Report<'a> {
    placing: &'a Placing,
    verdict: &'a Verdict,
}

/// How a log of Land Wars stands among the others on its shelf.
#[derive(Serialize)]
struct Shelved<'a> {
    left_out: Option<Reason>,
    /// By seat, if it is verified.
    labels: Vec<&'a str>,
}

/// Logs that have been replayed, by name. Their bytes are not kept.
#[wasm_bindgen]
#[derive(Default)]
pub struct Library {
    placings: Vec<Placing>,
    checked: Vec<Checked>,
}

#[wasm_bindgen]
impl Library {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces a log, and gives the status that it has by itself.
    pub fn put(&mut self, log: String, source: &JsValue) -> String {
        self.remove(&log);
        // Not through the registry, which would bring every game's bots and prompts into this bundle.
        let (source, pins) = (read(source), &Pins::default());
        let game = source.as_ref().ok().and_then(|file| game_of(file));
        let (placing, checked): (_, Checked) = match game.as_deref() {
            Some(LandWars::NAME) => {
                let replay = replay_of::<LandWars>(source, pins);
                let setup = replay.header().map(|header| &header.setup);
                let placing = Placing {
                    immune: setup.and_then(|setup| setup.immune),
                    newcomer: setup.and_then(|setup| Some(setup.newcomer.as_ref()?.seat)),
                    contest: Some(gyoji_landwars::results::contest(&replay)),
                    ..Placing::of(log, &replay)
                };
                (placing, replay.into())
            }
            Some(Play::NAME) => {
                let mut replay = replay_of::<Play>(source, pins);
                let title = replay.header().map(|header| header.setup.scenario.title.clone());
                let placing = Placing {
                    scenario: Some(title.unwrap_or_default()),
                    table: Some(gyoji_scenario::results::contest(&replay)),
                    ..Placing::of(log, &replay)
                };
                // A list of games gives no ending away.
                replay.verdict.clear_result();
                (placing, replay.into())
            }
            Some(Match::NAME) => {
                let mut replay = replay_of::<Match>(source, pins);
                let placing = Placing {
                    is_skirmish: true,
                    ending: replay.finished().and_then(Game::outcome),
                    duel: Some(gyoji_skirmish::results::duel(&replay)),
                    ..Placing::of(log, &replay)
                };
                // The site reads a verdict's result as that of Land Wars.
                replay.verdict.result = None;
                (placing, replay.into())
            }
            _ => {
                let replay = replay_of::<UnknownGame>(source, pins);
                let contest = Some(Err(Unfit::unverified(&replay)));
                (Placing { log, contest, ..Placing::default() }, replay.into())
            }
        };
        let status = checked.verdict.status;
        self.placings.push(placing);
        self.checked.push(checked);
        status.name().into()
    }

    pub fn remove(&mut self, log: &str) {
        if let Some(index) = self.placings.iter().position(|placing| placing.log == log) {
            self.placings.remove(index);
            self.checked.remove(index);
        }
    }

    /// Checks the logs against each other, and reports on each, as JSON.
    /// A log that this refutes stays refuted until it is put again.
    pub fn link(&mut self) -> String {
        link(&mut self.checked);
        let both = self.placings.iter().zip(&self.checked);
        let reports = both.map(|(placing, checked)| Report { placing, verdict: &checked.verdict });
        json(&reports.collect::<Vec<_>>())
    }

    /// The ratings over some of the logs, as JSON. A game's are `null` if it has too many players.
    pub fn ratings(&self, logs: Vec<String>, titles: Vec<String>) -> String {
        let titles = Vec::from_iter(logs.into_iter().zip(titles));
        let landwars = self.logs(&titles, |placing| placing.contest.as_ref());
        let tables = self.logs(&titles, |placing| placing.table.as_ref());
        let duels = self.logs(&titles, |placing| placing.duel.as_ref());

        let (addresses, landwars): (Vec<_>, Vec<_>) = landwars.unzip();
        let reasons = Vec::from_iter(judge(&landwars).into_iter().map(|it| Some(it?.why)));
        let models = AnsweringModels::of(&landwars);
        let seated =
            landwars.iter().map(|log| log.id.map(|id| models.players(id)).unwrap_or_default());
        let seated = Vec::from_iter(seated);
        let counted = seated.iter().zip(&reasons).filter(|(_, why)| why.is_none());
        let labels = labels(counted.flat_map(|(players, _)| players));
        let shelved = seated.iter().zip(&reasons).map(|(players, &left_out)| {
            let labels = players.iter().map(|it| labels.get(it).unwrap_or(&it.name).as_str());
            Shelved { left_out, labels: labels.collect() }
        });
        let shelved = BTreeMap::from_iter(addresses.into_iter().zip(shelved));
        let tables = teams::Ratings::of(tables.map(|(_, log)| log)).ok();
        let skirmish = duels::Ratings::of(duels.map(|(_, log)| log)).ok();
        let landwars = Ratings::of(landwars).ok();
        json(&serde_json::json!({
            "landwars": landwars, "tables": tables, "skirmish": skirmish, "logs": shelved,
        }))
    }

    /// Of a shelf's addresses and titles, in its order, the logs of which `pick` takes some content.
    fn logs<'a, T: 'a>(
        &'a self,
        titles: &'a [(String, String)],
        pick: fn(&Placing) -> Option<&Result<T, Unfit>>,
    ) -> impl Iterator<Item = (&'a str, Log<'a, T>)> {
        let known = self.placings.iter().zip(&self.checked);
        let mut known = BTreeMap::from_iter(known.map(|both| (both.0.log.as_str(), both)));
        titles.iter().filter_map(move |(address, file)| {
            let (placing, checked) = known.remove(address.as_str())?;
            let content = pick(placing)?;
            let log = Log { file, verdict: &checked.verdict, id: placing.id.as_ref(), content };
            Some((placing.log.as_str(), log))
        })
    }
}
