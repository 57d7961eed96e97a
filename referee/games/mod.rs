//! The games, as a command line chooses them. Each folder here has all that the command knows of one.

mod game_commands;
mod landwars;
mod scenario;
mod script;
mod skirmish;

use std::ffi::OsStr;

use anyhow::{Context, Result, bail};
use clap::{ArgMatches, Command, parser::ValueSource};
use gyoji_games::Rules;

use crate::{registry::registry, variant::Variant};
pub use game_commands::{GameCommands, Verb};
pub use landwars::{Demo, Season, ShowEvidence};
pub use script::New;

/// Each game in the registry, with its own commands if it has any.
pub fn all() -> impl Iterator<Item = Box<dyn GameCommands>> {
    registry().latest().map(|rules: &'static dyn Rules| {
        let own: [Box<dyn GameCommands>; 4] = [
            Box::new(landwars::Commands),
            Box::new(scenario::Commands),
            Box::new(skirmish::Commands),
            Box::new(script::Commands),
        ];
        let own = own.into_iter().find(|game| game.rules().info().name == rules.info().name);
        own.unwrap_or(Box::new(rules))
    })
}

/// The game that a log or a journal names.
pub fn named(name: &str) -> Result<Box<dyn GameCommands>> {
    all()
        .find(|game| game.rules().info().name == name)
        .context("this release does not know the game")
}

/// How each game is chosen, as a list in words. Names come first, and then kinds of file.
pub fn choices() -> String {
    let mut choices = Vec::from_iter(all().flat_map(|game| game.usage()));
    choices.sort_by_key(|usage| usage.contains(' '));
    let last = choices.pop().unwrap_or_default();
    format!("{} or {last}", choices.join(", "))
}

/// The game that a word of a command line chooses, with its options.
pub fn choose(verb: Verb, word: &OsStr, options: &ArgMatches) -> Result<Box<dyn Variant>> {
    let by_name = all().find(|game| game.is_named_by(word));
    let Some(game) = by_name.or_else(|| all().find(|game| game.takes_path(word.as_ref()))) else {
        bail!("{}: a game is {}, and nothing has this path", word.display(), choices());
    };
    for other in all().filter(|other| other.usage() != game.usage()) {
        let theirs = other.add_options(verb, Command::new(""));
        let is_given = |option: &&clap::Arg| {
            options.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        if let Some(given) = theirs.get_arguments().find(is_given).and_then(clap::Arg::get_long) {
            bail!("--{given} is among the options that are for {} alone", other.title());
        }
    }
    game.variant(verb, word, options)
}
