//! All that the command knows of Skirmish.

mod options;
mod simulate;
mod variant;

use std::ffi::OsStr;

use anyhow::Result;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use gyoji_games::Rules;

use super::{GameCommands, Verb};
use crate::variant::Variant;
use options::{Conditions, Connections, WholeMap};
use variant::Skirmish;

const HAVE_CONDITIONS: [Verb; 3] = [Verb::Play, Verb::League, Verb::Simulate];
const HAVE_WHOLE_MAP: [Verb; 2] = [Verb::Play, Verb::Simulate];
const HAVE_CONNECTIONS: [Verb; 2] = [Verb::Play, Verb::League];

pub struct Commands;

impl GameCommands for Commands {
    fn rules(&self) -> &'static dyn Rules {
        variant::rules()
    }

    fn add_options(&self, verb: Verb, command: Command) -> Command {
        fn add<T: Args>(command: Command, is_taken: bool) -> Command {
            if is_taken { T::augment_args(command) } else { command }
        }
        let command = command.next_help_heading("Skirmish");
        let command = add::<Conditions>(command, HAVE_CONDITIONS.contains(&verb));
        let command = add::<WholeMap>(command, HAVE_WHOLE_MAP.contains(&verb));
        add::<Connections>(command, HAVE_CONNECTIONS.contains(&verb))
    }

    fn examples(&self, verb: Verb) -> &'static [&'static str] {
        match verb {
            Verb::Play => {
                &["skirmish --lockstep --seat 'exec:python3 -m gyoji run bot.py' bot:normal"]
            }
            Verb::League => {
                &["skirmish --out trial --seat 'exec:python3 -m gyoji run bot.py' bot:normal"]
            }
            Verb::Simulate => &["skirmish --games 200 --seat bot:rush bot:economy"],
            Verb::Resume | Verb::Check | Verb::Start => &[],
        }
    }

    fn variant(&self, verb: Verb, _: &OsStr, options: &ArgMatches) -> Result<Box<dyn Variant>> {
        fn read<T: FromArgMatches + Default>(options: &ArgMatches, is_taken: bool) -> Result<T> {
            Ok(if is_taken { T::from_arg_matches(options)? } else { T::default() })
        }
        let conditions: Conditions = read(options, HAVE_CONDITIONS.contains(&verb))?;
        Ok(Box::new(Skirmish {
            verb,
            maps: conditions.maps()?,
            conditions,
            whole_map: read(options, HAVE_WHOLE_MAP.contains(&verb))?,
            connections: read(options, HAVE_CONNECTIONS.contains(&verb))?,
        }))
    }
}
