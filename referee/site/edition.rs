//! A static copy of the site, in a folder.

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use gyoji_core::{Checked, Pins, Verdict, sentence};
use walkdir::{DirEntry, WalkDir};

use super::{
    Secrecy, assets,
    hold::{self, Hold, HoldCache, Stamp},
    secrecy::Release,
    shelf,
};
use crate::{drafts, files, games, logs, say::say};

/// Marks a folder as one that may be written over.
const MARK: &str = ".gyoji-site";

pub struct Edition {
    source: PathBuf,
    out: PathBuf,
    secrecy: Secrecy,
    force: bool,
    holds: HoldCache,
    /// Each log as it was when it was last published, and why it was held back if it was.
    published: BTreeMap<String, (Stamp, Option<Hold>)>,
}

impl Edition {
    /// Writes all of the site but its logs.
    pub fn new(source: &Path, out: &Path, secrecy: Secrecy, force: bool) -> Result<Self> {
        let source =
            source.canonicalize().with_context(|| format!("cannot read {}", source.display()))?;
        let is_empty = !fs::read_dir(out)
            .into_iter()
            .flatten()
            .flatten()
            .any(|entry| is_visible(&entry.file_name()));
        ensure!(
            is_empty || out.join(MARK).exists(),
            "{} holds other files: name a new or empty folder",
            out.display()
        );
        fs::create_dir_all(out).with_context(|| format!("cannot make {}", out.display()))?;
        let out = out.canonicalize()?;
        // Or the only copy of the private parts would be replaced by one without them.
        ensure!(!source.starts_with(&out), "the logs lie within the site's folder: name another");
        let edition = Self {
            source,
            out,
            secrecy,
            force,
            holds: HoldCache::default(),
            published: BTreeMap::new(),
        };
        edition.put(MARK, b"")?;
        for (name, bytes) in assets::site() {
            edition.put(&name, bytes)?;
        }
        Ok(edition)
    }

    /// Leaves a file that has not changed alone, so that a sync passes over it.
    fn put(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.out.join(name);
        if fs::read(&path).is_ok_and(|old| old == bytes) {
            Ok(())
        } else {
            files::write(&path, bytes, true)
        }
    }

    /// Publishes the logs as they now are, and then their list. Returns how many are shown.
    pub fn update(&mut self) -> Result<u32> {
        self.sweep_drafts();
        let (mut shown, mut held) = (Vec::new(), Vec::new());
        for (name, path) in shelf::named_logs(&self.source)? {
            if path.starts_with(&self.out) {
                continue;
            }
            let (stamp, hold) = (hold::stamp(&path)?, self.holds.hold(&path, self.secrecy));
            let before = self.published.get(&name).cloned();
            if before != Some((stamp, hold.clone())) {
                let hold = match self.secrecy.release(&path) {
                    Ok(release) => {
                        self.publish(&name, &path, &release)?;
                        release.hold
                    }
                    Err(fault) if path == self.source => bail!("cannot publish {name}: {fault}"),
                    Err(fault) => {
                        say(format!("{name} is left out: {fault}"));
                        hold
                    }
                };
                if let Some(why) = &hold
                    && before.is_none_or(|before| before.1 != hold)
                {
                    say(format!("{name} is held back: {why}"));
                }
                self.published.insert(name.clone(), (stamp, hold));
            }
            if self.out.join("logs").join(&name).exists() {
                if self.published[&name].1.is_some() { &mut held } else { &mut shown }.push(name);
            }
        }
        let shelves = serde_json::json!([shelf::listing(&shown, &held)]);
        self.put("games.json", format!("{shelves:#}\n").as_bytes())?;
        Ok(shown.len() as u32)
    }

    /// A folder whose files are all up to date is never written to, and so would keep its drafts.
    fn sweep_drafts(&self) {
        let is_ours = |entry: &DirEntry| {
            entry.file_type().is_dir() && (entry.depth() == 0 || is_visible(entry.file_name()))
        };
        for folder in WalkDir::new(&self.out).into_iter().filter_entry(is_ours).flatten() {
            drafts::sweep(folder.path());
        }
    }

    fn publish(&self, name: &str, path: &Path, Release { bytes, hold }: &Release) -> Result<()> {
        let checked = hold.is_none().then(|| check_aloud(name, bytes));
        let name = format!("logs/{name}");
        if let Ok(old) = logs::read(&self.out.join(&name))
            && old != *bytes
            && !self.force
        {
            let check = |file: &[u8]| games::check(file, &Pins::default());
            // A log that is held back takes away an earlier copy of itself, but no other game.
            let checked = checked.unwrap_or_else(|| check(&logs::read(path).unwrap_or_default()));
            ensure!(
                checked.continues(&check(&old)),
                "the site has another game as {name}, or more of this one: add --force to replace it"
            );
        }
        self.put(&name, bytes)
    }
}

fn is_visible(name: &OsStr) -> bool {
    !name.as_encoded_bytes().starts_with(b".")
}

/// A forged log may be published, as an exhibit, but not unawares.
pub fn check_aloud(name: &str, bytes: &[u8]) -> Checked {
    let checked = games::check(bytes, &Pins::default());
    let Verdict { status, problem, .. } = &checked.verdict;
    if let Some(problem) = problem.as_ref().filter(|_| !status.is_sound()) {
        let (status, why) = (status.name(), sentence(&problem.message));
        say(format!("{name} is {status}, and readers will be told so. {why}"));
    }
    checked
}
