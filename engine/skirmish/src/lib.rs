//! Skirmish: two slots, gold and lumber, buildings, soldiers, heroes and fog.
//!
//! `docs/skirmish.md` gives the rules, and `docs/arena.md` the protocol.

mod action;
pub mod bots;
mod catalogue;
mod chart;
mod conduct;
mod game;
mod geometry;
mod grid;
pub mod limits;
mod map;
mod moments;
mod outage;
mod outcome;
mod path;
mod playable;
pub mod protocol;
pub mod results;
mod rules;
mod setup;
mod side;
mod slot;
mod story;
mod transcript;
mod unit;
mod view;
mod world;

pub use action::{Action, After, Answer, Pass, Reason, Receipt};
pub use catalogue::{Class, Kind, Price, Race, Spell, Stats};
pub use conduct::{Conduct, Lapse, Tally};
pub use game::{Inputs, Match, clock};
pub use geometry::{CELL, Point};
pub use map::{Ground, Map, Placed};
pub use moments::KeyMoment;
pub use outage::Outage;
pub use outcome::{Ending, Outcome, Score};
pub use setup::{Clock, Creeps, STEP_MS, Setup, SlotSetup};
pub use side::{Landmark, Side};
pub use slot::{Owner, Slot};
pub use story::{Sample, Story};
pub use transcript::{Start, Transcript};
pub use unit::{Id, Order, Resource, Unit};
pub use view::{Figure, Own, View};
pub use world::{Mine, Strike, World};

/// This crate's words in Japanese, as a JSON object.
pub const JAPANESE: &str = include_str!("../ja.json");
