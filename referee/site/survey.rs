//! What a site's source holds just now. Only what has changed since the last look is read.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, bail};
use gyoji_core::{Digest, PLAN_FILE};
use gyoji_research::Abort;
use serde::{Deserialize, Serialize};

use super::{
    Secrecy, Source,
    examine::{Examined, Outcome, Shown, examine},
    hold::{Facts, Hold, hold},
    plan_files, shelf,
};
use crate::{
    aborts, cache::Cache, files, plan::AtHand, say::say, site_settings::SiteSettings,
    timetable::Due,
};

#[derive(Default)]
pub struct Survey {
    pub secrecy: Secrecy,
    pub settings: Option<SiteSettings>,
    /// The plans and the seals.
    pub plan_files: Vec<SourceFile>,
    pub at_hand: Arc<AtHand>,
    /// In order of name.
    pub logs: Vec<Log>,
    /// Why each file that has a fitting name is not given out.
    pub left_out: BTreeMap<String, String>,
    pub due: Option<Due>,
    pub aborts: Vec<Abort>,
}

#[derive(Clone, PartialEq)]
pub struct SourceFile {
    /// Its path in the site's `logs/`.
    pub name: String,
    pub path: PathBuf,
    pub hash: Digest,
}

#[derive(Clone)]
pub struct Log {
    pub file: SourceFile,
    pub shown: Result<Arc<Shown>, Hold>,
}

/// What is remembered of a log. Its hold is not, since journals and other matches come and go
/// while it stays the same.
#[derive(Clone, Serialize, Deserialize)]
struct Known {
    facts: Option<Facts>,
    /// `None` if it has only been seen while it was held back.
    shown: Option<(Basis, Result<Arc<Shown>, String>)>,
}

/// All that a log was judged by, beside its own bytes.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Basis {
    private: bool,
    plan: Option<Digest>,
    seals: [Option<Digest>; 2],
}

pub struct Surveyor {
    source: Source,
    /// The site's own folder, which may lie among the logs.
    out: Option<PathBuf>,
    logs: Cache<Known>,
    plan_files: Cache<Result<(), String>>,
    last: Arc<Survey>,
    has_looked: bool,
    /// What has been said, and is still so.
    notices: BTreeSet<String>,
}

impl Surveyor {
    /// It remembers only as long as it lasts.
    pub fn new(source: Source) -> Result<Self> {
        let last = Survey { settings: source.settings()?, ..Survey::default() }.into();
        let (out, logs, plan_files, has_looked, notices) = Default::default();
        Ok(Self { source, out, logs, plan_files, last, has_looked, notices })
    }

