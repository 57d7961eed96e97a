//! Who holds what.

use serde::{Serialize, Serializer, ser::SerializeStruct};

use crate::{Cell, CellSet, PerSeat, Seat};

pub const TURNS: u32 = 12;
const BUDGET_BASE: u32 = 3;
const BUDGET_MAX: u32 = 10;
const CELLS_PER_TROOP: u32 = 20;

/// A board on which every cell has at least one troop, and only the centre can be neutral.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    owners: [Option<Seat>; Cell::COUNT],
    /// The same facts as `owners`, by seat.
    lands: PerSeat<CellSet>,
    pub(crate) troops: [u32; Cell::COUNT],
    pub(crate) resources: CellSet,
}

impl Board {
    pub(crate) fn new(
        owners: [Option<Seat>; Cell::COUNT],
        troops: [u32; Cell::COUNT],
        resources: CellSet,
    ) -> Self {
        let lands = PerSeat::from_fn(|seat| {
            Cell::all().filter(|cell| owners[cell.index()] == Some(seat)).collect()
        });
        Self { owners, lands, troops, resources }
    }

    pub fn owner(&self, cell: Cell) -> Option<Seat> {
        self.owners[cell.index()]
    }

    pub fn troops(&self, cell: Cell) -> u32 {
        self.troops[cell.index()]
    }

    pub fn is_resource(&self, cell: Cell) -> bool {
        self.resources.contains(cell)
    }

    pub fn cells_of(&self, seat: Seat) -> CellSet {
        self.lands[seat]
    }

    pub fn resources_of(&self, seat: Seat) -> CellSet {
        self.lands[seat].within(self.resources)
    }

    pub fn troops_of(&self, seat: Seat) -> u32 {
        self.lands[seat].iter().map(|cell| self.troops(cell)).sum()
    }

    /// The troops that `seat` may place this turn.
    pub fn budget(&self, seat: Seat) -> u32 {
        match self.lands[seat].len() {
            0 => 0,
            cells => BUDGET_MAX
                .min(BUDGET_BASE + cells / CELLS_PER_TROOP + self.resources_of(seat).len()),
        }
    }

    pub(crate) fn hand_over(&mut self, cell: Cell, seat: Seat) {
        if let Some(loser) = self.owners[cell.index()].replace(seat) {
            self.lands[loser].remove(cell);
        }
        self.lands[seat].insert(cell);
    }
}

/// All that a turn's `state` hash covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub board: Board,
    /// Each seat's successful attacks in this game.
    pub captures: PerSeat<u32>,
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut state = serializer.serialize_struct("State", 4)?;
        state.serialize_field("captures", &self.captures)?;
        state.serialize_field("owners", &self.board.owners[..])?;
        state.serialize_field("resources", &self.board.resources)?;
        state.serialize_field("troops", &self.board.troops[..])?;
        state.end()
    }
}
