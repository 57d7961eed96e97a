//! Scenarios: an author's gates, triggers and goals, played with a narrator or at a table.
//!
//! Nothing here is particular to werewolf, which is only a scenario with a deal, votes and powers.
//! `docs/scenarios.md` gives the rules.

pub mod bots;
mod clock;
mod count;
mod days;
mod deal;
mod duty;
mod effects;
mod event;
mod fault;
mod forecast;
mod game;
mod index;
mod inputs;
mod judge;
pub mod limits;
mod log;
pub mod model;
mod moments;
mod name_map;
mod names;
mod outcome;
mod playable;
mod public;
mod refusal;
pub mod results;
mod setup;
mod signing;
mod sizes;
mod state;
mod steppable;
mod story;
mod teller;
mod timeline;
pub mod transcript;
mod turn;
mod turning_points;
mod validate;
mod view;
mod witness;
pub mod words;

pub use clock::Clock;
pub use deal::{deal, dealt_places};
pub use duty::{Duty, Phase};
pub use event::{Event, Told};
pub use fault::{Fault, Refusal};
pub use game::Play;
pub use gyoji_core::Absence;
pub use inputs::{Act, Inputs, Move, Offer, Proposal, Report};
pub use model::VOTE;
pub use model::{PLAYER, Scenario};
pub use moments::KeyMoment;
pub use outcome::Outcome;
pub use playable::{BriefedTurn, Start};
pub use public::{Aim, Public, Role};
pub use setup::{Mode, Setup, TableOptions};
pub use state::{ALIVE, Choice, Entity, State};
pub use story::{Chapter, Eyes, Story};
pub use timeline::{Beat, Part, PartKind, Timeline};
pub use validate::Flaw;
pub use view::{Figure, View};

/// This crate's words in Japanese, as a JSON object.
pub const JAPANESE: &str = include_str!("../ja.json");
