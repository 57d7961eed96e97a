//! A season's note of what it will do next, which its site passes on to readers.

use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use serde::{Deserialize, Serialize};

use crate::{
    files::{self, read_text},
    logs,
};

const FILE: &str = ".timetable";

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Due {
    /// The open turn closes.
    Turn(#[serde(with = "humantime_serde")] SystemTime),
    /// The game begins.
    Game(#[serde(with = "humantime_serde")] SystemTime),
}

impl Due {
    /// A game goes on whether or not this can be written.
    pub fn note(self, log: &Path) {
        let note = serde_json::json!((logs::number_of(log), self));
        files::write(&log.with_file_name(FILE), format!("{note}\n").as_bytes(), true).ok();
    }

    /// Takes back the note beside this log.
    pub fn cancel(log: &Path) {
        fs::remove_file(log.with_file_name(FILE)).ok();
    }

    /// What a folder's season is waiting for, and the log that it is about.
    pub fn in_folder(folder: &Path) -> Option<(PathBuf, Self)> {
        let (game, due) = serde_json::from_str(&read_text(&folder.join(FILE)).ok()?).ok()?;
        let log = folder.join(logs::numbered(game, false));
        let is_current = match due {
            Self::Turn(_) => logs::journal_of(&log).exists(),
            Self::Game(_) => !log.exists(),
        };
        is_current.then_some((log, due))
    }
}