    /// Remembers from run to run, for the site in `out`, or else for the one that is served.
    pub fn with_cache(mut self, out: Option<&Path>) -> Self {
        if let Some(path) = self.source.cache_path(out) {
            self.logs = Cache::open(path.with_extension("logs"));
            self.plan_files = Cache::open(path.with_extension("plans"));
        }
        Self { out: out.map(Into::into), ..self }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Gives the very same survey for as long as nothing changes. Says what the operator should know, once.
    pub fn look(&mut self) -> Result<Arc<Survey>> {
        let mut survey = Survey { secrecy: self.source.secrecy, ..Survey::default() };
        let mut notices = BTreeSet::new();
        // A slip in an edit must not stop a site that nobody is watching.
        survey.settings = self.source.settings().unwrap_or_else(|fault| {
            notices.insert(format!("The site keeps its earlier settings: {fault:#}"));
            self.last.settings.clone()
        });
        let is_outside = |(_, path): &(String, PathBuf)| {
            self.out.as_ref().is_none_or(|out| !path.starts_with(out))
        };
        // The logs are listed first, since a game that has just begun may need a plan that is newer still.
        let mut logs = shelf::named_logs(&self.source.path)?;
        let mut plan_files = shelf::named_plan_files(&self.source.path)?;
        logs.retain(is_outside);
        plan_files.retain(is_outside);
        self.add_plan_files(&mut survey, plan_files);
        self.add_logs(&mut survey, logs);
        survey.due = self.due(&survey);
        survey.aborts = survey.find_aborts();
        self.logs.save();
        self.plan_files.save();
        if let Some((name, fault)) = survey.left_out.first_key_value()
            && survey.logs.is_empty()
            && self.source.path.is_file()
        {
            bail!("cannot publish {name}: {fault}");
        }
        notices.extend(survey.notices());
        notices.difference(&self.notices).for_each(say);
        self.notices = notices;
        if !std::mem::replace(&mut self.has_looked, true) || !survey.is_same_as(&self.last) {
            self.last = survey.into();
        }
        Ok(self.last.clone())
    }

    /// Whether one log is still as it was found. It costs no look at the others.
    pub fn is_unchanged(&mut self, Log { file, shown }: &Log) -> bool {
        self.logs.get(&file.path).is_some_and(|(hash, known)| {
            hash == file.hash && self.hold(&file.path, known.facts).as_ref() == shown.as_ref().err()
        })
    }

    pub fn is_plan_file_unchanged(&mut self, file: &SourceFile) -> bool {
        self.plan_files.get(&file.path).is_some_and(|(hash, _)| hash == file.hash)
    }

    fn hold(&self, path: &Path, facts: Option<Facts>) -> Option<Hold> {
        hold(path, facts, self.source.secrecy.trust_players)
    }

    fn add_plan_files(&mut self, survey: &mut Survey, named: Vec<(String, PathBuf)>) {
        for (name, path) in named {
            let found = self.plan_files.get(&path).or_else(|| {
                let hash = files::hash(&path).ok()?;
                let finding = plan_files::read(&path).map(drop).map_err(String::from);
                self.plan_files.put(&path, hash, finding.clone());
                Some((hash, finding))
            });
            match found {
                Some((hash, Ok(()))) => survey.plan_files.push(SourceFile { name, path, hash }),
                Some((_, Err(fault))) => drop(survey.left_out.insert(name, fault)),
                None => drop(survey.left_out.insert(name, "the file cannot be read".into())),
            }
        }
        survey.at_hand = match survey.plans().eq(self.last.plans()) {
            true => self.last.at_hand.clone(),
            false => AtHand::read(survey.plans().filter_map(|plan| plan.path.parent())).into(),
        };
    }

    fn add_logs(&mut self, survey: &mut Survey, named: Vec<(String, PathBuf)>) {
        let hashes = BTreeMap::from_iter(survey.plan_files.iter().map(|it| (&*it.path, it.hash)));
        let private = self.source.secrecy.private;
        let basis_of = |log: &Path, shown: &Result<Arc<Shown>, String>| {
            let place = shown.as_ref().ok().and_then(|shown| shown.record.place);
            let hash = |name: String| hashes.get(&*log.with_file_name(name)).copied();
            let [plan, seals @ ..] =
                place.map_or([None; 3], |place| plan_files::names_for(place.number).map(hash));
            Basis { private, plan, seals }
        };
        let (mut found, mut unknown) = (Vec::new(), Vec::new());
        for (name, path) in named {
            match self.recall(&path, &survey.at_hand, &basis_of) {
                Some(known) => found.push((name, path, Ok(known))),
                None => unknown.push((name, path)),
            }
        }
        let paths = Vec::from_iter(unknown.iter().map(|(_, path)| path.as_path()));
        let examined = examine(&paths, self.source.secrecy, &survey.at_hand);
        for ((name, path), log) in unknown.into_iter().zip(examined) {
            if let Ok(Examined { hash, facts, outcome }) = &log {
                let shown = match outcome {
                    Outcome::Shown(shown) => Some(Ok(shown.clone())),
                    Outcome::LeftOut(why) => Some(Err(why.clone())),
                    Outcome::Held(_) => None,
                };
                let shown = shown.map(|shown| (basis_of(&path, &shown), shown));
                self.logs.put(&path, *hash, Known { facts: *facts, shown });
            }
            found.push((name, path, log));
        }
        found.sort_by(|one, other| one.0.split('/').cmp(other.0.split('/')));
        for (name, path, log) in found {
            let (hash, shown) = match log {
                Ok(Examined { hash, outcome: Outcome::Shown(shown), .. }) => (hash, Ok(shown)),
                Ok(Examined { hash, outcome: Outcome::Held(hold), .. }) => (hash, Err(hold)),
                Ok(Examined { outcome: Outcome::LeftOut(why), .. }) | Err(why) => {
                    survey.left_out.insert(name, why);
                    continue;
                }
            };
            survey.logs.push(Log { file: SourceFile { name, path, hash }, shown });
        }
    }

    /// What was found in a log, unless it must be examined again.
    fn recall(
        &mut self,
        path: &Path,
        at_hand: &AtHand,
        basis_of: &impl Fn(&Path, &Result<Arc<Shown>, String>) -> Basis,
    ) -> Option<Examined<Arc<Shown>>> {
        let (hash, Known { facts, shown }) = self.logs.get(path)?;
        if let Some(hold) = self.hold(path, facts) {
            return Some(Examined { hash, facts, outcome: Outcome::Held(hold) });
        }
        let (then, shown) = shown?;
        let now = basis_of(path, &shown);
        if then != now {
            let is_only_amended = now == Basis { plan: now.plan, ..then };
            if !is_only_amended || !shown.as_ref().ok()?.record.stands_with(at_hand.beside(path)) {
                return None;
            }
            self.logs.revise(path, Known { facts, shown: Some((now, shown.clone())) });
        }
        Some(Examined { hash, facts, outcome: shown.into() })
    }

    /// The first thing that is due in any of its seasons.
    fn due(&self, survey: &Survey) -> Option<Due> {
        let folders = survey.plans().filter_map(|plan| plan.path.parent());
        let notes = folders.chain([&*self.source.path]).filter_map(Due::in_folder);
        let ours = notes.filter(|(log, _)| log.starts_with(&self.source.path));
        ours.map(|(_, due)| due).min_by_key(|&(Due::Turn(time) | Due::Game(time))| time)
    }
}

impl Survey {
    pub fn plans(&self) -> impl Iterator<Item = &SourceFile> {
        self.plan_files.iter().filter(|file| file.path.ends_with(PLAN_FILE))
    }

