//! The games that a ladder can host, and all that it knows of them.

use std::{fs, path::Path};

use anyhow::{Context, Result, anyhow};
use gyoji_games::Rules;
use gyoji_skirmish::{Map, Race, Setup};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::scripts::{self, HostedScript};

const WEREWOLF: &str = include_str!("../carried/werewolf.yaml");
/// A bot that takes all the CPU time that it may cannot use up another's time bank.
const REAL_TIME_OPTIONS: [&str; 3] = ["--lockstep", "--startup=15s", "--time-bank=10m"];

/// In JSON a built-in game is its name, and a script is all that is known of it, so that a ticket
/// can be checked without its ladder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    #[default]
    Skirmish,
    Landwars,
    Werewolf,
    #[serde(untagged)]
    Script(#[serde(deserialize_with = "interned")] ScriptRef),
}

/// If the reference were spelled out, serde would try to borrow it from the JSON.
type ScriptRef = &'static HostedScript;

fn interned<'de, D: Deserializer<'de>>(json: D) -> Result<ScriptRef, D::Error> {
    HostedScript::deserialize(json).map(HostedScript::intern)
}

impl Game {
    /// Those that are built in.
    pub const ALL: [Self; 3] = [Self::Skirmish, Self::Landwars, Self::Werewolf];

    pub fn name(self) -> &'static str {
        match self {
            Self::Skirmish => "skirmish",
            Self::Landwars => "landwars",
            Self::Werewolf => "werewolf",
            Self::Script(script) => &script.name,
        }
    }

    /// For the API, where a game is its name.
    pub fn serialize_name<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        json.serialize_str(self.name())
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Skirmish => "Skirmish",
            Self::Landwars => "Land Wars",
            Self::Werewolf => "Werewolf",
            Self::Script(script) => &script.title,
        }
    }

    pub fn among(games: &[Self], name: &str) -> Option<Self> {
        games.iter().copied().find(|game| game.name().eq_ignore_ascii_case(name.trim()))
    }

    pub fn script(self) -> Option<&'static HostedScript> {
        if let Self::Script(script) = self { Some(script) } else { None }
    }

    pub fn rules(self) -> &'static dyn Rules {
        let name = match self {
            Self::Script(_) => return scripts::rules(),
            Self::Werewolf => "scenario",
            _ => self.name(),
        };
        gyoji::registry().named(name).expect("it is built in")
    }

    /// Those that a bot may choose from. The first is the usual one.
    pub fn races(self) -> Vec<&'static str> {
        if self == Self::Skirmish { Race::ALL.map(Race::name).into() } else { Vec::new() }
    }

    /// The words that choose it for `gyoji play`. A file that they name is written to `folder`.
    pub fn words(
        self,
        map: &str,
        time_limit_ms: u32,
        script: Option<&gyoji_script::Setup>,
        folder: &Path,
    ) -> Result<Vec<String>> {
        Ok(match self {
            Self::Skirmish => {
                let own = [
                    self.name().into(),
                    format!("--map={map}"),
                    format!("--time-limit={time_limit_ms}ms"),
                ];
                own.into_iter().chain(REAL_TIME_OPTIONS.map(String::from)).collect()
            }
            Self::Landwars => vec![self.name().into()],
            Self::Werewolf => {
                let board = folder.join("werewolf.yaml");
                fs::write(&board, WEREWOLF)?;
                vec![board.to_string_lossy().into(), "--table".into()]
            }
            Self::Script(_) => {
                let (setup, file) =
                    (script.context("the job has no script")?, folder.join("game.js"));
                fs::write(&file, &setup.source)?;
                let options =
                    setup.options.iter().map(|(name, it)| format!("--option={name}={it}"));
                [file.to_string_lossy().into()].into_iter().chain(options).collect()
            }
        })
    }

    /// The name of the map in a log's set-up, if the game has a choice of them.
    pub fn map_in(self, setup: &str) -> Option<String> {
        (self == Self::Skirmish).then(|| {
            serde_json::from_str(setup).map(|setup: Setup| setup.map.name).unwrap_or_default()
        })
    }

    pub fn seats(self) -> usize {
        match self {
            Self::Skirmish => 2,
            Self::Landwars => 6,
            Self::Werewolf => 9,
            Self::Script(script) => script.seats.into(),
        }
    }

    /// A werewolf may die before it is asked anything, but three cannot.
    pub fn trial_seats(self) -> usize {
        if self == Self::Werewolf { 3 } else { 1 }
    }

    /// The built-in bots on its ladder. Trials are against the first.
    pub fn house(self) -> Vec<&'static str> {
        match self {
            Self::Skirmish => vec!["easy", "normal", "hard"],
            Self::Landwars => self.rules().info().stand_ins.clone(),
            Self::Werewolf => vec!["sleuth", "random"],
            Self::Script(script) => script.house.iter().map(String::as_str).collect(),
        }
    }
}

/// The maps take turns, from round to round.
pub fn map_of_round(round: usize) -> String {
    let mut maps = Vec::from_iter(Map::built_in());
    maps.swap_remove(round % maps.len()).name
}

pub fn check_time_limit(limit_ms: u32) -> Result<()> {
    let check = |map| Setup { limit_ms, ..Setup::new(map, Default::default()) }.check();
    Map::built_in().try_for_each(check).map_err(|fault| anyhow!("--time-limit: {fault}"))
}
