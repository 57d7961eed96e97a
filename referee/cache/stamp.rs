//! Telling, without reading a file, that it has not changed.

use std::{
    fs,
    path::Path,
    time::{SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};

const SECOND: i128 = 1_000_000_000;
/// Longer than a step of the clock from which file systems take their times.
const FINE_STEP: i128 = SECOND / 40;
/// Some file systems keep only whole seconds, or only even ones.
const COARSE_STEP: i128 = 2 * SECOND + FINE_STEP;

/// Times are in nanoseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    size: u64,
    modified: i128,
    changed: i128,
    inode: u64,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        let modified = nanoseconds(metadata.modified().ok()?);
        #[cfg(unix)]
        let (changed, inode) = {
            use std::os::unix::fs::MetadataExt;
            let seconds = i128::from(metadata.ctime());
            (seconds * SECOND + i128::from(metadata.ctime_nsec()), metadata.ino())
        };
        #[cfg(not(unix))]
        let (changed, inode) = (modified, 0);
        Some(Self { size: metadata.len(), modified, changed, inode })
    }

    /// `None` if the file changed so lately that a further change could leave its stamp the same.
    pub fn settled(path: &Path) -> Option<Self> {
        let now = nanoseconds(SystemTime::now());
        Self::of(path).filter(|stamp| stamp.is_settled_at(now))
    }

    fn is_settled_at(&self, now: i128) -> bool {
        now - self.changed > if self.changed % SECOND == 0 { COARSE_STEP } else { FINE_STEP }
    }
}

fn nanoseconds(time: SystemTime) -> i128 {
    match time.duration_since(UNIX_EPOCH) {
        Ok(after) => after.as_nanos() as i128,
        Err(before) => -(before.duration().as_nanos() as i128),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_is_not_trusted_within_a_step_of_the_file_systems_clock() {
        let is_settled = |changed: i128, now: i128| {
            let changed = changed * SECOND / 1000;
            Stamp { size: 0, modified: 0, changed, inode: 0 }.is_settled_at(now * SECOND / 1000)
        };
        assert!(!is_settled(5004, 5014) && is_settled(5004, 5104));
        assert!(!is_settled(6000, 7999) && is_settled(6000, 8100));
        assert!(!is_settled(9004, 1000));
    }
}