    /// A reason may tell of the deal, so it is given out only with its log, if the game has one.
    fn find_aborts(&self) -> Vec<Abort> {
        let shown = self.logs.iter().filter(|log| log.shown.is_ok());
        let shown = BTreeSet::from_iter(shown.map(|log| &log.file.path));
        let all = self.plans().filter_map(|plan| plan.path.parent()).flat_map(aborts::in_folder);
        all.filter(|(log, _)| shown.contains(log) || !log.exists()).map(|it| it.1).collect()
    }

    fn notices(&self) -> impl Iterator<Item = String> {
        let left_out = self.left_out.iter().map(|(name, why)| format!("{name} is left out: {why}"));
        let plans = self.plans().filter_map(|SourceFile { name, path, .. }| {
            let fault = self.at_hand.fault_beside(path)?.message();
            Some(format!("{name} is false, and readers will be told so: {fault}"))
        });
        let logs = self.logs.iter().filter_map(|Log { file, shown }| match shown {
            Ok(shown) => Some(format!("{} {}", file.name, shown.warning.as_ref()?)),
            Err(hold) => Some(format!("{} is held back: {hold}", file.name)),
        });
        left_out.chain(plans).chain(logs)
    }

    /// A log's record depends only on things that are compared here.
    fn is_same_as(&self, other: &Self) -> bool {
        let logs = |survey: &'_ Self| {
            Vec::from_iter(survey.logs.iter().map(|log| (log.file.clone(), log.shown.is_ok())))
        };
        (&self.settings, &self.plan_files, &self.left_out, self.due, logs(self))
            == (&other.settings, &other.plan_files, &other.left_out, other.due, logs(other))
            && self.aborts == other.aborts
    }
}
