//! What the full view adds to the narrow one. Troops out of sight and others' resources stay hidden.

use serde::Serialize;

use crate::{Battle, Cell, CellSet, LandWars, PastMessage, PerSeat, Seat};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FullView {
    pub seats: PerSeat<SeatTotals>,
    /// Every cell, ascending.
    pub map: Vec<MapCell>,
    /// Everyone's battles of the last turn, as they were fought.
    pub last_battles: Vec<BattleWithLosses>,
    /// The messages to and from the seat before the last turn, oldest first.
    pub conversations: Vec<PastMessage>,
}

/// It has no count of resources, since a change in that would show which cell is one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SeatTotals {
    pub seat: Seat,
    pub territories: u32,
    pub troops: u32,
    pub captures: u32,
    /// The seats that hold a cell beside one of its own.
    pub borders: Vec<Seat>,
    pub wiped_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct MapCell {
    pub cell: Cell,
    /// `None` for the neutral centre.
    pub owner: Option<Seat>,
    pub neighbours: CellSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct BattleWithLosses {
    #[serde(flatten)]
    pub battle: Battle,
    /// The attacker's, then the defender's.
    pub losses: [u32; 2],
}

impl LandWars {
    pub(crate) fn full_view(&self, reader: Seat) -> FullView {
        let board = &self.state.board;
        let totals = |seat| {
            let own = board.cells_of(seat);
            let beside: CellSet = own.iter().flat_map(|cell| cell.neighbours().iter()).collect();
            let touches = |other: &Seat| !beside.within(board.cells_of(*other)).is_empty();
            SeatTotals {
                seat,
                territories: own.len(),
                troops: board.troops_of(seat),
                captures: self.state.captures[seat],
                borders: seat.others().filter(touches).collect(),
                wiped_out: own.is_empty(),
            }
        };
        let mapped =
            |cell| MapCell { cell, owner: board.owner(cell), neighbours: cell.neighbours() };
        let with_losses = |&battle: &Battle| BattleWithLosses { battle, losses: battle.losses() };
        let is_own = |past: &&PastMessage| [past.message.from, past.message.to].contains(&reader);
        FullView {
            seats: PerSeat::from_fn(totals),
            map: Cell::all().map(mapped).collect(),
            last_battles: self.recent.last_battles.iter().map(with_losses).collect(),
            conversations: self.recent.earlier_messages.iter().filter(is_own).cloned().collect(),
        }
    }
}
