//! The two slots, and the owners of units.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    One,
    Two,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Owner {
    One,
    Two,
    Wild,
}

impl Slot {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub(crate) fn frame(self) -> i32 {
        [1, -1][self as usize]
    }
}

impl Owner {
    pub fn slot(self) -> Option<Slot> {
        Slot::BOTH.get(self as usize).copied()
    }
}

impl From<Slot> for Owner {
    fn from(slot: Slot) -> Self {
        [Self::One, Self::Two][slot as usize]
    }
}

impl From<Owner> for u8 {
    fn from(owner: Owner) -> Self {
        [1, 2, 12][owner as usize]
    }
}

impl TryFrom<u8> for Owner {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        [Self::One, Self::Two, Self::Wild]
            .into_iter()
            .find(|&owner| u8::from(owner) == number)
            .ok_or("an owner is 1, 2 or 12")
    }
}
