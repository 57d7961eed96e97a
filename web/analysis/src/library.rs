//! The records of a site's logs, which may change while the page is open.
//! `web/js/lib/surveyor.js` decides what to fetch, and when.

use std::collections::{BTreeMap, BTreeSet};

use gyoji_core::{Pins, Plans, Status};
use gyoji_summary::{Draft, Entry, Finding, Overview, Record, Shelf, read_shelves, replay};
use gyoji_web_inputs::{Beside, PlanFiles, bytes_of, pins_of};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::json;

struct Known {
    /// The address of the plan that it may name.
    plan: String,
    record: Record,
    is_remembered: bool,
}

/// What a log came to, by itself.
#[derive(Serialize)]
struct Finished {
    log: String,
    status: Status,
    /// Whether a check could not be made for want of some code, which may yet arrive.
    awaits_code: bool,
    /// Its record, if that is worth remembering.
    memory: Option<String>,
}

/// Logs are known by their addresses in `games.json`. Their bytes are not kept.
#[wasm_bindgen]
pub struct Library {
    pins: Pins,
    beside: Beside,
    shelves: Vec<Shelf>,
    plans: PlanFiles,
    /// The addresses of the plans that have been asked for.
    asked: BTreeSet<String>,
    known: BTreeMap<String, Known>,
    /// Each with its address and that of its plan.
    drafts: Vec<(String, String, Draft)>,
}

#[wasm_bindgen]
pub fn hash_of(file: &[u8]) -> String {
    gyoji_summary::hash_of(file).to_string()
}

/// Takes the JavaScript engine of script games.
#[wasm_bindgen]
pub fn install(quickjs: &js_sys::WebAssembly::Module) -> Result<(), JsValue> {
    gyoji_script::install(quickjs)
}

fn lacks_engine(draft: &Draft) -> bool {
    draft.verdict.problem.as_ref().is_some_and(|problem| problem.data.has_code("script.no_engine"))
}

#[wasm_bindgen]
impl Library {
    #[wasm_bindgen(constructor)]
    pub fn new(pins: &JsValue, beside: Beside) -> Self {
        let (shelves, plans, asked, known, drafts) = Default::default();
        Self { pins: pins_of(pins), beside, shelves, plans, asked, known, drafts }
    }

    /// Takes the shelves, as JSON, and forgets the logs that none of them has.
    pub fn shelve(&mut self, shelves: &str) -> Result<(), JsError> {
        self.shelves = read_shelves(shelves)?;
        let listed =
            BTreeSet::from_iter(self.shelves.iter().flat_map(|it| &it.games).map(|it| &it.log));
        self.known.retain(|log, _| listed.contains(log));
        Ok(())
    }

    /// Fetches the plans at `listed`, and those that the logs name. If any has changed, it gives the
    /// logs that must be checked again.
    pub async fn refresh_plans(&mut self, listed: Vec<String>) -> Option<Vec<String>> {
        let planned = || self.known.iter().filter(|(_, it)| it.record.place.is_some());
        self.asked = planned().map(|(_, it)| it.plan.clone()).chain(listed).collect();
        let mut changed = BTreeSet::new();
        for address in &self.asked {
            if self.plans.refresh(&self.beside, address).await {
                changed.insert(address);
            }
        }
        let is_stale = |it: &Known| {
            changed.contains(&it.plan) && !it.record.stands_with(self.plans_at(&it.plan))
        };
        let stale = planned().filter(|(_, it)| is_stale(it)).map(|(log, _)| log.clone());
        (!changed.is_empty()).then(|| stale.collect())
    }

    /// Takes a record that was remembered, and says so, if it still stands.
    pub async fn recall(&mut self, log: String, plan: String, memory: String) -> bool {
        let Ok(record) = serde_json::from_str::<Record>(&memory) else { return false };
        if record.place.is_some() {
            self.ask_for(&plan).await;
        }
        let stands = record.stands_with(self.plans_at(&plan));
        if stands {
            self.known.insert(log, Known { plan, record, is_remembered: true });
        }
        stands
    }

