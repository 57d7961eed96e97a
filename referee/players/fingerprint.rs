//! Tells one version of an `exec:` program from another, by its command and its files.
//!
//! A command may hold a password, and a plain hash would let a reader test guesses at it. So every
//! hash here is keyed with a secret that comes from the referee's signing key.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    sync::Mutex,
    time::SystemTime,
};

use anyhow::Result;
use gyoji_core::{Digest, Signer, canonical};
use serde::{Deserialize, Serialize};

use super::program_files;
use crate::files;
use crate::secrets;

/// A league looks at its programs before every game, so the hash of a file above this size is kept
/// for as long as its size and date stay the same.
const LARGE_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    signer: Signer,
    command: Digest,
    /// By path, from the folder in which the program runs.
    files: BTreeMap<String, Digest>,
}

impl Fingerprint {
    /// Of the program that these words would start in `folder`.
    pub fn take(words: &[String], folder: &Path) -> Result<Self> {
        let key = secrets::signing_key()?;
        let keyed = |text: &str| key.derive("fingerprint").derive(text).hash();
        // A file that cannot be read is passed over. If the program needs it, it will say so.
        let readable = program_files::find(words, folder)
            .into_iter()
            .filter_map(|(name, path)| Some((name, keyed(&hash_of(&path).ok()?.to_string()))));
        Ok(Self {
            signer: key.signer(),
            command: keyed(&canonical(words)),
            files: readable.collect(),
        })
    }

    /// The few digits that a header shows.
    pub fn short(&self) -> String {
        format!("{:.8}", Digest::of(canonical(self).as_bytes()))
    }

    /// What has changed, in words. A file that was not there at first is the program's own output,
    /// and no change: a new import comes with an edit of the file that imports it.
    pub fn change_since(&self, earlier: &Self) -> Option<String> {
        if self.signer != earlier.signer {
            return Some(format!(
                "its fingerprint was taken under the signing key {}, and can be checked only with \
                 that key (GYOJI_DATA_DIR names its folder)",
                earlier.signer
            ));
        }
        if self.command != earlier.command {
            return Some("its command has changed".into());
        }
        earlier.files.iter().find_map(|(name, before)| match self.files.get(name) {
            None => Some(format!("{name} is gone")),
            Some(now) => (now != before).then(|| format!("{name} has changed")),
        })
    }
}

fn hash_of(path: &Path) -> io::Result<Digest> {
    static LARGE: Mutex<BTreeMap<(PathBuf, u64, SystemTime), Digest>> = Mutex::new(BTreeMap::new());
    let about = fs::metadata(path)?;
    if about.len() <= LARGE_BYTES {
        return files::hash(path);
    }
    let stamp = (path.to_owned(), about.len(), about.modified()?);
    let mut known = LARGE.lock().expect("no holder panics");
    let digest = known.get(&stamp).copied().map_or_else(|| files::hash(path), Ok)?;
    known.insert(stamp, digest);
    Ok(digest)
}
