//! All that the command knows of Land Wars.

mod demo;
mod evidence;
mod season;
mod seating;
mod simulate;
mod variant;

use std::ffi::OsStr;

use anyhow::Result;
use clap::{Arg, ArgMatches, Command};
use gyoji_games::Rules;
use gyoji_landwars::ViewKind;

use super::{GameCommands, Verb};
use crate::variant::Variant;
pub use demo::Demo;
pub use evidence::ShowEvidence;
pub use season::Command as Season;
use variant::LandWarsVariant;

const HAVE_VIEW: [Verb; 3] = [Verb::Play, Verb::League, Verb::Start];

pub struct Commands;

impl GameCommands for Commands {
    fn rules(&self) -> &'static dyn Rules {
        LandWarsVariant::default().rules()
    }

    fn add_options(&self, verb: Verb, command: Command) -> Command {
        let view = Arg::new("view")
            .long("view")
            .value_name("VIEW")
            .value_parser(ViewKind::ALL.map(ViewKind::name))
            .ignore_case(true)
            .help_heading(self.title())
            .help(
                "With full, every seat is also shown all totals, the map, all battles of the last \
                 turn and its past conversations. It is rated apart [default: the roster's, or narrow]",
            );
        command.args(HAVE_VIEW.contains(&verb).then_some(view))
    }

    fn examples(&self, verb: Verb) -> &'static [&'static str] {
        match verb {
            Verb::Play => &[
                "landwars --out game.jsonl",
                "landwars --seat model:openai/NAME 'exec:python3 bot.py' remote",
                "landwars --roster roster.toml --turn-time 5m",
            ],
            Verb::League => &[
                "landwars --games 30 --out bots",
                "landwars --games 12 --out trial --roster models.toml --spending-cap 20",
            ],
            Verb::Simulate => {
                &["landwars --games 10000", "landwars --seat bot:random --seed trial --json"]
            }
            Verb::Resume | Verb::Check | Verb::Start => &[],
        }
    }

    fn variant(&self, verb: Verb, _: &OsStr, options: &ArgMatches) -> Result<Box<dyn Variant>> {
        Ok(Box::new(LandWarsVariant {
            referees_bots: verb == Verb::Play && options.contains_id("roster"),
            takes_extra_players: verb.takes_extra_players(),
            view: HAVE_VIEW.contains(&verb).then(|| options.get_one("view").cloned()).flatten(),
        }))
    }

    fn ratings_member(&self) -> Option<&'static str> {
        None
    }
}
