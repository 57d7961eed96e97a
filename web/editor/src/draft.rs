//! The orders of a sheet, one at a time. What is allowed is found by asking the engine.

use gyoji_landwars::{Board, Cell, Fault, Flaw, Member, Move, Reinforcement, Seat, Sheet, Sight};

/// An order, without its number of troops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Reinforce(Cell),
    Attack(Cell, Cell),
    Fortify(Cell, Cell),
}

/// Every order of a sheet that names real cells, with its troops.
pub fn orders(sheet: &Sheet) -> Vec<(Order, i64)> {
    let march = |kind: fn(Cell, Cell) -> Order, order: &Move| {
        Some((kind(Cell::new(order.from)?, Cell::new(order.to)?), order.troops))
    };
    let placed =
        |order: &Reinforcement| Some((Order::Reinforce(Cell::new(order.cell)?), order.troops));
    (sheet.reinforce.iter().filter_map(placed))
        .chain(sheet.attacks.iter().filter_map(|order| march(Order::Attack, order)))
        .chain(sheet.fortify.iter().filter_map(|order| march(Order::Fortify, order)))
        .collect()
}

impl Order {
    /// 0 if the sheet does not hold this order.
    pub fn troops(self, sheet: &Sheet) -> i64 {
        orders(sheet).iter().find(|(order, _)| *order == self).map_or(0, |&(_, troops)| troops)
    }

    /// 0 troops takes the order off the sheet.
    pub fn write(self, sheet: &mut Sheet, troops: i64) {
        let march = |from: Cell, to: Cell| Move { from: from.into(), to: to.into(), troops };
        match self {
            Self::Reinforce(cell) => {
                let new = Reinforcement { cell: cell.into(), troops };
                put(&mut sheet.reinforce, new, |old| old.cell == new.cell);
                sheet.reinforce.retain(|order| order.troops > 0);
            }
            Self::Attack(from, to) => {
                let new = march(from, to);
                put(&mut sheet.attacks, new, |old| (old.from, old.to) == (new.from, new.to));
                sheet.attacks.retain(|order| order.troops > 0);
            }
            Self::Fortify(from, to) => sheet.fortify = (troops > 0).then(|| march(from, to)),
        }
    }
}

fn put<T>(list: &mut Vec<T>, new: T, replaces: impl Fn(&T) -> bool) {
    match list.iter().position(replaces) {
        Some(index) => list[index] = new,
        None => list.push(new),
    }
}

/// One seat at the start of a turn. The board is private, so nothing beyond `sight` can be drawn.
pub struct Position {
    board: Board,
    pub sight: Sight,
}

impl Position {
    pub fn new(board: Board, seat: Seat) -> Self {
        Self { sight: board.sight(seat), board }
    }

    /// The faults of the orders, without those of the words.
    pub fn faults(&self, sheet: &Sheet) -> Vec<Fault> {
        let mut faults = sheet.validate(&self.board, self.sight.seat).err().unwrap_or_default();
        faults.retain(|fault| {
            matches!(fault.member, Member::Reinforce | Member::Attacks | Member::Fortify)
        });
        faults
    }

    /// The fault that giving `order` so many troops would add to the sheet.
    pub fn objection(&self, sheet: &Sheet, order: Order, troops: i64) -> Option<Fault> {
        let mut tried = sheet.clone();
        order.write(&mut tried, troops);
        let known = self.faults(sheet);
        // More troops on an overdrawn cell change that fault's numbers, but only for the better.
        let is_its_own = |fault: &Fault| {
            matches!(order, Order::Reinforce(_)) == (fault.member == Member::Reinforce)
        };
        self.faults(&tried).into_iter().filter(is_its_own).find(|fault| !known.contains(fault))
    }

    /// The most troops that an attack or a fortification can take, or why it can take none.
    pub fn most(&self, sheet: &Sheet, order: Order) -> Result<i64, Fault> {
        const TOO_MANY: i64 = 1 << 40;
        if let Some(fault) = self.objection(sheet, order, 1) {
            return Err(fault);
        }
        Ok(match self.objection(sheet, order, TOO_MANY).map(|fault| fault.flaw) {
            Some(Flaw::Overdrawn { leaving, available, .. }) => TOO_MANY - (leaving - available),
            _ => 1,
        }
        .max(1))
    }

    pub fn budget_left(&self, sheet: &Sheet) -> i64 {
        let placed = sheet.reinforce.iter().map(|order| order.troops);
        placed.fold(self.sight.budget.into(), i64::saturating_sub)
    }

    pub fn is_own(&self, cell: Cell) -> bool {
        self.sight.cells.iter().any(|own| own.cell == cell)
    }

    /// The attack's winning rolls out of 36, if the defenders stay as they are.
    pub fn odds(&self, target: Cell, troops: i64) -> Option<u32> {
        let front = self.sight.attacks.iter().find(|front| front.to == target)?;
        Some(gyoji_landwars::odds(troops.try_into().ok()?, front.defenders))
    }
}
