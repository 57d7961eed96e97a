//! All that the command knows of scenarios: reading an author's files, and showing their games.

mod audience;
mod check;
mod league;
mod lint;
mod load;
mod night;
mod person;
mod presenter;
mod simulate;
mod variant;

use std::{ffi::OsStr, path::Path, process::ExitCode};

use anyhow::{Context, Result};
use clap::{ArgMatches, Args, Command, FromArgMatches};
use gyoji_games::Rules;
use gyoji_scenario::{Mode, Setup, Start, limits};
use serde::Deserialize;

use super::{GameCommands, Verb};
use crate::{play::GameConfig, players::Spec, variant::Variant};
use person::BrowserOptions;
use variant::Scenario;

#[derive(Args, Default)]
struct Narration {
    /// Who narrates: model:PROVIDER/MODEL, exec:COMMAND or remote [default: bot:narrator, a script]
    #[arg(long, value_name = "SPEC", conflicts_with_all = ["roster", "table"])]
    narrator: Option<Spec>,
    /// How many proposals the narrator may make on a turn [default: 4]
    #[arg(long, value_name = "N", conflicts_with = "table", value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::TRIES)))]
    tries: Option<u32>,
}

#[derive(Args)]
struct Table {
    /// Have no narrator: each character is a seat, which knows only its own role
    #[arg(long)]
    table: bool,
}

#[derive(Args)]
struct Personas {
    /// At a table, give no seat its character's profile. Such games are rated apart
    #[arg(long)]
    no_personas: bool,
}

#[derive(Args)]
struct Schema {
    /// Print the JSON Schema of scenario files, for an editor
    #[arg(long, exclusive = true)]
    schema: bool,
}

pub struct Commands;

impl GameCommands for Commands {
    fn rules(&self) -> &'static dyn Rules {
        variant::rules()
    }

    fn usage(&self) -> Vec<&'static str> {
        load::SHIPPED.iter().map(|&(name, _)| name).chain(["the path of a scenario"]).collect()
    }

    fn takes_path(&self, path: &Path) -> bool {
        path.exists()
    }

    fn title(&self) -> &'static str {
        "scenarios"
    }

    fn add_options(&self, verb: Verb, command: Command) -> Command {
        let command = command.next_help_heading("Scenarios");
        match verb {
            Verb::Play => {
                let command = Table::augment_args(Narration::augment_args(command));
                BrowserOptions::augment_args(Personas::augment_args(command))
            }
            Verb::Resume => BrowserOptions::augment_args(command),
            Verb::Check => Schema::augment_args(Table::augment_args(command)),
            Verb::Simulate => Table::augment_args(command),
            Verb::League | Verb::Start => Personas::augment_args(command),
        }
    }

    fn examples(&self, verb: Verb) -> &'static [&'static str] {
        match verb {
            Verb::Play => &[
                "examples/scenarios/six.en.yaml --browser --narrator model:openai/NAME",
                "examples/scenarios/nine.en.yaml --table --seat human model:openai/NAME",
            ],
            Verb::Resume => &["werewolf.jsonl --browser"],
            Verb::League => &[
                "examples/scenarios/nine.en.yaml --games 90 --out wolves --roster examples/table.toml",
            ],
            Verb::Check => &[
                "examples/scenarios/six.en.yaml",
                "examples/table.toml --game examples/scenarios/nine.en.yaml --table",
            ],
            Verb::Simulate => &["examples/scenarios/nine.en.yaml --table"],
            Verb::Start => &[],
        }
    }

    /// A league, like an environment, is always played at a table.
    fn variant(&self, verb: Verb, file: &OsStr, options: &ArgMatches) -> Result<Box<dyn Variant>> {
        let is_table =
            matches!(verb, Verb::League | Verb::Start) || Table::from_arg_matches(options)?.table;
        let mode = if is_table { Mode::Table } else { Mode::Narrated };
        let mut setup = Setup::new(load::load(file.as_ref())?, mode);
        let (Narration { narrator, tries }, browser_options) = match verb {
            Verb::Play => {
                (Narration::from_arg_matches(options)?, BrowserOptions::from_arg_matches(options)?)
            }
            _ => Default::default(),
        };
        if matches!(verb, Verb::Play | Verb::League | Verb::Start)
            && Personas::from_arg_matches(options)?.no_personas
        {
            setup.table.as_mut().context("--no-personas is for a --table")?.personas = false;
        }
        setup.tries = tries.unwrap_or(setup.tries);
        Ok(Box::new(Scenario { narrator, browser_options, ..Scenario::new(verb, setup)? }))
    }

    fn variant_of(&self, config: &GameConfig, options: &ArgMatches) -> Result<Box<dyn Variant>> {
        Ok(Box::new(Scenario {
            browser_options: BrowserOptions::from_arg_matches(options)?,
            was_begun_by_person: config.seats[0].player == Spec::Human,
            ..Scenario::new(Verb::Resume, Start::deserialize(&config.start)?.setup)?
        }))
    }

    fn check_own(
        &self,
        path: Option<&Path>,
        options: &ArgMatches,
        json: bool,
    ) -> Option<Result<ExitCode>> {
        match path {
            Some(path) => check::is_scenario(path).then(|| check::report(path, json)),
            None => options.get_flag("schema").then(check::print_schema),
        }
    }

    fn ratings_member(&self) -> Option<&'static str> {
        Some("boards")
    }
}
