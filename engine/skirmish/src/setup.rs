//! What is fixed before a match: a log's `setup`.

use gyoji_core::{Message, message};
use serde::{Deserialize, Serialize};

use crate::{Map, Race, limits};

/// The world moves in steps of so many game milliseconds. A tick is a whole number of them.
pub const STEP_MS: u32 = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub map: Map,
    pub slots: [SlotSetup; 2],
    pub tick_ms: u32,
    pub limit_ms: u32,
    /// How many of a slot's actions can count in any game minute.
    pub apm: Option<u32>,
    pub creeps: Creeps,
    /// By the referee's word. It changes no rule.
    pub clock: Clock,
    /// The same: the bots ran on their authors' machines, and the host could have looked.
    pub friendly: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlotSetup {
    pub race: Race,
    /// It has no fog, so the match is never rated.
    pub sees_all: bool,
}

/// When a slot sees the creeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Creeps {
    Sight,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    Realtime,
    Lockstep,
}

impl Setup {
    pub fn new(map: Map, races: [Race; 2]) -> Self {
        Self {
            map,
            slots: races.map(|race| SlotSetup { race, sees_all: false }),
            tick_ms: 200,
            limit_ms: 20 * 60_000,
            apm: None,
            creeps: Creeps::Sight,
            clock: Clock::Lockstep,
            friendly: false,
        }
    }

    pub fn ticks_max(&self) -> u32 {
        self.limit_ms.div_ceil(self.tick_ms)
    }

    pub(crate) fn ticks_per_record(&self) -> u32 {
        limits::RECORD_MS.div_ceil(self.tick_ms)
    }

    pub fn is_rated(&self) -> bool {
        self.slots.iter().all(|slot| !slot.sees_all)
    }

    pub fn check(&self) -> Result<(), Message> {
        if !(STEP_MS..=limits::TICK_MS).contains(&self.tick_ms)
            || !self.tick_ms.is_multiple_of(STEP_MS)
        {
            return Err(message!(
                "skirmish.setup.bad_tick",
                "a tick is a multiple of {step} ms, up to {most} s",
                step = STEP_MS,
                most = limits::TICK_MS / 1000
            ));
        }
        if !(1..=limits::GAME_MS).contains(&self.limit_ms) || self.ticks_max() > limits::TICKS {
            return Err(message!(
                "skirmish.setup.too_long",
                "a match lasts up to {minutes} minutes and {ticks} ticks",
                minutes = limits::GAME_MS / 60_000,
                ticks = limits::TICKS
            ));
        }
        self.map.check().map_err(|fault| {
            message!("skirmish.setup.unsound_map", "the map is not sound: {fault}", fault)
        })
    }
}
