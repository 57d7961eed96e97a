//! The trials of a season's candidates, which are kept in its ledger.

use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::{
    play::{Ledger, SEASON_LEDGER},
    players::Entrant,
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Heading {
    ledger: u32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Note {
    /// The number of the game to come.
    game: u32,
    check: Option<Check>,
}

#[derive(Serialize, Deserialize)]
pub struct Check {
    pub entrant: Entrant,
    pub passed: bool,
    pub detail: String,
}

pub struct Checks(Vec<Note>);

impl Checks {
    /// Opens the season's ledger, or begins one.
    pub fn open(folder: &Path) -> Result<(Ledger, Self)> {
        let path = folder.join(SEASON_LEDGER);
        if !path.exists() {
            return Ok((Ledger::create(&path, &Heading { ledger: VERSION })?, Self(Vec::new())));
        }
        let (ledger, heading, mut notes): (_, Heading, Vec<Note>) = Ledger::open(&path)?;
        ensure!(heading.ledger == VERSION, "the season was begun by a newer Gyoji");
        notes.retain(|note| note.check.is_some());
        Ok((ledger, Self(notes)))
    }

    pub fn write(&mut self, ledger: &Ledger, game: u32, check: Check) -> Result<()> {
        let note = Note { game, check: Some(check) };
        ledger.append(&note)?;
        self.0.push(note);
        Ok(())
    }

    /// A player's latest check for a game. One whose entry has changed since has had none.
    pub fn latest(&self, game: u32, entrant: &Entrant) -> Option<&Check> {
        let notes = self.0.iter().rev().take_while(|note| note.game >= game);
        notes.filter_map(|note| note.check.as_ref()).find(|check| check.entrant == *entrant)
    }
}
