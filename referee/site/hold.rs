//! Which logs are held back from readers, because a player could gain by looking.

use std::{fmt, path::Path};

use gyoji_core::{Kind, Plan, Player, Secrets, outline};
use gyoji_research::RatingMethod;
use serde::{Deserialize, Serialize};

use crate::{logs, plan::AtHand, play::LEAGUE_LEDGER, registry::registry, schedule::RoundRobin};

#[derive(Clone, PartialEq)]
pub enum Hold {
    /// The log shows what no reader may know yet, such as a deal or all that a fog hides.
    Secrets,
    /// The log shows the whole board, of which a seat sees only a part.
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
    shows_only_board: bool,
    is_duel: bool,
    has_player_who_can_look: bool,
}

impl Facts {
    /// `None` if the file has no header that can be read.
    pub fn of(file: &[u8]) -> Option<Self> {
        let outline = outline(file)?;
        let rules = registry().named(&outline.game);
        Some(Self {
            is_unfinished: outline.is_unfinished,
            shows_only_board: rules.is_some_and(|rules| rules.info().secrets == Secrets::Board),
            is_duel: rules.is_some_and(|rules| rules.rating() == RatingMethod::Duel),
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
    let has_journal = logs::journal_of(path).exists();
    let Some(facts) = facts else { return has_journal.then_some(Hold::Secrets) };
    let is_watched = facts.has_player_who_can_look && !trust_players;
    if facts.is_unfinished || has_journal {
        return if facts.shows_only_board {
            is_watched.then_some(Hold::Board)
        } else {
            Some(Hold::Secrets)
        };
    }
    let (number, other) = other_leg(path).filter(|_| facts.is_duel && is_watched)?;
    // A journal is made before its log, so in this order a match that has just begun is not missed.
    let is_over = (path.with_file_name(&other).exists() || is_called_off(path, number))
        && !logs::journal_of(&path.with_file_name(&other)).exists();
    (!is_over).then_some(Hold::SharedSeed(other))
}

/// Whether the plan beside a log has cancelled this game, or has gone on without its number.
fn is_called_off(log: &Path, game: u32) -> bool {
    let is_dropped = |plan: &Plan| {
        let first = plan.first().listed().map_or(1, |listed| *listed.start());
        let is_skipped = (first..plan.last_listed()).contains(&game) && plan.lister(game).is_none();
        is_skipped || plan.cancelled().any(|cancelled| cancelled == game)
    };
    AtHand::read(log.parent()).plans().any(is_dropped)
}

/// The number and the name of the match that a league plays on the same seed as this one.
fn other_leg(path: &Path) -> Option<(u32, String)> {
    let other = RoundRobin::other_leg(logs::number_of(path)?.checked_sub(1)? as usize) + 1;
    let is_gzipped = path.extension().is_some_and(|ending| ending == "gz");
    let other = other.try_into().ok()?;
    path.with_file_name(LEAGUE_LEDGER).exists().then(|| (other, logs::numbered(other, is_gzipped)))
}
