//! What passes between the server and whoever plays a match.

use std::{fs, path::Path};

use anyhow::Result;
use gyoji_core::Digest;
use gyoji_skirmish::Race;
use serde::{Deserialize, Serialize};

use crate::{
    games::{Game, WEREWOLF},
    sandbox::{Caps, RunReport},
};

/// For each answer. A bot that takes all the CPU time that it may cannot use up another's bank.
const TURN_TIME: &str = "--turn-time=5s";
const SKIRMISH_TIMES: [&str; 3] = ["--lockstep", "--startup=15s", "--time-bank=10m"];

/// All of it is settled, and stored, before the match is first tried.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub game: Game,
    /// Secret until the log gives it away.
    pub seed: String,
    pub seats: Vec<Seat>,
    pub caps: Caps,
    /// These two are for Skirmish.
    pub map: String,
    pub time_limit_ms: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Seat {
    /// As the log has it.
    pub name: String,
    pub player: Player,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    BuiltIn(String),
    Uploaded(Program),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub code: Digest,
    pub file: String,
    pub command: Vec<String>,
    pub race: Option<Race>,
}

pub struct Delivery {
    /// In gzip.
    pub log: Vec<u8>,
    /// By seat. A built-in bot has none.
    pub remarks: Vec<Option<Remarks>>,
}

/// For a bot's author alone.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Remarks {
    #[serde(flatten)]
    pub report: RunReport,
    /// What the referee said of its answers.
    pub referee: Vec<String>,
}

impl Job {
    /// The words after `gyoji play`, for a referee that works in `folder`.
    pub fn conditions(&self, folder: &Path) -> Result<Vec<String>> {
        let mut words = match self.game {
            Game::Skirmish => {
                let own = [
                    format!("--map={}", self.map),
                    format!("--time-limit={}ms", self.time_limit_ms),
                ];
                ["skirmish"]
                    .into_iter()
                    .chain(SKIRMISH_TIMES)
                    .map(String::from)
                    .chain(own)
                    .collect()
            }
            Game::Landwars => vec!["landwars".into()],
            Game::Werewolf => {
                let board = folder.join("werewolf.yaml");
                fs::write(&board, WEREWOLF)?;
                vec![board.to_string_lossy().into(), "--table".into()]
            }
        };
        words.extend([TURN_TIME.into(), format!("--seed={}", self.seed)]);
        Ok(words)
    }
}

impl Program {
    /// As it would be typed.
    pub fn command_line(&self) -> String {
        shlex::try_join(self.command.iter().map(String::as_str)).unwrap_or_default()
    }
}

impl Player {
    pub fn program(&self) -> Option<&Program> {
        if let Self::Uploaded(program) = self { Some(program) } else { None }
    }
}

impl Seat {
    /// A log's seats have different names, so a version's second seat is `NAME (2)`.
    pub fn new(version: &str, player: Player, earlier: &[Self]) -> Self {
        let name = match earlier.iter().filter(|seat| version_in(&seat.name) == version).count() {
            0 => version.into(),
            taken => format!("{version} ({})", taken + 1),
        };
        Self { name, player }
    }
}

/// `AUTHOR/BOT@NUMBER`, from a seat's name.
pub fn version_in(seat: &str) -> &str {
    seat.split_once(' ').map_or(seat, |(version, _)| version)
}
