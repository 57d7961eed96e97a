//! Writing files so that a crash, a full disk or a reader never meets half of one.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use gyoji_core::Digest;
use sha2::{Digest as _, Sha256};

use crate::drafts::{self, Kind};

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
