//! The logs, and the plans, seals and notes that lie beside them.

use std::collections::BTreeMap;

use gyoji_core::{
    Checked, LOG_BYTES_MAX, Message, PLAN_BYTES_MAX, PLAN_FILE, PlanFault, Plans, too_large,
};
use gyoji_research::Abort;
use gyoji_seal::{Published, SEALS_BYTES_MAX, seals_file};
use wasm_bindgen::prelude::*;

/// Enough logs for one pairing to serve hundreds of rounds, without holding every log's seals at once.
const LOGS_IN_A_BATCH: usize = 32;

#[wasm_bindgen]
extern "C" {
    /// `web/js/verifier.d.ts` describes it.
    pub type Disk;

    #[wasm_bindgen(method, catch)]
    fn read(this: &Disk, log: usize, limit: usize) -> Result<Option<Vec<u8>>, js_sys::Error>;

    #[wasm_bindgen(method, js_name = folderOf)]
    fn folder_of(this: &Disk, log: usize) -> Option<String>;

    #[wasm_bindgen(method, catch, js_name = readIn)]
    fn read_in(
        this: &Disk,
        folder: &str,
        name: &str,
        limit: usize,
    ) -> Result<Option<Vec<u8>>, js_sys::Error>;

    #[wasm_bindgen(method, js_name = abortNotes)]
    fn abort_notes(this: &Disk, folder: &str) -> Vec<String>;
}

fn reason(error: js_sys::Error) -> Message {
    Message::verbatim(String::from(error.message()))
}

impl Disk {
    pub fn log(&self, log: usize) -> Result<Vec<u8>, Message> {
        self.read(log, LOG_BYTES_MAX).map_err(reason)?.ok_or_else(too_large)
    }
}

/// The plan files of the folders that hold planned logs.
pub struct Folders<'a> {
    disk: &'a Disk,
    plans: BTreeMap<String, Option<Result<Plans, PlanFault>>>,
    pub warnings: Vec<String>,
}

impl<'a> Folders<'a> {
    pub fn new(disk: &'a Disk) -> Self {
        Self { disk, plans: BTreeMap::new(), warnings: Vec::new() }
    }

    /// Judges the claims `plan` and `sealed` of each log.
    pub fn check_plans_and_seals(&mut self, logs: &mut [Checked]) {
        let mut sealed = Vec::new();
        for (at, Checked { verdict, .. }) in logs.iter_mut().enumerate() {
            let Some(number) = verdict.plan.as_ref().map(|plan| plan.place.number) else {
                continue;
            };
            let folder = self.disk.folder_of(at);
            verdict.check_plan(folder.as_deref().and_then(|folder| self.plan_in(folder)));
            if verdict.seal_request().is_some() {
                sealed.push((verdict, folder, number));
            }
        }
        for batch in sealed.chunks_mut(LOGS_IN_A_BATCH) {
            let published = Vec::from_iter(batch.iter().map(|(_, folder, number)| {
                let beside =
                    |folder| [0, *number].map(|game| self.published(folder, game)).concat();
                folder.as_deref().map(beside).unwrap_or_default()
            }));
            let requests = batch.iter().filter_map(|(verdict, ..)| verdict.seal_request());
            let requests = Vec::from_iter(requests.zip(published.iter().map(Vec::as_slice)));
            let reports = gyoji_seal::check(&requests);
            for ((verdict, ..), report) in batch.iter_mut().zip(reports) {
                verdict.check_seals(&report);
            }
        }
    }

    fn plan_in(&mut self, folder: &str) -> Option<&Result<Plans, PlanFault>> {
        let read = || {
            let file = self.disk.read_in(folder, PLAN_FILE, PLAN_BYTES_MAX).transpose()?;
            let file = file.map_err(|error| PlanFault::Unreadable(reason(error)));
            Some(file.and_then(|bytes| Plans::read(&bytes)).inspect_err(|fault| {
                let why = fault.message();
                self.warnings.push(format!("{PLAN_FILE} in {folder} cannot be used: {why}"));
            }))
        };
        self.plans.entry(folder.into()).or_insert_with(read).as_ref()
    }

    /// A damaged file gives a warning and nothing else, since each log holds its own proofs.
    fn published(&mut self, folder: &str, game: u32) -> Vec<Published> {
        let name = seals_file(game);
        let file = self.disk.read_in(folder, &name, SEALS_BYTES_MAX).map_err(reason);
        let read = |file: Option<Vec<u8>>| file.map_or(Ok(vec![]), |it| Published::read_all(&it));
        file.and_then(read).unwrap_or_else(|why| {
            let warning = format!("cannot read {name} in {folder}: {why}");
            self.warnings.push(format!("Commitments are passed over: {warning}"));
            Vec::new()
        })
    }

    pub fn plans(&self) -> impl Iterator<Item = &Plans> {
        self.plans.values().flatten().flatten()
    }

    /// What the referee has noted beside the plans. A note that cannot be read is passed over.
    pub fn aborts(&self) -> Vec<Abort> {
        let folders = self.plans.iter().filter(|(_, file)| file.is_some());
        let notes = folders.flat_map(|(folder, _)| self.disk.abort_notes(folder));
        notes.filter_map(|note| serde_json::from_str(&note).ok()).collect()
    }
}
