//! Log files: finding, reading and writing them.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail, ensure};
use flate2::{Compression, write::GzEncoder};
use gyoji_core::{LOG_BYTES_MAX, Message, Pins, Status, too_large, unpack};
use walkdir::WalkDir;

use crate::{
    files::{self, Journal},
    games,
};

/// The path that stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn has_suffix(path: &Path, suffix: &str) -> bool {
    path.to_string_lossy().to_ascii_lowercase().ends_with(suffix)
}

pub fn is_log_name(path: &Path) -> bool {
    has_suffix(path, ".jsonl") || has_suffix(path, ".jsonl.gz")
}

/// The logs in a folder and below it, in order of name. Hidden files and folders are passed over.
pub fn find(folder: &Path) -> impl Iterator<Item = walkdir::Result<PathBuf>> {
    WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        })
        .map(|entry| entry.map(walkdir::DirEntry::into_path))
        .filter(|path| path.as_ref().map_or(true, |path| is_log_name(path) && path.is_file()))
}

/// A file's bytes, or why it is unreadable. Never much more than a log may hold is read.
pub fn read(path: &Path) -> Result<Vec<u8>, Message> {
    let unreadable =
        |error: io::Error| Message::verbatim(format_args!("the file cannot be read: {error}"));
    let (source, size): (Box<dyn Read>, u64) = if is_standard_stream(path) {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        (Box::new(file), size)
    };
    if size > LOG_BYTES_MAX as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    source.take(LOG_BYTES_MAX as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

/// The bytes of a log with this name: gzipped if it ends in `.gz`.
pub fn pack(path: &Path, log: &str) -> Vec<u8> {
    if has_suffix(path, ".gz") { gzip(log.as_bytes()) } else { log.into() }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(bytes).and_then(|()| packer.finish()).expect("memory can be written")
}

pub fn write(path: &Path, log: &str, overwrite: bool) -> Result<()> {
    files::write(path, &pack(path, log), overwrite)
}

fn check(log: &str, is_enough: fn(Status) -> bool) -> Result<()> {
    let verdict = games::check(log.as_bytes(), &Pins::default()).verdict;
    if let Some(problem) = verdict.problem.filter(|_| !is_enough(verdict.status)) {
        bail!(
            "the log is not written, since it would be {}: {}",
            verdict.status.name(),
            problem.message
        );
    }
    Ok(())
}

/// Checks that the verifier accepts the log of a game so far.
pub fn check_sound(log: &str) -> Result<()> {
    check(log, Status::is_sound)
}

/// Checks that the verifier accepts a log as that of a whole game.
pub fn check_verified(log: &str) -> Result<()> {
    check(log, |status| status == Status::Verified)
}

/// Writes a finished game's log. The journal is the only other copy of the game, so it is removed
/// only once the log is verified and on the disk.
pub fn finish(path: &Path, log: &str, journal: Journal) -> Result<()> {
    check_verified(log)?;
    write(path, log, true)?;
    journal.remove()
}

/// Before a resumed game writes over its log, which must hold nothing that would be lost.
pub fn check_is_start_of(path: &Path, log: &str) -> Result<()> {
    if path.exists() {
        let file = read(path).map_err(|fault| anyhow!(fault))?;
        ensure!(
            unpack(&file).is_ok_and(|text| log.as_bytes().starts_with(&text)),
            "{} is not what its journal gives. Move it aside, and it will be written again",
            path.display()
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_journal_is_removed_only_for_a_log_that_verifies() {
        let whole = include_str!("../tests/logs/released/landwars-1-bots.jsonl");
        let folder = tempfile::tempdir().unwrap();
        let [log, journal] = ["g.jsonl", "g.jsonl.journal"].map(|name| folder.path().join(name));
        drop(Journal::create(&journal, &0).unwrap());
        let finished = |text: &str| finish(&log, text, Journal::open(&journal).unwrap()).is_ok();
        for text in [&whole[..whole.len() - 9], &whole.replace("\"turn\":3", "\"turn\":4"), ""] {
            assert!(!finished(text) && journal.exists() && !log.exists());
        }
        assert!(finished(whole) && !journal.exists() && log.exists());
    }
}
