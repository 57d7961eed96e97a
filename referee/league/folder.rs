//! Where a league's games lie, and how far each has come.

use std::path::PathBuf;

use crate::{aborts, logs};

pub struct Folder {
    pub path: PathBuf,
    pub is_gzipped: bool,
}

impl Folder {
    pub fn log(&self, game: u32) -> PathBuf {
        self.path.join(logs::numbered(game, self.is_gzipped))
    }

    pub fn has_journal(&self, game: u32) -> bool {
        logs::journal_of(&self.log(game)).exists()
    }

    pub fn is_aborted(&self, game: u32) -> bool {
        aborts::note_of(&self.log(game)).exists()
    }

    pub fn has(&self, game: u32) -> bool {
        self.log(game).exists() || self.has_journal(game) || self.is_aborted(game)
    }

    pub fn is_over(&self, game: u32) -> bool {
        self.has(game) && !self.has_journal(game)
    }

    /// The highest number that has a log or a journal, or 0.
    pub fn last_game(&self) -> u32 {
        let files = self.path.read_dir().into_iter().flatten().flatten().map(|file| file.path());
        let numbers = files.filter_map(|file| {
            logs::number_of(&file).or_else(|| logs::number_of(&file.with_extension("")))
        });
        numbers.filter(|&game| self.has(game)).max().unwrap_or(0)
    }
}
