//! Which logs are held back from readers, because a player could gain by looking.

use std::{fmt, path::Path};

use gyoji_core::{Kind, Plan, Player, Secrets, outline, unpack};
use gyoji_research::{RatingMethod, scores::LEGS_NOTE};
use serde::{Deserialize, Serialize};
use serde_json::{Deserializer, Value};

use crate::{
    aborts, games, logs, plan::AtHand, play::LEAGUE_LEDGER, registry::registry,
    schedule::RoundRobin,
};

#[derive(Clone, PartialEq)]
pub enum Hold {
    /// The log shows what no reader may know yet, such as a deal or all that a fog hides.
    Secrets,
    /// The log shows the whole board, of which a seat sees only a part.
    Board,
    /// A finished match reveals its seed, which the match of this name has too.
    SharedSeed(String),
    /// Its deal is played from each seat, and those games have not all ended.
    Deal,
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Secrets => {
                return f
                    .write_str("the game is not over, and its log would give away every secret");
            }
            Self::Deal => {
                return f.write_str(
                    "its deal is played from each seat, and those games are not all over. --trust-players gives it out",
                );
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
    /// Whether it is unfinished, and of a game that has no secrets.
    is_public: bool,
    /// Set if its deal is played from each seat: how many games that takes.
    legs: Option<u8>,
    has_player_who_can_look: bool,
}

impl Facts {
    /// `None` if the file has no header that can be read.
    pub fn of(file: &[u8]) -> Option<Self> {
        let outline = outline(file)?;
        let rules = registry().named(&outline.game);
        let is_scored = rules.is_some_and(|rules| rules.rating() == RatingMethod::Scores);
        let header = is_scored.then(|| header_of(file)).flatten().unwrap_or_default();
        let commands = games::all().find(|game| game.rules().info().name == outline.game);
        Some(Self {
            is_public: outline.is_unfinished
                && commands.is_some_and(|game| game.is_public(&header["setup"])),
            legs: u8::deserialize(&header["meta"][LEGS_NOTE]).ok().filter(|&legs| legs > 1),
            is_unfinished: outline.is_unfinished,
            shows_only_board: rules.is_some_and(|rules| rules.info().secrets == Secrets::Board),
            is_duel: rules.is_some_and(|rules| rules.rating() == RatingMethod::Duel),
            has_player_who_can_look: outline.seats.iter().any(can_look),
        })
    }
}

fn header_of(file: &[u8]) -> Option<Value> {
    let text = unpack(file).ok()?;
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
    Deserializer::from_slice(text).into_iter().next()?.ok()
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
    let is_running = (facts.is_unfinished || has_journal) && !aborts::note_of(path).exists();
    if is_running && !facts.is_public {
        return if facts.shows_only_board {
            is_watched.then_some(Hold::Board)
        } else {
            Some(Hold::Secrets)
        };
    }
    let number = logs::number_of(path).filter(|&number| number > 0)?;
    let is_in_league = || path.with_file_name(LEAGUE_LEDGER).exists();
    if let Some(legs) = facts.legs.filter(|_| !trust_players && is_in_league()).map(u32::from) {
        let first = number - (number - 1) % legs;
        let mut games = first..first.saturating_add(legs);
        return (!games.all(|game| is_over(path, game))).then_some(Hold::Deal);
    }
    let other = (RoundRobin::other_leg(number as usize - 1) + 1).try_into().ok()?;
    let is_held = facts.is_duel && is_watched && is_in_league() && !is_over(path, other);
    is_held.then(|| Hold::SharedSeed(name_beside(path, other)))
}

/// The name of another game in a log's league.
fn name_beside(log: &Path, game: u32) -> String {
    logs::numbered(game, log.extension().is_some_and(|ending| ending == "gz"))
}

/// Whether nothing more will be played of another game in a log's league.
fn is_over(log: &Path, game: u32) -> bool {
    let other = log.with_file_name(name_beside(log, game));
    // A journal is made before its log, so in this order a game that has just begun is not missed.
    aborts::note_of(&other).exists()
        || ((other.exists() || is_called_off(log, game)) && !logs::journal_of(&other).exists())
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
