//! The file that marks a folder as a site that may be written over. It also lists what the command
//! has put there and may take away again, so that a file of the operator's own is never removed.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Component, Path, PathBuf},
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result};
use humantime_serde::Serde;
use serde::{Deserialize, Serialize};

use crate::files;

pub const MARK: &str = ".gyoji-site";
/// Far longer than hosts and browsers keep a loader that has not been checked for changes.
const EARLIER_RELEASES_KEPT: Duration = Duration::from_hours(30 * 24);

/// The first release left it empty.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Mark {
    #[serde(skip)]
    out: PathBuf,
    /// Pages, pictures and lists. A log stays even when it is no longer listed, since others embed it.
    pub files: BTreeSet<String>,
    /// What earlier releases left in `pkg/`, and when each was first found to be out of use.
    retired: BTreeMap<String, Serde<SystemTime>>,
}

impl Mark {
    pub fn read(out: &Path) -> Self {
        let mark = fs::read(out.join(MARK)).ok().and_then(|it| serde_json::from_slice(&it).ok());
        Self { out: out.into(), ..mark.unwrap_or_default() }
    }

    fn save(&self) -> Result<()> {
        files::update(&self.out.join(MARK), format!("{:#}\n", serde_json::json!(self)).as_bytes())
    }

    /// Whether a file of this name is there, and the command did not put it there. The first release
    /// listed nothing, and wrote only two of these names.
    pub fn is_foreign(&self, name: &str) -> bool {
        !self.files.contains(name)
            && !["index.html", "games.json", ".nojekyll"].contains(&name)
            && self.out.join(name).exists()
    }

    /// Comes before these files are written, so that none is forgotten if the run is killed.
    pub fn add(&mut self, names: &BTreeSet<String>) -> Result<()> {
        self.files.extend(names.iter().cloned());
        self.save()
    }

    /// Removes the listed files that are not among `names`, and the releases that have had their
    /// time. `is_current` is asked of a path in the site.
    pub fn remove_others(
        &mut self,
        names: BTreeSet<String>,
        is_current: impl Fn(&str) -> bool,
        now: SystemTime,
    ) -> Result<()> {
        let is_inside = |name: &&String| {
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        };
        for name in self.files.difference(&names).filter(is_inside) {
            remove(&self.out.join(name), |file| fs::remove_file(file))?;
        }
        self.files = names;
        let found = fs::read_dir(self.out.join("pkg"))?.flatten();
        let found = found.filter_map(|entry| entry.file_name().into_string().ok());
        let earlier =
            found.filter(|name| is_of_a_release(name) && !is_current(&format!("pkg/{name}")));
        let mut retired = BTreeMap::new();
        for name in earlier {
            let since = self.retired.get(&name).map_or(now, |since| now.min(**since));
            if now < since + EARLIER_RELEASES_KEPT {
                retired.insert(name, since.into());
            } else {
                let path = self.out.join("pkg").join(name);
                remove(&path, |folder| fs::remove_dir_all(folder))?;
            }
        }
        self.retired = retired;
        self.save()
    }
}

/// A folder that is named by a hash. Any loose file may be the operator's.
fn is_of_a_release(name: &str) -> bool {
    name.len() == 12 && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn remove(path: &Path, how: impl Fn(&Path) -> std::io::Result<()>) -> Result<()> {
    if path.exists() {
        how(path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    Ok(())
}
