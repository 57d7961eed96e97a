//! What choosing a cell does.

use gyoji_landwars::{Cell, Fault, Sheet};

use crate::draft::{Order, Position};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Reinforce,
    Attack,
    Fortify,
}

/// What choosing a cell would do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Write(Order, i64),
    /// Makes it the cell that troops leave from.
    Pick,
    Unpick,
    Refused(Fault),
    Nothing,
}

impl Position {
    /// `source` is the cell that troops are to leave, if one has been picked.
    pub fn choice(&self, sheet: &Sheet, tool: Tool, source: Option<Cell>, cell: Cell) -> Choice {
        let sight = &self.sight;
        let all_in = |order| match self.most(sheet, order) {
            Ok(troops) => Choice::Write(order, troops),
            Err(fault) => Choice::Refused(fault),
        };
        match (tool, self.is_own(cell)) {
            (Tool::Reinforce, true) => {
                let order = Order::Reinforce(cell);
                let troops = order.troops(sheet) + 1;
                self.objection(sheet, order, troops)
                    .map_or(Choice::Write(order, troops), Choice::Refused)
            }
            (_, true) if source == Some(cell) => Choice::Unpick,
            (Tool::Fortify, true) => match source {
                Some(from) if sight.fortify.contains(&(from, cell)) => {
                    all_in(Order::Fortify(from, cell))
                }
                _ if sight.fortify.iter().any(|&(from, _)| from == cell) => Choice::Pick,
                _ => Choice::Nothing,
            },
            (Tool::Attack, true) if sight.attacks.iter().any(|front| front.from == cell) => {
                Choice::Pick
            }
            (Tool::Attack, false) => (sight.attacks.iter())
                .filter(|front| front.to == cell && source.is_none_or(|from| from == front.from))
                .map(|front| all_in(Order::Attack(front.from, cell)))
                // An attack that is ordered already comes first, or a double tap would order two.
                .max_by_key(|choice| match *choice {
                    Choice::Write(order, troops) => (order.troops(sheet) > 0, troops),
                    _ => (false, 0),
                })
                .unwrap_or(Choice::Nothing),
            _ => Choice::Nothing,
        }
    }
}

#[cfg(test)]
mod tests {
    use gyoji_core::Key;
    use gyoji_landwars::{Board, Seat};

    use super::*;

    fn cell(number: i64) -> Cell {
        Cell::new(number).unwrap()
    }

    /// Seat 0 at the start. It has three troops on each cell, and six to place.
    fn opening() -> Position {
        Position::new(Board::balanced(&Key([0; 32])), Seat::ALL[0])
    }

    #[test]
    fn reinforcing_adds_one_troop_until_the_budget_is_spent() {
        let (position, mut sheet, order) =
            (opening(), Sheet::default(), Order::Reinforce(cell(10)));
        for troops in 1..=6 {
            assert_eq!(
                position.choice(&sheet, Tool::Reinforce, None, cell(10)),
                Choice::Write(order, troops)
            );
            order.write(&mut sheet, troops);
        }
        assert!(matches!(
            position.choice(&sheet, Tool::Reinforce, None, cell(6)),
            Choice::Refused(_)
        ));
        assert_eq!(position.choice(&sheet, Tool::Reinforce, None, cell(25)), Choice::Nothing);
    }

    #[test]
    fn an_attack_leaves_from_the_strongest_neighbour_unless_another_is_picked_or_ordered() {
        let (position, mut sheet) = (opening(), Sheet::default());
        Order::Reinforce(cell(10)).write(&mut sheet, 6);
        let [strong, weak] = [10, 6].map(|from| Order::Attack(cell(from), cell(25)));
        let attack = |sheet: &Sheet, source| position.choice(sheet, Tool::Attack, source, cell(25));
        assert_eq!(attack(&sheet, None), Choice::Write(strong, 8));
        assert_eq!(attack(&sheet, Some(cell(6))), Choice::Write(weak, 2));
        weak.write(&mut sheet, 2);
        assert_eq!(attack(&sheet, None), Choice::Write(weak, 2));
    }
}
