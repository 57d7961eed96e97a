//! What people have typed on their pages and not sent. It is kept in `LOG.unsent`, since a resumed
//! game has a new address, from which a browser's own storage cannot be reached.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, Once},
};

use tempfile::NamedTempFile;

use super::board::Listeners;
use crate::say::say;

/// One person's. Words that were written for some listeners are never offered to others.
pub type Drafts = BTreeMap<Listeners, String>;

#[derive(Clone)]
pub struct DraftFile {
    path: PathBuf,
    /// By the name of the seat's player.
    people: Arc<Mutex<BTreeMap<String, Drafts>>>,
}

impl DraftFile {
    pub fn empty(log: &Path) -> Self {
        Self { path: log.with_added_extension("unsent"), people: Arc::default() }
    }

    /// A file that is missing or damaged must not keep a game from going on, so it counts as empty.
    pub fn read(log: &Path) -> Self {
        let Self { path, .. } = Self::empty(log);
        let saved = fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self { path, people: Arc::new(Mutex::new(saved.unwrap_or_default())) }
    }

    pub fn of(&self, name: &str) -> Drafts {
        self.people.lock().expect("no holder panics").get(name).cloned().unwrap_or_default()
    }

    pub fn set(&self, name: &str, to: Listeners, text: String) {
        let mut people = self.people.lock().expect("no holder panics");
        let own = people.entry(name.into()).or_default();
        own.insert(to, text);
        own.retain(|_, text| !text.is_empty());
        if people.values().all(Drafts::is_empty) {
            return self.remove();
        }
        if let Err(error) = self.write(&people) {
            static WARNING: Once = Once::new();
            let path = self.path.display();
            WARNING.call_once(|| say(format!("Unsent words cannot be saved in {path}: {error}")));
        }
    }

    /// It is written at every keystroke, so unlike a log it is not synced. Only its owner can read it.
    fn write(&self, people: &BTreeMap<String, Drafts>) -> io::Result<()> {
        let file = NamedTempFile::new_in(std::path::absolute(&self.path)?.with_file_name(""))?;
        fs::write(&file, serde_json::to_vec(people)?)?;
        file.persist(&self.path)?;
        Ok(())
    }

    pub fn remove(&self) {
        fs::remove_file(&self.path).ok();
    }
}
