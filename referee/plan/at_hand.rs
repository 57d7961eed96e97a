//! Checks logs against the plans and the seals that lie beside them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::Args;
use gyoji_core::{Message, PLAN_BYTES_MAX, PLAN_FILE, Pins, Plan, PlanFault, Plans, Verdict};
use gyoji_research::Abort;
use rayon::prelude::*;

use crate::{aborts, logs, say::say, seal};

/// Enough logs for one pairing to serve hundreds of rounds, and few enough to keep every core busy.
const LOGS_IN_A_BATCH: usize = 32;

#[derive(Args, Default)]
pub struct PlanPins {
    /// The digest of the plan that each log must be a game of, or of an amendment of that plan
    #[arg(long, value_name = "HEX")]
    pub plan: Option<String>,
    /// The digest of a beacon and witnesses to trust for seals, in place of the public ones
    #[arg(long, value_name = "HEX")]
    trust: Option<String>,
}

impl PlanPins {
    pub fn pins(&self) -> Pins {
        Pins { plan: self.plan.clone(), trust: self.trust.clone(), ..Pins::default() }
    }
}

/// The plan files of some folders.
#[derive(Default)]
pub struct AtHand(BTreeMap<PathBuf, Result<Plans, PlanFault>>);

impl AtHand {
    pub fn read<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Self {
        Self(
            folders.into_iter().filter_map(|folder| Some((folder.into(), read(folder)?))).collect(),
        )
    }

    /// Reads the plan beside each planned log, and judges the logs.
    pub fn check<'a>(logs: impl IntoIterator<Item = (&'a Path, &'a mut Verdict)>) -> Self {
        let logs = Vec::from_iter(logs.into_iter().filter(|(_, verdict)| verdict.plan.is_some()));
        let at_hand = Self::read(BTreeSet::from_iter(logs.iter().filter_map(|it| folder_of(it.0))));
        for (folder, plans) in &at_hand.0 {
            if let Err(fault) = plans {
                say(format!(
                    "{} cannot be used: {}",
                    folder.join(PLAN_FILE).display(),
                    fault.message()
                ));
            }
        }
        at_hand.judge(logs);
        at_hand
    }

    /// Judges the claims `plan` and `sealed` of each log.
    pub fn judge<'a>(&self, logs: impl IntoIterator<Item = (&'a Path, &'a mut Verdict)>) {
        let mut logs = Vec::from_iter(logs);
        logs.par_iter_mut().for_each(|(log, verdict)| verdict.check_plan(self.file_beside(log)));
        logs.retain(|(_, verdict)| verdict.seal_request().is_some());
        logs.par_chunks_mut(LOGS_IN_A_BATCH).for_each(check_seals);
    }

    fn file_beside(&self, log: &Path) -> Option<&Result<Plans, PlanFault>> {
        self.0.get(folder_of(log)?)
    }

    pub fn beside(&self, log: &Path) -> Option<&Plans> {
        self.file_beside(log)?.as_ref().ok()
    }

    pub fn fault_beside(&self, log: &Path) -> Option<&PlanFault> {
        self.file_beside(log)?.as_ref().err()
    }

    /// What the referee has noted beside the plans.
    pub fn aborts(&self) -> Vec<Abort> {
        self.0.keys().flat_map(|folder| aborts::in_folder(folder)).map(|(_, abort)| abort).collect()
    }

    pub fn plans(&self) -> impl Iterator<Item = &Plan> {
        self.0.values().flatten().flat_map(Plans::iter)
    }
}

fn folder_of(log: &Path) -> Option<&Path> {
    log.parent().filter(|_| !logs::is_standard_stream(log))
}

fn read(folder: &Path) -> Option<Result<Plans, PlanFault>> {
    let (path, mut bytes) = (folder.join(PLAN_FILE), Vec::new());
    let read = |file: File| file.take(PLAN_BYTES_MAX as u64 + 1).read_to_end(&mut bytes);
    // To open a pipe of that name would be to wait for ever.
    Some(match path.is_file().then(|| File::open(&path).and_then(read))? {
        Ok(_) => Plans::read(&bytes),
        Err(error) => Err(unreadable(&error)),
    })
}

fn unreadable(error: &io::Error) -> PlanFault {
    PlanFault::Unreadable(Message::verbatim(error))
}

fn check_seals(logs: &mut [(&Path, &mut Verdict)]) {
    let published = Vec::from_iter(logs.iter().map(|(log, verdict)| {
        let number = verdict.plan.as_ref().map_or(0, |plan| plan.place.number);
        let beside = |folder| [0, number].map(|game| seal::published_beside(folder, game)).concat();
        folder_of(log).map(beside).unwrap_or_default()
    }));
    let requests = logs.iter().filter_map(|(_, verdict)| verdict.seal_request());
    let reports =
        gyoji_seal::check(&Vec::from_iter(requests.zip(published.iter().map(Vec::as_slice))));
    for ((_, verdict), report) in logs.iter_mut().zip(reports) {
        verdict.check_seals(&report);
    }
}
