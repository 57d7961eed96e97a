//! A draft is the hidden file that takes a file's contents before it takes its name.
//!
//! Its writer keeps it locked, and the system frees the lock however the writer dies. So a draft
//! that can be locked was abandoned, and any process may remove it.

use std::{
    collections::BTreeSet,
    ffi::OsStr,
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::{Path, PathBuf},
    sync::Mutex,
};

use tempfile::NamedTempFile;

const PREFIX: &str = ".draft-";
const RANDOM_CHARACTERS: usize = 6;

#[derive(Clone, Copy)]
pub enum Kind {
    /// With the user's usual permissions.
    Plain,
    /// Readable by its owner alone.
    Secret,
    /// A secret whose lock must last, and so must be had.
    Journal,
}

pub fn folder_of(path: &Path) -> io::Result<PathBuf> {
    Ok(std::path::absolute(path)?.with_file_name(""))
}

/// Whether an open file still has this name.
#[cfg(unix)]
pub fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |found: io::Result<fs::Metadata>| found.ok().map(|it| (it.dev(), it.ino()));
    identity(fs::metadata(path)).is_some_and(|named| Some(named) == identity(file.metadata()))
}

#[cfg(not(unix))]
pub fn is_at(_: &File, path: &Path) -> bool {
    path.exists()
}

/// A locked draft beside `path`, whose folder is made if need be.
pub fn create(path: &Path, kind: Kind) -> io::Result<NamedTempFile> {
    // Each folder is swept once, since a league may write thousands of files to one.
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let folder = folder_of(path)?;
    fs::create_dir_all(&folder)?;
    if SWEPT.lock().expect("no holder panics").insert(folder.clone()) {
        sweep(&folder);
    }
    let mut hasher = DefaultHasher::new();
    path.file_name().hash(&mut hasher);
    let prefix = format!("{PREFIX}{:016x}-", hasher.finish());
    let mut builder = tempfile::Builder::new();
    builder.prefix(&prefix).rand_bytes(RANDOM_CHARACTERS);
    loop {
        let draft = match kind {
            Kind::Plain => builder.make_in(&folder, |path| File::create_new(path))?,
            Kind::Secret | Kind::Journal => builder.tempfile_in(&folder)?,
        };
        // On a file system without locks no sweep can take a draft, so it is still safe.
        draft.as_file().lock().or_else(|error| match kind {
            Kind::Plain | Kind::Secret => Ok(()),
            Kind::Journal => Err(error),
        })?;
        // Another process may have swept it away before it was locked.
        if is_at(draft.as_file(), draft.path()) {
            return Ok(draft);
        }
    }
}

/// Removes a folder's abandoned drafts.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_draft_name(&entry.file_name())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && draft.try_lock().is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// Strict, so that a user's own `.draft-notes` is left alone.
fn is_draft_name(name: &OsStr) -> bool {
    let parts = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.split_once('-'));
    parts.is_some_and(|(hash, random)| {
        (hash.len(), random.len()) == (16, RANDOM_CHARACTERS)
            && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
            && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_is_swept_only_once_its_writer_is_gone() {
        let folder = tempfile::tempdir().unwrap();
        for kind in [Kind::Plain, Kind::Secret] {
            let draft = create(&folder.path().join("game.jsonl"), kind).unwrap();
            let (file, path) = draft.keep().unwrap();
            sweep(folder.path());
            assert!(path.exists());
            file.unlock().unwrap();
            sweep(folder.path());
            assert!(!path.exists());
        }
    }
}
