//! What of a log may leave the referee's machine.

use std::path::Path;

use clap::Args;
use gyoji_core::{Pins, Status, withhold};
use gyoji_summary::Draft;

use crate::{logs, registry};

#[derive(Args, Clone, Copy, Default)]
pub struct Secrecy {
    /// Include the private parts (prompts, replies and memories) of games that are over
    #[arg(long)]
    pub(super) private: bool,
    /// Give out a running game of Land Wars, or a league's game whose seed is still in use, even if
    /// a program or a person plays in it and could gain by looking
    #[arg(long)]
    pub(super) trust_players: bool,
}

/// What readers get for a log that is not held back. Its digest is that of the whole log.
pub struct Release {
    pub bytes: Vec<u8>,
    /// Whether any private parts were left in.
    pub is_whole: bool,
    /// What readers will find in those bytes, before they look at its plan.
    pub draft: Draft,
}

impl Secrecy {
    /// For the bytes that have just been read from `path`.
    pub fn release(self, path: &Path, file: Vec<u8>) -> Result<Release, String> {
        let pins = &Pins::default();
        let is_whole =
            self.private && registry::check(&file, pins).verdict.status == Status::Verified;
        let bytes = if is_whole { file } else { public_part(path, file)? };
        let draft = gyoji_summary::replay(&bytes, pins);
        match &draft.verdict.problem {
            // What is not a log may be anything, even a journal under another name.
            Some(problem) if draft.verdict.status == Status::Unreadable => {
                Err(problem.message.clone())
            }
            _ => Ok(Release { bytes, is_whole, draft }),
        }
    }
}

pub fn public_part(path: &Path, file: Vec<u8>) -> Result<Vec<u8>, String> {
    Ok(withhold(&file)?.map_or(file, |log| logs::pack(path, &log)))
}
