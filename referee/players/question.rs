//! What a player is asked, in any game.

use std::sync::LazyLock;

use gyoji_core::{Game, Prompt, Seed, canonical};
use gyoji_landwars::{
    LandWars,
    transcript::{Rejection, SCHEMA},
};
use gyoji_scenario::{Play, transcript::Turn as Hearing};
use serde_json::{Value, json};
use tokio::time::Instant;

use super::Spec;

static SHEET_SCHEMA: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(SCHEMA).expect("the schema is JSON"));

pub struct Question<'a> {
    pub topic: Topic<'a>,
    pub deadline: Instant,
    /// A trial, which is part of no game.
    pub practice: bool,
    /// For the built-in bots alone, which derive their own randomness from it.
    pub seed: &'a Seed,
}

#[derive(Clone, Copy)]
pub enum Topic<'a> {
    LandWars(&'a gyoji_landwars::transcript::Ask),
    /// Only `ask` leaves the referee.
    Scenario {
        ask: &'a gyoji_scenario::transcript::Ask<'a>,
        game: &'a Play,
        hearing: &'a Hearing,
    },
}

impl Topic<'_> {
    pub fn game(&self) -> &'static str {
        match self {
            Self::LandWars(_) => LandWars::NAME,
            Self::Scenario { .. } => Play::NAME,
        }
    }

    pub fn prompt(&self) -> &Prompt {
        match self {
            Self::LandWars(ask) => &ask.prompt,
            Self::Scenario { ask, .. } => &ask.prompt,
        }
    }

    /// That of a reply.
    pub fn schema(&self) -> &Value {
        match self {
            Self::LandWars(_) => &SHEET_SCHEMA,
            Self::Scenario { ask, .. } => &ask.schema,
        }
    }

    /// The members of a program's message that differ from game to game.
    pub fn particulars(&self) -> Vec<(&'static str, Value)> {
        match self {
            Self::LandWars(ask) => {
                let rejection = ask.rejection.as_ref().map(|rejection| {
                    let faults = if let Rejection::Illegal(faults) = rejection { &faults[..] } else { &[] };
                    json!({ "kind": rejection.kind(), "text": rejection.to_string(), "faults": faults })
                });
                vec![("view", json!(ask.view)), ("rejection", json!(rejection))]
            }
            Self::Scenario { ask, .. } => vec![
                ("who", json!(ask.who)),
                ("view", ask.view.clone()),
                ("refusals", json!(ask.refusals)),
                ("schema", ask.schema.clone()),
            ],
        }
    }

    pub fn answer_of_bot(&self, bot: &Spec, seed: &Seed) -> String {
        match self {
            Self::LandWars(ask) => {
                canonical(&bot.bot().expect("a roster checks its bots").answer(&ask.view, seed))
            }
            Self::Scenario { game, hearing, .. } => gyoji_scenario::bots::answer(
                bot.scenario_bot().unwrap_or_default(),
                game,
                hearing,
                seed,
            ),
        }
    }
}
