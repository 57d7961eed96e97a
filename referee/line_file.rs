//! JSON Lines that only grow, readable by their owner alone, and locked while they are open.
//! Journals and ledgers are such files.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    drafts::{self, Kind},
    files,
};

pub struct LineFile {
    file: File,
    path: PathBuf,
    /// Why a write failed. The last line may then be torn, so nothing more may follow it.
    failure: Option<String>,
}

/// A value as a line of such a file.
pub fn line(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)? + "\n")
}

impl LineFile {
    /// It appears with all of `lines`, or not at all. Fails if there is one already.
    pub fn create(path: &Path, lines: &str) -> Result<Self> {
        let create = || -> io::Result<File> {
            let mut draft = drafts::create(path, Kind::Journal)?;
            draft.as_file_mut().write_all(lines.as_bytes())?;
            draft.as_file().sync_data()?;
            let file = draft.persist_noclobber(path).map_err(|failure| failure.error)?;
            files::sync_folder_of(path).map(|()| file)
        };
        match create() {
            Ok(file) => Ok(Self { file, path: path.into(), failure: None }),
            Err(_) if path.exists() => bail!(busy(path)),
            Err(error) => Err(error).with_context(|| cannot_write(path)),
        }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let file = File::options().read(true).write(true).open(path);
        let file = file.with_context(|| format!("cannot open {}", path.display()))?;
        match file.try_lock() {
            // Its last holder may have removed or replaced it since it was opened.
            Ok(()) if drafts::is_at(&file, path) => {
                Ok(Self { file, path: path.into(), failure: None })
            }
            Ok(()) | Err(TryLockError::WouldBlock) => bail!(busy(path)),
            Err(TryLockError::Error(error)) => {
                Err(error).with_context(|| format!("cannot lock {}", path.display()))
            }
        }
    }

    /// The first line, and the others. A last line that was cut short was never saved, and is dropped.
    pub fn read<First: DeserializeOwned, Line: DeserializeOwned>(
        &mut self,
    ) -> Result<(First, Vec<Line>)> {
        let (name, mut bytes) = (self.path.display(), Vec::new());
        self.file.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        let saved = without_torn_line(&bytes);
        let parse = || -> Result<_> {
            let mut lines = serde_json::Deserializer::from_slice(saved);
            let first = First::deserialize(&mut lines)?;
            Ok((first, lines.into_iter().collect::<Result<_, _>>()?))
        };
        let lines = parse().with_context(|| damaged(&self.path))?;
        self.file
            .set_len(saved.len() as u64)
            .and_then(|()| self.file.seek(io::SeekFrom::End(0)))
            .with_context(|| cannot_write(&self.path))?;
        Ok(lines)
    }

    /// Returns once the lines are on the disk.
    pub fn append(&mut self, lines: &str) -> Result<()> {
        if self.failure.is_none() {
            let written =
                self.file.write_all(lines.as_bytes()).and_then(|()| self.file.sync_data());
            self.failure = written.err().map(|error| error.to_string());
        }
        match &self.failure {
            Some(why) => bail!("{}: {why}", cannot_write(&self.path)),
            None => Ok(()),
        }
    }

    pub fn is_broken(&self) -> bool {
        self.failure.is_some()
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

pub fn damaged(path: &Path) -> String {
    format!("{} is damaged, or is of a newer Gyoji", path.display())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn busy(path: &Path) -> String {
    format!("another referee is at work on {}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_write_after_a_failed_one_is_refused_with_its_cause() {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        let mut lines = LineFile::open(&path).unwrap();
        let writable = std::mem::replace(&mut lines.file, File::open(&path).unwrap());
        let first = lines.append("1\n").unwrap_err().to_string();
        assert!(first.contains("os error"), "{first}");
        lines.file = writable;
        assert_eq!(lines.append("2\n").unwrap_err().to_string(), first);
        drop(lines);
        assert_eq!(fs::read(&path).unwrap(), b"");
    }
}
