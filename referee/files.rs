//! Reading the files that people write, and writing files so that a crash, a full disk or a reader
//! never meets half of one.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Write},
    path::Path,
};

use anyhow::{Context, Result, anyhow, ensure};
use gyoji_core::Digest;
use serde::de::DeserializeOwned;
use sha2::{Digest as _, Sha256};

use crate::drafts::{self, Kind};

const TEXT_BYTES_MAX: u64 = 1 << 20;

/// A text file, the same however an editor saved it.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        ensure!(fs::metadata(path)?.len() <= TEXT_BYTES_MAX, "it holds more than 1 MiB");
        Ok(fs::read_to_string(path)?.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A mistake is named with its line.
pub fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let line = error.span().map_or(1, |span| 1 + text[..span.start].matches('\n').count());
        anyhow!("line {line}: {}", error.message().trim_end())
    })
}

/// The SHA-256 of a file of any size.
pub fn hash(path: &Path) -> io::Result<Digest> {
    let (mut file, mut hasher) =
        (BufReader::with_capacity(1 << 16, File::open(path)?), Sha256::new());
    loop {
        let bytes = file.fill_buf()?;
        if bytes.is_empty() {
            return Ok(Digest(hasher.finalize().into()));
        }
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
}

/// Makes a new name last through a loss of power.
pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(drafts::folder_of(path)?)?.sync_all() } else { Ok(()) }
}

/// Refuses a path at which there is something other than a plain file, since it would be replaced.
pub fn check_replaceable(path: &Path) -> Result<()> {
    let is_special = fs::symlink_metadata(path).is_ok_and(|found| !found.is_file());
    ensure!(
        !is_special,
        "{} is a folder, a link or a device, not a plain file: name another",
        path.display()
    );
    Ok(())
}

/// Writes a whole file at once.
pub fn write(path: &Path, bytes: &[u8], overwrite: bool) -> Result<()> {
    check_replaceable(path)?;
    let write = || -> io::Result<()> {
        let mut draft = drafts::create(path, Kind::Plain)?;
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        if overwrite { draft.persist(path) } else { draft.persist_noclobber(path) }?;
        sync_folder_of(path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// For a file that can be made again, and so need not wait for the disk.
pub fn write_unsynced(path: &Path, bytes: &[u8]) -> Result<()> {
    check_replaceable(path)?;
    let write = || -> io::Result<()> {
        let mut draft = drafts::create(path, Kind::Plain)?;
        draft.as_file_mut().write_all(bytes)?;
        Ok(draft.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Like [`write`], but leaves a file that has these bytes alone, so that a sync passes over it.
pub fn update(path: &Path, bytes: &[u8]) -> Result<()> {
    if holds(path, bytes) { Ok(()) } else { write(path, bytes, true) }
}

pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|old| old == bytes)
}
