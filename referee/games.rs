//! The games that this release knows.

use std::{ffi::OsString, path::PathBuf};

use crate::replayed::Replayed;
use clap::builder::{OsStringValueParser, TypedValueParser, ValueParser, ValueParserFactory};
use gyoji_core::{Checked, Game, Pins};
use gyoji_landwars::LandWars;
use gyoji_skirmish::Match;

/// A game, as a command line names it.
#[derive(Clone)]
pub enum Choice {
    Landwars,
    Skirmish,
    Scenario(PathBuf),
}

impl Choice {
    pub fn check_skirmish_options(&self, are_unused: bool) -> anyhow::Result<()> {
        anyhow::ensure!(
            are_unused || matches!(self, Self::Skirmish),
            "the options under Skirmish in --help are for that game alone"
        );
        Ok(())
    }

    fn named(name: OsString) -> Result<Self, &'static str> {
        if name.eq_ignore_ascii_case(LandWars::NAME) {
            return Ok(Self::Landwars);
        }
        if name.eq_ignore_ascii_case(Match::NAME) {
            return Ok(Self::Skirmish);
        }
        let path = Some(PathBuf::from(name)).filter(|path| path.exists());
        path.map(Self::Scenario).ok_or(
            "a game is landwars, skirmish or the path of a scenario, and nothing has this path",
        )
    }
}

impl ValueParserFactory for Choice {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        OsStringValueParser::new().try_map(Self::named).into()
    }
}

/// Verifies a log of any game.
pub fn check(file: &[u8], pins: &Pins) -> Checked {
    Replayed::of(file, pins).into()
}
