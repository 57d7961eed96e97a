//! Which logs are held back from readers, because a player could gain by looking.

use std::{fmt, path::Path};

use gyoji_core::{Digest, Game, Kind, Player, outline};
use gyoji_landwars::LandWars;
use gyoji_skirmish::Match;
use serde::{Deserialize, Serialize};

use crate::{cache::Cache, logs, table::Sitting};

#[derive(Clone, PartialEq)]
pub enum Hold {
    /// A scenario's log has the deal, and a match's lifts the fog.
    Secrets,
    /// A log of Land Wars shows the resources, and the cells out of a seat's sight.
    Board,
    /// A finished match reveals its seed, which the match of this name has too.
    SharedSeed(String),
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Secrets => {
                return f
                    .write_str("the game is not over, and its log would give away every secret");
            }
            Self::Board => f.write_str("the game is not over")?,
            Self::SharedSeed(other) => write!(f, "{other} has the same seed and is not over")?,
        }
        f.write_str(", and a program or a person in it could look. --trust-players gives it out")
    }
}

/// What a log's own bytes say that bears on holding it back.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Facts {
    is_unfinished: bool,
    is_landwars: bool,
    is_skirmish: bool,
    has_player_who_can_look: bool,
}

impl Facts {
    /// `None` if the file has no header that can be read.
    pub fn of(file: &[u8]) -> Option<Self> {
        outline(file).map(|outline| Self {
            is_unfinished: outline.is_unfinished,
            is_landwars: outline.game == LandWars::NAME,
            is_skirmish: outline.game == Match::NAME,
            has_player_who_can_look: outline.seats.iter().any(can_look),
        })
    }
}

/// A built-in bot, or a model that the referee calls, sees only what it is sent. The seat's `kind`
/// cannot tell this, since a program may be entered as a model, but the referee's note does.
fn can_look(player: &Player) -> bool {
    match player.meta.as_ref().and_then(|meta| meta.json().get("player")?.string()) {
        Some(note) => !note.starts_with("bot:") && !note.starts_with("model:"),
        None => player.kind != Kind::Model,
    }
}

/// Why the log at `path` may not be given out yet, if it may not.
pub fn hold(path: &Path, facts: Option<Facts>, trust_players: bool) -> Option<Hold> {
    let has_journal = Sitting::journal_of(path).exists();
    let Some(facts) = facts else { return has_journal.then_some(Hold::Secrets) };
    let is_watched = facts.has_player_who_can_look && !trust_players;
    if facts.is_unfinished || has_journal {
        return if facts.is_landwars {
            is_watched.then_some(Hold::Board)
        } else {
            Some(Hold::Secrets)
        };
    }
    let other = other_leg(path).filter(|_| facts.is_skirmish && is_watched)?;
    // A journal is made before its log, so in this order a match that has just begun is not missed.
    let is_over = path.with_file_name(&other).exists()
        && !Sitting::journal_of(&path.with_file_name(&other)).exists();
    (!is_over).then_some(Hold::SharedSeed(other))
}

/// In a league of Skirmish, matches 1 and 2 are played on one seed, as are 3 and 4, and so on.
fn other_leg(path: &Path) -> Option<String> {
    let number = path.file_name()?.to_str()?.strip_prefix("game-")?.strip_suffix(".jsonl.gz")?;
    let other = (number.parse::<u32>().ok()?.checked_sub(1)? ^ 1).checked_add(1)?;
    path.with_file_name("league.ledger").exists().then(|| format!("game-{other:04}.jsonl.gz"))
}

/// The hash of a log's file, if it can be read, and [`hold`] for it. An unchanged log is not read.
/// Only its facts are remembered, since journals and other matches come and go while it stays the same.
pub fn hash_and_hold(
    cache: &mut Cache<Option<Facts>>,
    path: &Path,
    trust_players: bool,
) -> (Option<Digest>, Option<Hold>) {
    let known = cache.get(path).or_else(|| {
        let file = logs::read(path).ok()?;
        let (hash, facts) = (Digest::of(&file), Facts::of(&file));
        cache.put(path, hash, facts);
        Some((hash, facts))
    });
    let (hash, facts) = known.unzip();
    (hash, hold(path, facts.flatten(), trust_players))
}
