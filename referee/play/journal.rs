//! A running game on the disk. Nothing happens in a game until it is in its journal.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard},
    time::UNIX_EPOCH,
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::value::RawValue;

use super::{
    config::GameConfig,
    entry::{self, Entry},
};
use crate::{
    budget::ChargeBook,
    files,
    line_file::{LineFile, damaged, line},
    logs::{self, journal_of},
    money::{Charge, Spending},
};

pub struct Journal {
    pub log: PathBuf,
    /// Names this run of the game in a ledger. It starts with the log's name and a space.
    id: String,
    inner: Mutex<Inner>,
}

struct Inner {
    /// `None` until the game begins.
    file: Option<LineFile>,
    /// The lines so far, until the game begins.
    unwritten: String,
    charges: Vec<Charge>,
}

/// Checks that a new game may be written to `log`, without yet touching what is there.
pub fn check_free(log: &Path, overwrite: bool) -> Result<()> {
    files::check_replaceable(log)?;
    let (name, journal) = (log.display(), journal_of(log));
    if journal.exists() {
        LineFile::open(&journal)?;
        ensure!(
            overwrite,
            "{name} is an unfinished game: `gyoji resume` carries it on, and --force replaces it"
        );
    }
    ensure!(overwrite || !log.exists(), "{name} exists already: name another file, or add --force");
    Ok(())
}

/// Removes the game at `log`, unless a referee is at work on it.
pub fn discard(log: &Path) -> Result<()> {
    let journal = journal_of(log);
    if journal.exists() {
        LineFile::open(&journal)?.remove()?;
    }
    if log.exists() {
        fs::remove_file(log).with_context(|| format!("cannot replace {}", log.display()))?;
    }
    Ok(())
}

impl Journal {
    /// Nothing is written before [`Self::begin`], so a game whose players cannot start leaves nothing.
    pub fn new(log: &Path, config: &GameConfig) -> Result<Self> {
        let inner = Inner { file: None, unwritten: line(config)?, charges: Vec::new() };
        Ok(Self::with(log, config, inner))
    }

    pub fn open(log: &Path) -> Result<(Self, GameConfig, Vec<Entry>)> {
        let path = journal_of(log);
        let mut file = LineFile::open(&path)?;
        let (config, lines): (GameConfig, Vec<Box<RawValue>>) = file.read()?;
        let entries = entry::read(&lines).with_context(|| damaged(&path))?;
        let charges = entry::charges(&entries);
        let inner = Inner { file: Some(file), unwritten: String::new(), charges };
        Ok((Self::with(log, &config, inner), config, entries))
    }

    fn with(log: &Path, config: &GameConfig, inner: Inner) -> Self {
        let name = log.file_name().unwrap_or_default().to_string_lossy();
        let started = config.started.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        Self { log: log.into(), id: format!("{name} {started}"), inner: inner.into() }
    }

    fn inner(&self) -> MutexGuard<'_, Inner> {
        self.inner.lock().expect("no holder panics")
    }

    pub fn has_begun(&self) -> bool {
        self.inner().file.is_some()
    }

    /// Whether nothing more can be saved.
    pub fn is_broken(&self) -> bool {
        self.inner().file.as_ref().is_some_and(LineFile::is_broken)
    }

    /// Puts a new game on the disk. The journal comes first, so no log of a running game lacks one.
    pub fn begin(&self, header: &str, overwrite: bool) -> Result<()> {
        logs::check_sound(header)?;
        if overwrite {
            discard(&self.log)?;
        }
        let mut inner = self.inner();
        let file = LineFile::create(&journal_of(&self.log), &inner.unwritten)?;
        if self.log.exists() {
            file.remove()?;
            bail!("{} exists already", self.log.display());
        }
        inner.file = Some(file);
        logs::write(&self.log, header, true)
    }

    /// Returns once the entry is on the disk, if the game has begun.
    pub fn append(&self, entry: &Entry) -> Result<()> {
        let (line, inner) = (&line(entry)?, &mut *self.inner());
        match &mut inner.file {
            Some(file) => file.append(line)?,
            None => inner.unwritten += line,
        }
        Ok(())
    }

    pub fn spending(&self) -> Spending {
        Spending::of(&self.inner().charges)
    }

    /// All that the game has cost, as one line of a ledger.
    pub fn total(&self) -> Charge {
        Charge { id: Some(self.id.clone()), player: None, spent: self.spending().spent }
    }

    pub fn remove(&self) -> Result<()> {
        self.inner().file.take().map_or(Ok(()), LineFile::remove)
    }
}

impl ChargeBook for Journal {
    fn write(&self, charge: Charge) -> Result<()> {
        self.append(&Entry::Charged(charge.clone()))?;
        self.inner().charges.push(charge);
        Ok(())
    }
}
