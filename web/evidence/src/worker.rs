//! The part of the bundle that runs in a worker, for `web/js/evidence-worker.js`.

use gyoji_core::{Pins, Status};
use gyoji_evidence::{Evidence, Log, Reading};
use gyoji_web_inputs::{Beside, PlanFiles, bytes_of, checked_plan, is_unfetched, pins_of};
use js_sys::Function;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::dossier;

#[wasm_bindgen]
pub struct EvidenceWorker {
    pins: Pins,
    beside: Beside,
    plans: PlanFiles,
    /// Each with the address of its plan.
    readings: Vec<(String, Reading)>,
    unfetched: usize,
}

#[derive(Serialize)]
struct Conclusion {
    outline: String,
    settled: bool,
}

#[wasm_bindgen]
impl EvidenceWorker {
    #[wasm_bindgen(constructor)]
    pub fn new(pins: &JsValue, beside: Beside) -> Self {
        Self {
            pins: pins_of(pins),
            beside,
            plans: PlanFiles::default(),
            readings: Vec::new(),
            unfetched: 0,
        }
    }

    pub async fn add(&mut self, name: String, source: JsValue, plan: String) {
        self.unfetched += usize::from(is_unfetched(&source));
        let mut reading = Reading::new(name, bytes_of(&source), &self.pins);
        self.plans.check(&self.beside, &plan, reading.verdict_mut()).await;
        self.readings.push((plan, reading));
    }

    pub async fn finish(mut self, hear: Function) -> Result<JsValue, JsValue> {
        let logs = self.readings.iter_mut().map(|(plan, log)| (plan.as_str(), log.verdict_mut()));
        self.beside.check_seals(logs.collect()).await;
        let plans = Vec::from_iter(
            self.readings.iter_mut().map(|(_, log)| checked_plan(log.verdict_mut())),
        );
        let evidence = Evidence::new(self.readings.into_iter().map(|(_, log)| log).collect());
        let may_change = |log: &Log| matches!(log.status, Status::Incomplete | Status::Unreadable);
        let settled = !evidence.logs.iter().any(may_change);
        let (outline, days) = dossier::split(evidence, &plans, self.unfetched);
        for day in days {
            hear.call1(&JsValue::NULL, &json(&day).into())?;
        }
        Ok(serde_wasm_bindgen::to_value(&Conclusion { outline: json(&outline), settled })?)
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("evidence serialises")
}
