//! What of a log may leave the referee's machine.

use std::path::Path;

use clap::Args;
use gyoji_core::{HELD_BACK, Pins, Status, withhold};

use super::hold::{Facts, Hold, hold};
use crate::{logs, registry};

#[derive(Args, Clone, Copy, Default)]
pub struct Secrecy {
    /// Include the private parts (prompts, replies and memories) of games that are over
    #[arg(long)]
    pub(super) private: bool,
    /// Give out a running game of Land Wars, or a league's match whose seed is still in use, even if
    /// a program or a person plays in it and could gain by looking
    #[arg(long)]
    pub(super) trust_players: bool,
}

/// What readers get for a log.
pub struct Release {
    pub bytes: Vec<u8>,
    /// If it is set, `bytes` only say that the log is held back.
    pub hold: Option<Hold>,
}

impl Secrecy {
    /// The log as readers may have it. Its digest is the same with or without its private parts.
    pub fn release(self, path: &Path) -> Result<Release, String> {
        self.release_bytes(path, logs::read(path)?)
    }

    /// The same, for the bytes that have just been read from `path`.
    pub fn release_bytes(self, path: &Path, file: Vec<u8>) -> Result<Release, String> {
        if let hold @ Some(_) = hold(path, Facts::of(&file), self.trust_players) {
            return Ok(Release { bytes: logs::pack(path, HELD_BACK), hold });
        }
        let verdict = registry::check(&file, &Pins::default()).verdict;
        let bytes = match (verdict.status, verdict.problem) {
            // What is not a log may be anything, even a journal under another name.
            (Status::Unreadable, Some(problem)) => return Err(problem.message),
            (Status::Verified, _) if self.private => file,
            _ => withhold(&file)?.map_or(file, |log| logs::pack(path, &log)),
        };
        Ok(Release { bytes, hold: None })
    }
}