    /// Replays a log, and says whether that is news. A host's error page or a stale copy is no news
    /// of a game in progress. If it `may_wait`, it gives `None` for a log that needs [`install`] first.
    pub fn replay(
        &mut self,
        log: String,
        plan: String,
        source: &JsValue,
        may_wait: bool,
    ) -> Option<bool> {
        let draft =
            bytes_of(source).map_or_else(Draft::unreadable, |file| replay(&file, &self.pins));
        if may_wait && lacks_engine(&draft) {
            return None;
        }
        let running = self.known.get(&log).filter(|it| it.record.status == Status::Incomplete);
        let is_news = running.is_none_or(|known| match draft.verdict.status {
            Status::Unreadable => false,
            Status::Incomplete => draft.verdict.turns >= known.record.turns,
            _ => true,
        });
        if is_news {
            self.drafts.push((log, plan, draft));
        }
        Some(is_news)
    }

    /// Checks what has been replayed with its plans, and with all its seals in one batch.
    /// It gives each `Finished`, as JSON.
    pub async fn finish(&mut self) -> String {
        let mut drafts = std::mem::take(&mut self.drafts);
        for (_, plan, draft) in drafts.iter_mut().filter(|(.., it)| it.verdict.plan.is_some()) {
            self.ask_for(plan).await;
            draft.verdict.check_plan(self.plans.get(plan));
        }
        self.beside
            .check_seals(
                drafts.iter_mut().map(|(_, plan, it)| (&**plan, &mut it.verdict)).collect(),
            )
            .await;
        let mut finished = Vec::new();
        for (log, plan, draft) in drafts {
            let awaits_code = draft.verdict.seal_request().is_some() || lacks_engine(&draft);
            let record = draft.finish(self.plans_at(&plan));
            let memory = record.is_settled().then(|| json(&record));
            finished.push(Finished {
                log: log.clone(),
                status: record.status,
                awaits_code,
                memory,
            });
            self.known.insert(log, Known { plan, record, is_remembered: false });
        }
        json(&finished)
    }

    /// The head of the first shelf's front page, from only these logs, as JSON.
    pub fn lead(&self, logs: Vec<String>) -> String {
        let record =
            |entry: &Entry| self.known.get(&entry.log).filter(|_| logs.contains(&entry.log));
        let lead = |shelf| Overview::new(shelf, |entry| Some(&record(entry)?.record), []).lead();
        json(&self.shelves.first().map(lead).unwrap_or_default())
    }

    /// The `Finding` of one shelf for the page at `address`, both as JSON. `listed` are its plans.
    pub fn finding(
        &self,
        shelf: usize,
        listed: Vec<String>,
        address: &str,
        wanting: usize,
    ) -> Result<String, JsError> {
        let shelf =
            self.shelves.get(shelf).ok_or_else(|| JsError::new("there is no such shelf"))?;
        let known = || shelf.games.iter().filter_map(|entry| self.known.get(&entry.log));
        let named = known().filter(|it| it.record.place.is_some()).map(|it| &it.plan);
        let plans = BTreeSet::from_iter(named.chain(&listed))
            .into_iter()
            .filter_map(|it| self.plans_at(it));
        let record = |entry: &Entry| Some(&self.known.get(&entry.log)?.record);
        let overview = Overview::new(shelf, record, plans.flat_map(Plans::iter));
        let mut finding: Finding = overview.finding(&serde_json::from_str(address)?);
        finding.tally.remembered = known().filter(|it| it.is_remembered).count();
        finding.tally.wanting = wanting;
        Ok(json(&finding))
    }
}

impl Library {
    async fn ask_for(&mut self, plan: &str) {
        if self.asked.insert(plan.into()) {
            self.plans.refresh(&self.beside, plan).await;
        }
    }

    fn plans_at(&self, address: &str) -> Option<&Plans> {
        self.plans.get(address)?.as_ref().ok()
    }
}
