//! Scripts that a ladder hosts.

use std::{
    collections::BTreeSet,
    sync::{Mutex, MutexGuard},
};

use anyhow::{Result, anyhow, ensure};
use gyoji::HostedGame;
use gyoji_core::{Digest, Game as _, Seed};
use gyoji_games::Rules;
use gyoji_script::{ScriptGame, Setup};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// So many seeds are tried before a script's `setup` is taken never to work.
const TRIAL_SEEDS: u32 = 16;

/// All that a ticket or an audit needs of one. It has no source, since each log carries that.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HostedScript {
    /// What the ladder calls the game.
    pub name: String,
    /// The script's own, with its hash.
    pub title: String,
    /// The hash of the canonical set-up, which holds the source and the options.
    pub setup: Digest,
    pub seats: u8,
    /// What the ladder calls its bots.
    pub house: Vec<String>,
}

/// Those that this process has met. They last as long as it does, so that a game stays a plain value.
fn known() -> MutexGuard<'static, BTreeSet<&'static HostedScript>> {
    static KNOWN: Mutex<BTreeSet<&'static HostedScript>> = Mutex::new(BTreeSet::new());
    KNOWN.lock().expect("no holder panics")
}

impl HostedScript {
    pub fn intern(self) -> &'static Self {
        let mut known = known();
        let script = known.get(&self).copied().unwrap_or_else(|| Box::leak(self.into()));
        known.insert(script);
        script
    }

    /// For a name in the database, whose scripts are read when it is opened.
    pub fn named(name: &str) -> Option<&'static Self> {
        known().iter().copied().find(|script| script.name == name)
    }
}

pub fn rules() -> &'static dyn Rules {
    gyoji::registry().named(ScriptGame::NAME).expect("it is built in")
}

/// A script as an operator names it.
pub struct Choice {
    /// A file, or a game that is shipped.
    pub word: String,
    pub options: Vec<String>,
    pub seat_count: Option<usize>,
}

impl Choice {
    /// It stays the same when the file is edited or removed.
    pub fn key(&self) -> Result<String> {
        let word = match self.word.contains('.') {
            true => std::path::absolute(&self.word)?.display().to_string(),
            false => self.word.to_lowercase(),
        };
        Ok(json!([word, BTreeSet::from_iter(&self.options), self.seat_count]).to_string())
    }

    /// Its set-up and its number of seats, as its file is just now.
    pub fn load(&self) -> Result<(Setup, usize)> {
        let options = self.options.iter().map(|option| format!("--option={option}"));
        let seat_count = self.seat_count.map(|seats| format!("--seat-count={seats}"));
        let words =
            Vec::from_iter(options.chain(seat_count).chain(["--".into(), self.word.clone()]));
        let game = HostedGame::new(&words, Seed::from_text(""), json!([]))?;
        let (setup, seats) = (Setup::deserialize(game.start()?)?, game.seats());
        ensure!(seats > 1, "a ladder's game needs two seats or more: --seat-count says how many");
        let start = |number: u32| {
            ScriptGame::new(&setup, seats, &Seed::from_text(&number.to_string()).key(0)).map(drop)
        };
        let later = |failure| (1..TRIAL_SEEDS).find_map(|number| start(number).ok()).ok_or(failure);
        start(0)
            .or_else(later)
            .map_err(|failure| anyhow!("{}: {}", self.word, failure.message()))?;
        Ok((setup, seats))
    }
}
