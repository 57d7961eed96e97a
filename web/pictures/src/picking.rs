//! Making a move by picking cells of a grid.

use std::collections::BTreeSet;

use gyoji_script::{Data, picture::Pick};

/// A row and a column.
pub type At = [usize; 2];

pub struct Picking {
    picks: Vec<Pick>,
    picked: Vec<At>,
    /// The cells with which a move can begin.
    firsts: BTreeSet<At>,
    /// Those with which the move that has been begun can go on.
    nexts: BTreeSet<At>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    None,
    First,
    Picked,
    Next,
}

impl Picking {
    pub fn new(picks: Vec<Pick>) -> Self {
        let firsts = picks.iter().filter_map(|pick| pick.cells.first().copied()).collect();
        Self { picks, picked: Vec::new(), firsts, nexts: BTreeSet::new() }
    }

    /// Every cell that is part of some move.
    pub fn cells(&self) -> BTreeSet<At> {
        self.picks.iter().flat_map(|pick| &pick.cells).copied().collect()
    }

    pub fn offer(&self, cell: At) -> Offer {
        if self.nexts.contains(&cell) {
            Offer::Next
        } else if self.picked.contains(&cell) {
            Offer::Picked
        } else if self.firsts.contains(&cell) {
            Offer::First
        } else {
            Offer::None
        }
    }

    /// Gives the move, once the cells can mean no other.
    pub fn pick(&mut self, cell: At) -> Option<Data> {
        match self.offer(cell) {
            Offer::Next => self.picked.push(cell),
            Offer::First => self.picked = vec![cell],
            Offer::Picked | Offer::None => self.picked.clear(),
        }
        self.nexts =
            self.begun().filter_map(|it| it.cells.get(self.picked.len())).copied().collect();
        let [chosen] =
            <[Data; 1]>::try_from(self.choices()).ok().filter(|_| self.nexts.is_empty())?;
        self.picked.clear();
        Some(chosen)
    }

    /// The moves that the picked cells already make, as the four promotions of a pawn do.
    pub fn choices(&self) -> Vec<Data> {
        let mut seen = BTreeSet::new();
        let whole = self.begun().filter(|pick| pick.cells.len() == self.picked.len());
        whole.map(|pick| &pick.chosen).filter(|&chosen| seen.insert(chosen)).cloned().collect()
    }

    fn begun(&self) -> impl Iterator<Item = &Pick> {
        let is_begun =
            |pick: &&Pick| !self.picked.is_empty() && pick.cells.starts_with(&self.picked);
        self.picks.iter().filter(is_begun)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picking(moves: &[(&[usize], &str)]) -> Picking {
        let pick = |&(columns, name): &(&[usize], &str)| Pick {
            cells: columns.iter().map(|&column| [0, column]).collect(),
            chosen: Data::of(&name.into()).unwrap(),
        };
        Picking::new(moves.iter().map(pick).collect())
    }

    fn words(moves: impl IntoIterator<Item = Data>) -> Vec<String> {
        moves.into_iter().map(|chosen| chosen.to_words()).collect()
    }

    #[test]
    fn a_move_is_made_by_its_last_cell_and_another_first_cell_begins_anew() {
        let mut picking = picking(&[(&[0, 1], "a"), (&[2, 3], "b"), (&[4], "c")]);
        assert_eq!([picking.pick([0, 0]), picking.pick([0, 2])], [None, None]);
        let offers = [0, 1, 2, 3].map(|column| picking.offer([0, column]));
        assert_eq!(offers, [Offer::First, Offer::None, Offer::Picked, Offer::Next]);
        assert_eq!(words(picking.pick([0, 3])), ["b"]);
        assert_eq!(words(picking.pick([0, 4])), ["c"]);
    }

    #[test]
    fn a_picked_cell_is_let_go_by_picking_it_again() {
        let mut picking = picking(&[(&[0, 1], "a")]);
        assert_eq!([0, 0, 1].map(|column| picking.pick([0, column])), [None, None, None]);
    }

    #[test]
    fn cells_that_can_mean_several_moves_leave_the_choice_to_the_person() {
        let mut tied = picking(&[(&[0], "queen"), (&[0], "rook"), (&[0], "rook")]);
        assert_eq!(tied.pick([0, 0]), None);
        assert_eq!(words(tied.choices()), ["queen", "rook"]);
        let mut longer = picking(&[(&[0], "stop"), (&[0, 1], "go on")]);
        assert_eq!(longer.pick([0, 0]), None);
        assert_eq!(words(longer.choices()), ["stop"]);
        assert_eq!(words(longer.pick([0, 1])), ["go on"]);
    }
}
