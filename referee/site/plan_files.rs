//! The plan and the seals that lie beside a folder's logs. They hold commitments, and secrets whose
//! games are over, so readers get them at once, even while a log is held back.

use std::{collections::BTreeSet, path::Path};

use gyoji_core::{Digest, Message, PLAN_FILE, PlanFile};
use gyoji_seal::{Published, is_seals_file, seals_file};

use crate::logs;

pub fn is_plan(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name == PLAN_FILE)
}

pub fn has_such_a_name(path: &Path) -> bool {
    is_plan(path) || path.file_name().and_then(|name| name.to_str()).is_some_and(is_seals_file)
}

/// The names of those that one game of a plan needs.
pub fn names_for(game: u32) -> [String; 3] {
    [PLAN_FILE.into(), seals_file(0), seals_file(game)]
}

/// Its bytes, if it is what its name says. Anything else might be a ledger under another name.
pub fn read(path: &Path) -> Result<Vec<u8>, Message> {
    let bytes = logs::read(path)?;
    commitments(path, &bytes).map(|_| bytes)
}

/// The digests of a plan's documents, or of the commitments in a file of seals.
fn commitments(path: &Path, bytes: &[u8]) -> Result<BTreeSet<Digest>, Message> {
    Ok(if is_plan(path) {
        PlanFile::read(bytes)?.documents.iter().map(|signed| signed.document.digest()).collect()
    } else {
        Published::read_all(bytes)?.iter().map(|entry| entry.commitment.message()).collect()
    })
}

/// Whether `new` still has all that `old` committed its referee to.
pub fn keeps_all_of(path: &Path, old: &[u8], new: &[u8]) -> bool {
    let [old, new] = [old, new].map(|bytes| commitments(path, bytes).unwrap_or_default());
    old.is_subset(&new)
}
