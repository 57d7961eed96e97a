//! All that the command knows of games that are written as a script.

mod check;
mod league;
mod load;
mod new;
mod options;
mod person;
mod presenter;
mod screen;
mod simulate;
mod variant;

use std::{ffi::OsStr, path::Path, process::ExitCode};

use anyhow::Result;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use gyoji_games::Rules;
use gyoji_script::{Script, Setup};
use serde::Deserialize;
use serde_json::Value;

use super::{GameCommands, Verb};
use crate::{play::GameConfig, variant::Variant};
pub use new::New;
use options::Conditions;
use variant::ScriptVariant;

pub struct Commands;

impl GameCommands for Commands {
    fn rules(&self) -> &'static dyn Rules {
        variant::rules()
    }

    fn usage(&self) -> Vec<&'static str> {
        load::SHIPPED.iter().map(|&(name, _)| name).chain(["a script's .js file"]).collect()
    }

    fn is_named_by(&self, word: &OsStr) -> bool {
        load::names_a_script(word)
    }

    fn title(&self) -> &'static str {
        "script games"
    }

    fn add_options(&self, verb: Verb, command: Command) -> Command {
        let command = command.next_help_heading("Script games");
        match verb {
            Verb::Resume => command,
            Verb::Check => check::Trials::augment_args(Conditions::augment_args(command)),
            Verb::Play | Verb::League | Verb::Simulate | Verb::Start => {
                Conditions::augment_args(command)
            }
        }
    }

    fn examples(&self, verb: Verb) -> &'static [&'static str] {
        match verb {
            Verb::Play => &["connect-four --seat human", "my-game.js --option rounds=5"],
            Verb::League => &["holdem --games 20 --out poker --seat model:openai/NAME"],
            Verb::Check => &["my-game.js"],
            Verb::Simulate => &["liars-dice --seat-count 3"],
            Verb::Resume | Verb::Start => &[],
        }
    }

    fn variant(&self, verb: Verb, word: &OsStr, options: &ArgMatches) -> Result<Box<dyn Variant>> {
        Ok(Box::new(Conditions::from_arg_matches(options)?.variant(verb, load::load(word)?)?))
    }

    fn variant_of(&self, config: &GameConfig, _: &ArgMatches) -> Result<Box<dyn Variant>> {
        let setup = Setup::deserialize(&config.start)?;
        Ok(Box::new(ScriptVariant::new(Verb::Resume, setup, Some(config.seats.len()))?))
    }

    fn check_own(
        &self,
        path: Option<&Path>,
        options: &ArgMatches,
        json: bool,
    ) -> Option<Result<ExitCode>> {
        let word = path.map(Path::as_os_str).filter(|word| self.is_named_by(word))?;
        Some(check::run(word, options, json))
    }

    fn is_public(&self, setup: &Value) -> bool {
        let script = setup["source"].as_str().and_then(|source| Script::load(source).ok());
        script.is_some_and(|script| script.info.is_public)
    }

    fn ratings_member(&self) -> Option<&'static str> {
        Some("scripts")
    }
}
