//! Remembers what was found in each of many logs, so that only new or changed ones are read again.
//!
//! A finding belongs to a file's contents, by their hash. The file's [`Stamp`] only saves working
//! that hash out again. No failure here is an error: whatever is lost is found out once more.

mod stamp;
mod store;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use gyoji_core::Digest;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::logs;
use stamp::Stamp;
use store::Store;
pub use store::build;

#[derive(Serialize, Deserialize)]
struct Known<T> {
    hash: Digest,
    /// Set once the file has been seen to have both this stamp and that hash. Only Unix has a change
    /// time, which cannot be put back, so elsewhere each run hashes the file once.
    #[cfg_attr(not(unix), serde(skip))]
    stamp: Option<Stamp>,
    finding: T,
    /// Whether this run has had a use for it. The others are dropped when the store is rewritten.
    #[serde(skip)]
    is_used: bool,
}

pub struct Cache<T> {
    /// By the hash of each file's path, since a path need not be text.
    files: BTreeMap<Digest, Known<T>>,
    /// The files that [`Self::save`] has yet to stamp.
    unstamped: BTreeSet<PathBuf>,
    unsaved: BTreeSet<Digest>,
    store: Option<Store>,
}

/// A cache that is kept in memory alone.
impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self {
            files: BTreeMap::new(),
            unstamped: BTreeSet::new(),
            unsaved: BTreeSet::new(),
            store: None,
        }
    }
}

impl<T: Clone + Serialize + DeserializeOwned> Cache<T> {
    /// The cache that this build of the command saved at `path`, or else an empty one.
    pub fn open(path: PathBuf) -> Self {
        let mut store = Store::at(path);
        let files = store.iter_mut().flat_map(Store::read::<(Digest, Known<T>)>).collect();
        Self { files, store, ..Self::default() }
    }

    /// A file's hash and what was found in it, if its contents are the same as they were then.
    pub fn get(&mut self, path: &Path) -> Option<(Digest, T)> {
        let key = key_of(path);
        let known = self.files.get_mut(&key)?;
        // The stamp is taken first, so that a change during the reading makes it out of date.
        let stamp = Stamp::settled(path);
        if stamp.is_none() || stamp != known.stamp {
            if !logs::read(path).is_ok_and(|file| Digest::of(&file) == known.hash) {
                self.files.remove(&key);
                return None;
            }
            known.stamp = stamp;
            self.unsaved.insert(key);
            if stamp.is_none() {
                self.unstamped.insert(path.into());
            }
        }
        known.is_used = true;
        Some((known.hash, known.finding.clone()))
    }

    /// `hash` is that of the bytes in which the finding was made, whatever the file holds by now.
    pub fn put(&mut self, path: &Path, hash: Digest, finding: T) {
        let key = key_of(path);
        self.files.insert(key, Known { hash, stamp: None, finding, is_used: true });
        self.unstamped.insert(path.into());
        self.unsaved.insert(key);
    }

    /// Replaces the finding that [`Self::get`] has just given.
    pub fn revise(&mut self, path: &Path, finding: T) {
        let key = key_of(path);
        if let Some(known) = self.files.get_mut(&key) {
            known.finding = finding;
            self.unsaved.insert(key);
        }
    }

    /// Stamps the files that have settled, and writes what is new.
    pub fn save(&mut self) {
        for path in std::mem::take(&mut self.unstamped) {
            if Stamp::settled(&path).is_some() {
                self.get(&path);
            } else if path.exists() {
                self.unstamped.insert(path);
            }
        }
        let unsaved = std::mem::take(&mut self.unsaved);
        let Some(store) = self.store.as_mut().filter(|_| !unsaved.is_empty()) else { return };
        let new = unsaved.iter().filter_map(|key| self.files.get_key_value(key));
        store.save(new, self.files.iter().filter(|(_, known)| known.is_used));
    }
}

fn key_of(path: &Path) -> Digest {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    Digest::of(whole.as_os_str().as_encoded_bytes())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_finding_is_not_given_for_a_file_that_changed_while_it_was_being_made() {
        let folder = tempfile::tempdir().unwrap();
        let (log, mut cache) = (folder.path().join("log"), Cache::default());
        fs::write(&log, "new").unwrap();
        cache.put(&log, Digest::of(b"old"), 1);
        cache.save();
        assert_eq!(cache.get(&log), None);
    }

    #[test]
    fn the_store_stays_small_when_one_file_keeps_changing() {
        let folder = tempfile::tempdir().unwrap();
        let [log, store] = ["log", "cache"].map(|name| folder.path().join(name));
        let mut cache = Cache::open(store.clone());
        for turn in 0..50_u8 {
            fs::write(&log, [turn]).unwrap();
            cache.put(&log, Digest::of(&[turn]), turn);
            cache.save();
        }
        assert!(fs::read_to_string(&store).unwrap().lines().count() <= 3);
        assert_eq!(Cache::open(store).get(&log), Some((Digest::of(&[49]), 49_u8)));
    }
}
