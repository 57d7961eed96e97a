//! What a published log, plan or file of seals may be replaced by, unless that is forced.

use std::path::Path;

use anyhow::{Result, ensure};
use gyoji_core::Pins;

use super::{contents::Content, plan_files};
use crate::{logs, registry};

/// Refuses `new` if readers would lose any of what `copy` has given them.
pub fn check(name: &str, content: &Content, copy: &Path, new: &[u8]) -> Result<()> {
    let old = || logs::read(copy).ok();
    match content {
        Content::PlanFile(file) => ensure!(
            old().is_none_or(|old| plan_files::keeps_all_of(&file.path, &old, new)),
            "the site has {} as {name}: add --force to replace it",
            match plan_files::is_plan(&file.path) {
                true => "another plan, or a later amendment,",
                false => "other seals, or more of them,",
            }
        ),
        Content::Log(log) => {
            let Some(old) = old() else { return Ok(()) };
            // A log that is held back takes away an earlier copy of itself, but no other game.
            let held = log.shown.is_err().then(|| logs::read(&log.file.path).unwrap_or_default());
            let check = |file: &[u8]| registry::check(file, &Pins::default());
            ensure!(
                check(held.as_deref().unwrap_or(new)).continues(&check(&old)),
                "the site has another game as {name}, or more of this one: add --force to replace it"
            );
        }
        _ => {}
    }
    Ok(())
}
