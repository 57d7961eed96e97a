//! The note that a planned game was aborted. It lies beside the game's log, if that has one.
//!
//! A log cannot show an abort, since it ends before the turn that failed. So a note is only the
//! referee's word, and excuses no game from its plan.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use gyoji_core::Place;
use gyoji_games::Aborted;
use gyoji_research::Abort;
use serde::{Deserialize, Serialize};

use crate::{files, logs};

const EXTENSION: &str = "aborted";

#[derive(Serialize, Deserialize)]
struct Note {
    #[serde(flatten)]
    abort: Abort,
    /// The moves, and what the script printed. No site gives these out.
    details: Vec<String>,
}

pub fn note_of(log: &Path) -> PathBuf {
    log.with_added_extension(EXTENSION)
}

/// Writes the note, and then the log as far as it came, unless they are there already.
pub fn record(log: &Path, place: Place, aborted: &Aborted) -> Result<()> {
    if !note_of(log).exists() {
        let mut lines = aborted.report.lines().map(String::from);
        let reason = lines.next().unwrap_or_default();
        let abort = Abort { plan: place.digest, number: place.number, reason };
        let text = serde_json::to_string_pretty(&Note { abort, details: lines.collect() })? + "\n";
        files::write(&note_of(log), text.as_bytes(), true)?;
    }
    if aborted.log.is_empty() || log.exists() {
        Ok(())
    } else {
        logs::write(log, &aborted.log, false)
    }
}

/// Each with the path that its log has, or would have had. A note that cannot be read is passed over.
pub fn in_folder(folder: &Path) -> Vec<(PathBuf, Abort)> {
    let names = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let paths = names.map(|file| folder.join(file.file_name()));
    let notes =
        paths.filter(|path| path.extension().is_some_and(|it| it == EXTENSION) && path.is_file());
    let read = |path: PathBuf| {
        let Note { abort, .. } = serde_json::from_slice(&logs::read(&path).ok()?).ok()?;
        Some((path.with_extension(""), abort))
    };
    let mut aborts = Vec::from_iter(notes.filter_map(read));
    aborts.sort_by_key(|(_, abort)| abort.number);
    aborts
}
