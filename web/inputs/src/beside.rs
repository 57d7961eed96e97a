//! The checks that follow a replay: of the log's plan, of its seals, and against the game before it.

use gyoji_core::{
    Checked, Digest, Game, Pins, PlanFault, Plans, SealOutcome, SealReport, Standing, Verdict, link,
};
use js_sys::{Array, Promise, Reflect};
use serde::{Deserialize, de::value};
use wasm_bindgen::prelude::*;

use crate::source::{bytes_of, replay_of};

#[wasm_bindgen]
extern "C" {
    /// Gets the files beside a log. `web/js/lib/beside.js` describes it.
    pub type Beside;

    #[wasm_bindgen(method)]
    fn plan(this: &Beside, address: &str) -> Promise;

    #[wasm_bindgen(method)]
    fn seals(this: &Beside, requests: Array) -> Promise;

    #[wasm_bindgen(method)]
    fn previous(this: &Beside) -> Option<Promise>;
}

impl Beside {
    /// Both checks, for one log whose plan is at `address`.
    pub async fn check(&self, address: &str, verdict: &mut Verdict) {
        if awaits_plan(verdict) {
            verdict.check_plan(self.plan_bytes(address).await.as_deref().map(Plans::read).as_ref());
        }
        self.check_seals(vec![(address, verdict)]).await;
    }

    /// Judges the claim `previous` of the log in `source`, if the page names the game before it.
    pub async fn check_previous<G: Game>(&self, source: &JsValue, verdict: &mut Verdict) {
        let is_wanted = verdict.previous.is_some() && verdict.status.is_sound();
        let Some(fetching) = is_wanted.then(|| self.previous()).flatten() else { return };
        let earlier = fetching.await.unwrap_or_default();
        // Linking takes a replay for good, and the page still needs its own.
        let replayed = |source| Checked::from(replay_of::<G>(bytes_of(source), &Pins::default()));
        let mut logs = [replayed(&earlier), replayed(source)];
        std::mem::swap(verdict, &mut logs[1].verdict);
        link(&mut logs);
        std::mem::swap(verdict, &mut logs[1].verdict);
    }

    async fn plan_bytes(&self, address: &str) -> Option<Vec<u8>> {
        bytes_of(&self.plan(address).await.ok()?).ok()
    }

    /// Checks the seals of many logs in one batch. Each log comes with the address of its plan.
    /// One that gets no report keeps the claim `sealed` as not checked. Says whether any got one.
    pub async fn check_seals(&self, mut logs: Vec<(&str, &mut Verdict)>) -> bool {
        let requests = Array::new();
        logs.retain(|(address, verdict)| {
            let Some((request, plan)) = verdict.seal_request().zip(verdict.plan.as_ref()) else {
                return false;
            };
            let request = serde_json::to_string(request).expect("a request serialises");
            let number = plan.place.number;
            requests.push(&Array::of3(&request.into(), &(*address).into(), &number.into()));
            true
        });
        if logs.is_empty() {
            return false;
        }
        let Ok(Ok(reports)) = self.seals(requests).await.map(JsCast::dyn_into::<Array>) else {
            return false;
        };
        let mut has_reports = false;
        for ((_, verdict), report) in logs.into_iter().zip(reports.iter()) {
            if let Some(report) = read_report(&report) {
                verdict.check_seals(&report);
                has_reports = true;
            }
        }
        has_reports
    }
}

/// This is written out, since serde's reader of JavaScript values would add kilobytes to every embed.
fn read_report(report: &JsValue) -> Option<SealReport> {
    let member = |name: &str| Reflect::get(report, &name.into()).ok();
    let mut outcomes = Vec::new();
    for word in member("outcomes")?.dyn_into::<Array>().ok()?.iter() {
        let word = word.as_string()?;
        let word = value::StrDeserializer::<value::Error>::new(&word);
        outcomes.push(SealOutcome::deserialize(word).ok()?);
    }
    Some(SealReport { is_built_in: member("is_built_in")?.as_bool()?, outcomes })
}

/// The digest of a log's plan, if the log has been checked against that plan.
pub fn checked_plan(verdict: &Verdict) -> Option<Digest> {
    let plan = verdict.plan.as_ref()?;
    (verdict.claims.plan.status == Standing::Holds).then_some(plan.place.digest)
}

fn awaits_plan(verdict: &Verdict) -> bool {
    verdict.plan.is_some() && verdict.status.is_sound()
}

/// The plan files of many logs, so that each is fetched and read once.
#[derive(Default)]
pub struct PlanFiles(Vec<PlanFile>);

struct PlanFile {
    address: String,
    /// The hash of its bytes and what they hold, if it could be fetched.
    found: Option<(Digest, Result<Plans, PlanFault>)>,
}

impl PlanFiles {
    pub fn get(&self, address: &str) -> Option<&Result<Plans, PlanFault>> {
        let file = self.0.iter().find(|file| file.address == address)?;
        file.found.as_ref().map(|(_, plans)| plans)
    }

    /// Fetches one file, and says whether it has changed. A fetch that fails changes nothing.
    pub async fn refresh(&mut self, beside: &Beside, address: &str) -> bool {
        let at = self.0.iter().position(|file| file.address == address).unwrap_or_else(|| {
            self.0.push(PlanFile { address: address.into(), found: None });
            self.0.len() - 1
        });
        let Some(bytes) = beside.plan_bytes(address).await else { return false };
        let (found, hash) = (&mut self.0[at].found, Digest::of(&bytes));
        let is_new = found.as_ref().is_none_or(|(known, _)| *known != hash);
        if is_new {
            *found = Some((hash, Plans::read(&bytes)));
        }
        is_new
    }

    /// Judges the claim `plan`, if the log names one, by the file at `address`.
    pub async fn check(&mut self, beside: &Beside, address: &str, verdict: &mut Verdict) {
        if !awaits_plan(verdict) {
            return;
        }
        if self.0.iter().all(|file| file.address != address) {
            self.refresh(beside, address).await;
        }
        verdict.check_plan(self.get(address));
    }
}
