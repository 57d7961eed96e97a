//! The games that a ladder can host, with their seats and built-in bots.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

pub const WEREWOLF: &str = include_str!("../carried/werewolf.yaml");
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    #[default]
    Skirmish,
    Landwars,
    Werewolf,
}

impl Game {
    pub const ALL: [Self; 3] = [Self::Skirmish, Self::Landwars, Self::Werewolf];

    pub fn name(self) -> &'static str {
        ["skirmish", "landwars", "werewolf"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Skirmish", "Land Wars", "Werewolf"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::from_str(name.trim(), true).ok()
    }

    pub fn seats(self) -> usize {
        [2, 6, 9][self as usize]
    }

    /// A werewolf may die before it is asked anything, but three cannot.
    pub fn trial_seats(self) -> usize {
        if self == Self::Werewolf { 3 } else { 1 }
    }

    /// The built-in bots on its ladder. Trials are against the first.
    pub fn house(self) -> Vec<&'static str> {
        match self {
            Self::Skirmish => vec!["easy", "normal", "hard"],
            Self::Landwars => gyoji_landwars::bots::Bot::PATTERNS.0.map(|bot| bot.name()).into(),
            Self::Werewolf => vec!["sleuth", "random"],
        }
    }
}
