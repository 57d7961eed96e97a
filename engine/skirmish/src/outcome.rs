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

impl Unit {
    /// Its price in gold and lumber, by the share of its hit points that it has.
    pub fn worth(&self) -> i32 {
        self.kind.stats().price.total() * self.hp / self.hp_max()
    }
}

impl World {
    /// The worth of all that a slot has, and half of what it has in stock or has paid in advance.
    pub fn score(&self, slot: Slot) -> i32 {
        let prepaid = self.own(slot).flat_map(|unit| {
            unit.queue
                .iter()
                .map(|job| job.price())
                .chain(unit.plans().map(|(kind, _)| kind.stats().price))
        });
        let funds: i32 =
            prepaid.chain([self.sides[slot as usize].stock]).map(|price| price.total()).sum();
        self.own(slot).map(Unit::worth).sum::<i32>() + funds / 2
    }

    pub(crate) fn standing(&self) -> [bool; 2] {
        Slot::BOTH.map(|slot| self.own(slot).any(|unit| unit.kind.is_building()))
    }
}
