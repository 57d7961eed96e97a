//! What the command line knows of one game.

use std::{ffi::OsStr, path::Path, process::ExitCode};

use anyhow::Result;
use clap::{ArgMatches, Command};
use gyoji_games::Rules;

use crate::{places::Places, play::GameConfig, variant::Variant};

/// The commands that take a game.
#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Play,
    Resume,
    League,
    Check,
    Simulate,
    /// For an environment in Python.
    Start,
}

impl Verb {
    /// Whether it may be given a league's roster, which can have more players than seats.
    pub fn takes_extra_players(self) -> bool {
        matches!(self, Self::League | Self::Check | Self::Resume)
    }

    pub const NAMED: [(&str, Self); 6] = [
        ("play", Self::Play),
        ("resume", Self::Resume),
        ("league", Self::League),
        ("check", Self::Check),
        ("simulate", Self::Simulate),
        ("start", Self::Start),
    ];
}

/// The defaults serve a game that is chosen by its name, and has no options.
pub trait GameCommands: Sync {
    fn rules(&self) -> &'static dyn Rules;

    /// How a command line chooses it: names, or kinds of file in words.
    fn usage(&self) -> Vec<&'static str> {
        vec![self.rules().info().name]
    }

    /// Whether a word is one of its names, or has the ending of its files.
    fn is_named_by(&self, word: &OsStr) -> bool {
        self.usage().iter().any(|name| word.eq_ignore_ascii_case(name))
    }

    /// Whether it takes a word that names no game.
    fn takes_path(&self, _path: &Path) -> bool {
        false
    }

    /// What its options are said to be for.
    fn title(&self) -> &'static str {
        self.rules().info().title
    }

    fn add_options(&self, _verb: Verb, command: Command) -> Command {
        command
    }

    /// For a command's help. Each is the words after the verb.
    fn examples(&self, _verb: Verb) -> &'static [&'static str] {
        &[]
    }

    /// `word` is the one that chose it.
    fn variant(
        &self,
        verb: Verb,
        _word: &OsStr,
        _options: &ArgMatches,
    ) -> Result<Box<dyn Variant>> {
        Ok(Box::new(Plain { rules: self.rules(), verb }))
    }

    /// For a game that is resumed.
    fn variant_of(&self, _config: &GameConfig, options: &ArgMatches) -> Result<Box<dyn Variant>> {
        self.variant(Verb::Resume, OsStr::new(""), options)
    }

    /// Does the work of `gyoji check`, if that is given a file or an option of this game's own.
    fn check_own(
        &self,
        _path: Option<&Path>,
        _options: &ArgMatches,
        _json: bool,
    ) -> Option<Result<ExitCode>> {
        None
    }

    /// Whether a game with this set-up, as a header has it, has no secrets while it runs.
    fn is_public(&self, _setup: &serde_json::Value) -> bool {
        false
    }

    /// The member of `gyoji ratings --json` that has its ratings. With none, they are at the top.
    fn ratings_member(&self) -> Option<&'static str> {
        Some(self.rules().info().name)
    }
}

/// A game that has no code of its own in the referee.
impl GameCommands for &'static dyn Rules {
    fn rules(&self) -> &'static dyn Rules {
        *self
    }
}

struct Plain {
    rules: &'static dyn Rules,
    verb: Verb,
}

impl Variant for Plain {
    fn rules(&self) -> &'static dyn Rules {
        self.rules
    }

    fn places(&self) -> Places {
        Places { is_open_ended: self.verb.takes_extra_players(), ..Places::of(self.rules.info()) }
    }
}
