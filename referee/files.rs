//! Writing files so that a crash, a full disk or a reader never meets half of one.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use gyoji_core::Digest;
use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest as _, Sha256};

use crate::drafts::{self, Kind};

pub fn folder_of(path: &Path) -> io::Result<PathBuf> {
    Ok(std::path::absolute(path)?.with_file_name(""))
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
fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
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
        sync_folder(&folder_of(path)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// JSON Lines that only grow, readable by their owner alone, and locked for as long as they are open.
pub struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Fails if there is one already.
    pub fn create(path: &Path, first: &impl Serialize) -> Result<Self> {
        let create = || -> Result<File> {
            let mut draft = drafts::create(path, Kind::Journal)?;
            append(draft.as_file_mut(), first)?;
            let file = draft.persist_noclobber(path).map_err(|failure| failure.error)?;
            sync_folder(&folder_of(path)?)?;
            Ok(file)
        };
        match create() {
            Ok(file) => Ok(Self { file, path: path.into() }),
            Err(_) if path.exists() => bail!("{}", busy(path)),
            Err(error) => Err(error.context(format!("cannot write {}", path.display()))),
        }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let file = File::options()
            .read(true)
            .write(true)
            .open(path)
            .with_context(|| format!("cannot open {}", path.display()))?;
        match file.try_lock() {
            // Its last holder may have removed or replaced it since it was opened.
            Ok(()) if is_at(&file, path) => Ok(Self { file, path: path.into() }),
            Ok(()) | Err(TryLockError::WouldBlock) => bail!("{}", busy(path)),
            Err(TryLockError::Error(error)) => {
                Err(error).with_context(|| format!("cannot lock {}", path.display()))
            }
        }
    }

    /// The first line, and the others. A last line that was cut short was never saved, and is dropped.
    pub fn read<First: DeserializeOwned, Entry: DeserializeOwned>(
        &mut self,
    ) -> Result<(First, Vec<Entry>)> {
        let (name, mut bytes) = (self.path.display(), Vec::new());
        self.file.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        let saved = without_torn_line(&bytes);
        let parse = || -> Result<_> {
            let mut lines = serde_json::Deserializer::from_slice(saved);
            let first = First::deserialize(&mut lines)?;
            Ok((first, lines.into_iter().collect::<Result<_, _>>()?))
        };
        let lines =
            parse().with_context(|| format!("{name} is damaged, or is of a newer Gyoji"))?;
        self.file
            .set_len(saved.len() as u64)
            .and_then(|()| self.file.seek(io::SeekFrom::End(0)))
            .with_context(|| format!("cannot write {name}"))?;
        Ok(lines)
    }

    /// Returns once the entry is on the disk. After a failure, nothing more may be appended.
    pub fn append(&mut self, entry: &impl Serialize) -> Result<()> {
        append(&mut self.file, entry)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn remove(self) -> Result<()> {
        fs::remove_file(&self.path)
            .with_context(|| format!("cannot remove {}", self.path.display()))
    }
}

/// After a loss of power, a line may have its end but not its middle, which then reads as zeros.
fn without_torn_line(bytes: &[u8]) -> &[u8] {
    let last = bytes.split_inclusive(|&byte| byte == b'\n').next_back().unwrap_or_default();
    let is_whole = last.ends_with(b"\n") && !last.contains(&0);
    if is_whole { bytes } else { &bytes[..bytes.len() - last.len()] }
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

fn busy(path: &Path) -> String {
    format!("another referee is at work on {}", path.display())
}

fn append(file: &mut File, entry: &impl Serialize) -> Result<()> {
    file.write_all((serde_json::to_string(entry)? + "\n").as_bytes())?;
    Ok(file.sync_data()?)
}
