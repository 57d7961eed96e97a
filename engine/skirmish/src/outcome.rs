//! How a match ends.

use serde::Serialize;

use crate::{Slot, Unit, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// A slot has no building left, or neither has.
    Destruction,
    Time,
}

/// Each pair is by seat, which is the slot's number less one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<u32>,
    pub ending: Ending,
    pub ticks: u32,
    pub game_ms: u32,
    pub scores: [i32; 2],
    pub accepted: [u32; 2],
    pub rejected: [u32; 2],
    pub passes: [u32; 2],
    /// False if a slot saw the whole map.
    pub rated: bool,
    pub friendly: bool,
}

/// The parts of a slot's score. The first three are each the [worth](Unit::worth) of its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub workers: i32,
    pub soldiers: i32,
    pub buildings: i32,
    /// Half of the gold and lumber that is in stock, or paid in advance.
    pub funds: i32,
}

impl Score {
    pub fn total(self) -> i32 {
        self.workers + self.soldiers + self.buildings + self.funds
    }
}

impl Unit {
    /// Its price in gold and lumber, by the share of its hit points that it has.
    pub fn worth(&self) -> i32 {
        self.kind.stats().price.total() * self.hp / self.hp_max()
    }
}

impl World {
    /// The worth of all that a slot has, and half of what it has in stock or has paid in advance.
    pub fn score(&self, slot: Slot) -> i32 {
        self.score_parts(slot).total()
    }

    pub fn score_parts(&self, slot: Slot) -> Score {
        let prepaid = self.own(slot).flat_map(|unit| {
            unit.queue
                .iter()
                .map(|job| job.price())
                .chain(unit.plans().map(|(kind, _)| kind.stats().price))
        });
        let funds: i32 =
            prepaid.chain([self.sides[slot as usize].stock]).map(|price| price.total()).sum();
        let mut score = Score { funds: funds / 2, ..Score::default() };
        for unit in self.own(slot) {
            let part = match unit.kind {
                kind if kind.is_building() => &mut score.buildings,
                kind if kind.is_soldier() => &mut score.soldiers,
                _ => &mut score.workers,
            };
            *part += unit.worth();
        }
        score
    }

    pub(crate) fn standing(&self) -> [bool; 2] {
        Slot::BOTH.map(|slot| self.own(slot).any(|unit| unit.kind.is_building()))
    }
}
