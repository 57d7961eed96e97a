//! What passes between the server and whoever plays a match.

use std::path::Path;

use anyhow::Result;
use gyoji::HostedGame;
use gyoji_core::{Digest, Seed};
use gyoji_script::Setup;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    games::Game,
    sandbox::{Caps, RunReport},
};

/// For each answer.
const TURN_TIME: &str = "--turn-time=5s";

/// All of it is settled, and stored, before the match is first tried.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub game: Game,
    /// The seed is this text's hash. It is secret until a log gives it away.
    pub seed: String,
    pub seats: Vec<Seat>,
    pub caps: Caps,
    /// Only a game in real time uses the map and the time limit.
    pub map: String,
    pub time_limit_ms: u32,
    /// Set for a script's game. The database has it once, and not in each job.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<Setup>,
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
    pub race: Option<String>,
}

/// What came of a match.
pub enum Ending {
    Played(Delivery),
    /// Its script threw or passed a limit, for this reason.
    Aborted(String),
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
    /// The match, for a referee that works in `folder`. `command` starts the upload in a seat.
    pub fn hosted(&self, folder: &Path, command: impl Fn(usize) -> String) -> Result<HostedGame> {
        let mut words =
            self.game.words(&self.map, self.time_limit_ms, self.script.as_ref(), folder)?;
        words.push(TURN_TIME.into());
        let entry = |(number, Seat { name, player }): (usize, &Seat)| match player {
            Player::BuiltIn(bot) => json!({ "name": name, "player": format!("bot:{bot}") }),
            Player::Uploaded(program) => {
                // The sandbox's command differs in every match, so its fingerprint would too.
                let (player, version) =
                    (format!("exec:{}", command(number)), name.rsplit('@').next());
                let mut entry = json!({ "name": name, "player": player, "version": version });
                program.race.iter().for_each(|race| entry["race"] = json!(race));
                entry
            }
        };
        let seats = Value::from_iter(self.seats.iter().enumerate().map(entry));
        HostedGame::new(&words, Seed::from_text(&self.seed), seats)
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
