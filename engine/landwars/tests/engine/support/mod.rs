//! Boards, sheets and games for the tests.

pub mod forge;
pub mod logs;
mod map;
mod play;

use gyoji_core::{Finish, Reply, Usage};
use gyoji_landwars::{Attitude, Cell, Move, Reinforcement, Seat, Sheet};
pub use map::Map;
pub use play::*;
use proptest::test_runner::{Config, RngSeed};

pub fn seat(number: i64) -> Seat {
    Seat::new(number).unwrap()
}

pub fn cell(number: i64) -> Cell {
    Cell::new(number).unwrap()
}

pub fn numbers<T: Into<i64>>(items: impl IntoIterator<Item = T>) -> Vec<i64> {
    items.into_iter().map(Into::into).collect()
}

/// The same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A legal sheet that orders nothing.
pub fn pass(own: Seat) -> Sheet {
    let attitude = |other: Seat| Attitude { seat: other.into(), score: 0, reason: "none".into() };
    Sheet {
        attitudes: own.others().map(attitude).collect(),
        strategy: "wait".into(),
        ..Sheet::default()
    }
}

pub fn reply(text: impl ToString) -> Reply {
    Reply::new(text.to_string(), Finish::Complete, Usage::default())
}

pub trait Orders {
    fn reinforcing(self, cell: i64, troops: i64) -> Self;
    fn attacking(self, from: i64, to: i64, troops: i64) -> Self;
    fn fortifying(self, from: i64, to: i64, troops: i64) -> Self;
    fn saying(self, to: i64, text: &str) -> Self;
}

impl Orders for Sheet {
    fn reinforcing(mut self, cell: i64, troops: i64) -> Self {
        self.reinforce.push(Reinforcement { cell, troops });
        self
    }

    fn attacking(mut self, from: i64, to: i64, troops: i64) -> Self {
        self.attacks.push(Move { from, to, troops });
        self
    }

    fn fortifying(self, from: i64, to: i64, troops: i64) -> Self {
        Self { fortify: Some(Move { from, to, troops }), ..self }
    }

    fn saying(mut self, to: i64, text: &str) -> Self {
        self.messages.push(gyoji_landwars::Message { to, text: text.into() });
        self
    }
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in {message:?}");
    }
}
