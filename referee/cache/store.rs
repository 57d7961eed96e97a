//! A cache's file. Each line is a checksum and a JSON value, and lines are added at its end.
//!
//! The checksum also covers the build of the command. So a line that is torn, garbled, or from
//! another verifier is passed over, and nothing needs to be locked or synced.

use std::{
    env,
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Result;
use gyoji_core::Digest;
use serde::{Serialize, de::DeserializeOwned};

use super::stamp::Stamp;
use crate::{drafts, files, logs};

/// The file is rewritten once it has more than this many lines for each value that is in use.
const LINES_PER_VALUE_MAX: usize = 3;

pub struct Store {
    path: PathBuf,
    build: String,
    /// `None` if the file is missing or has a line of no use, and so is to be rewritten.
    lines: Option<usize>,
}

/// What tells this build of the command from another, if anything does.
pub fn build() -> Option<String> {
    // This name is of the running program even after an upgrade has replaced its file.
    let program =
        Stamp::of(Path::new("/proc/self/exe")).or_else(|| Stamp::of(&env::current_exe().ok()?))?;
    Some(format!("{} {program:?}", env!("CARGO_PKG_VERSION")))
}

impl Store {
    /// `None` if this build cannot be told from another.
    pub fn at(path: PathBuf) -> Option<Self> {
        Some(Self { path, build: build()?, lines: None })
    }

    fn checksum(&self, json: &str) -> String {
        Digest::of(format!("{} {json}", self.build).as_bytes()).to_string()
    }

    /// The values, from the oldest to the newest.
    pub fn read<V: DeserializeOwned>(&mut self) -> Vec<V> {
        // Reading a pipe of this name would never end.
        let Some(Ok(bytes)) = self.path.is_file().then(|| logs::read(&self.path)) else {
            return Vec::new();
        };
        let text = String::from_utf8_lossy(&bytes);
        let values = Vec::from_iter(text.split_inclusive('\n').filter_map(|line| {
            let (checksum, json) = line.strip_suffix('\n')?.split_once(' ')?;
            serde_json::from_str(json).ok().filter(|_| checksum == self.checksum(json))
        }));
        self.lines = (values.len() == text.lines().count()).then_some(values.len());
        values
    }

    /// Adds the `new` values, or if the file is in need of it, rewrites it with `all`.
    pub fn save<V: Serialize>(
        &mut self,
        new: impl Iterator<Item = V> + Clone,
        all: impl Iterator<Item = V> + Clone,
    ) {
        let in_use = all.clone().count();
        self.lines = match self.lines.map(|lines| lines + new.clone().count()) {
            Some(lines) if lines <= LINES_PER_VALUE_MAX * in_use && self.append(new).is_ok() => {
                Some(lines)
            }
            _ => self.rewrite(all).ok().map(|()| in_use),
        };
    }

    fn text(&self, values: impl Iterator<Item = impl Serialize>) -> Result<String> {
        let line = |json: String| format!("{} {json}\n", self.checksum(&json));
        values.map(|value| Ok(line(serde_json::to_string(&value)?))).collect()
    }

    fn append(&self, values: impl Iterator<Item = impl Serialize>) -> Result<()> {
        files::check_replaceable(&self.path)?;
        let mut file = File::options().append(true).open(&self.path)?;
        Ok(file.write_all(self.text(values)?.as_bytes())?)
    }

    fn rewrite(&self, values: impl Iterator<Item = impl Serialize>) -> Result<()> {
        files::check_replaceable(&self.path)?;
        let mut draft = drafts::create(&self.path, drafts::Kind::Secret)?;
        draft.write_all(self.text(values)?.as_bytes())?;
        draft.persist(&self.path)?;
        Ok(())
    }
}
