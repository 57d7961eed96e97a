//! How every seat plays in a playout. It reads only what the seat can see, and favours no seat.

use gyoji_landwars::{
    Board, Cell, CellSet, LegalOrders, Move, Reinforcement, Seat, Sheet, limits, odds,
};

use crate::Draws;

/// Troops beyond this margin over the defenders are better used in another attack.
const AMPLE_MARGIN: i32 = 3;
/// An attack that would fall further short of the defenders is not made.
const LEAST_MARGIN: i32 = -1;
/// The odds do not change beyond this margin, either way.
const DECISIVE_MARGIN: i32 = 6;
/// One troop of margin, in the units of a front's appeal.
const TROOP: i32 = 1 << 16;
/// The most that chance adds to a front's appeal. Real players do not all choose alike.
const WHIM: u32 = 3 * TROOP as u32;

#[derive(Clone, Copy)]
struct Front {
    from: Cell,
    to: Cell,
    defenders: i32,
    rng: i32,
}

struct Attack {
    front: Front,
    troops: i32,
}

impl Attack {
    fn margin(&self) -> i32 {
        self.troops - self.front.defenders
    }
}

/// The policy, with room to work in, which is reused from one sheet to the next.
pub struct Policy {
    /// What one more troop adds to the odds, at each margin from the least that matters.
    gains: [u32; 2 * DECISIVE_MARGIN as usize + 1],
    /// What may still leave each own cell.
    spare: [i32; Cell::COUNT],
    fronts: Vec<Front>,
    attacks: Vec<Attack>,
    sheet: Sheet,
}

impl Default for Policy {
    fn default() -> Self {
        let odds = |troops: usize| odds(troops as u32, DECISIVE_MARGIN as u32);
        Self {
            gains: std::array::from_fn(|troops| odds(troops + 1) - odds(troops)),
            spare: [0; Cell::COUNT],
            fronts: Vec::new(),
            attacks: Vec::new(),
            sheet: Sheet::default(),
        }
    }
}

impl Policy {
    /// The seat's orders. They pass through the engine's validation, as any player's do.
    pub fn orders(&mut self, board: &Board, seat: Seat, draws: Draws) -> LegalOrders {
        let own = board.cells_of(seat);
        let border = self.survey(board, own, draws);
        self.choose_attacks();
        self.reinforce(board.budget(seat));
        self.order_attacks();
        self.sheet.fortify = self.bring_up(own.without(border), border, draws);
        self.sheet.validate_orders(board, seat).expect("the policy's orders are legal")
    }

    /// Lists the fronts, and gives the own cells that have one.
    fn survey(&mut self, board: &Board, own: CellSet, draws: Draws) -> CellSet {
        let mut border = own;
        self.fronts.clear();
        for from in own.iter() {
            self.spare[from.index()] = board.troops(from) as i32 - 1;
            let targets = from.neighbours().without(own);
            if targets.is_empty() {
                border.remove(from);
            }
            for to in targets.iter() {
                let rng = rng(draws, from, to);
                self.fronts.push(Front { from, to, defenders: board.troops(to) as i32, rng });
            }
        }
        border
    }

    /// Takes the fronts with the best margins, each against a cell of its own.
    fn choose_attacks(&mut self) {
        self.attacks.clear();
        while self.attacks.len() < limits::ATTACKS {
            let margin = |front: &Front| self.spare[front.from.index()] - front.defenders;
            let appeal =
                |front: &&Front| margin(front).clamp(-999, AMPLE_MARGIN) * TROOP + front.rng;
            let Some(&front) = self.fronts.iter().max_by_key(appeal) else { return };
            let troops = front.defenders + margin(&front).min(AMPLE_MARGIN);
            self.spare[front.from.index()] -= troops;
            self.attacks.push(Attack { front, troops });
            self.fronts.retain(|other| other.to != front.to);
        }
    }

    /// Gives each new troop to the attack whose odds it raises most, or else to the first.
    fn reinforce(&mut self, budget: u32) {
        let placed = &mut self.sheet.reinforce;
        placed.clear();
        for _ in 0..budget {
            let gain = |attack: &&mut Attack| {
                let margin = attack.margin().clamp(-DECISIVE_MARGIN, DECISIVE_MARGIN);
                self.gains[(margin + DECISIVE_MARGIN) as usize]
            };
            let Some(attack) = self.attacks.iter_mut().rev().max_by_key(gain) else { return };
            attack.troops += 1;
            let cell = attack.front.from.into();
            match placed.iter_mut().find(|order| order.cell == cell) {
                Some(order) => order.troops += 1,
                None => placed.push(Reinforcement { cell, troops: 1 }),
            }
        }
    }

    /// Each attack that stands a fair chance goes ahead, with all that its source can still spare.
    fn order_attacks(&mut self) {
        self.sheet.attacks.clear();
        for attack in &self.attacks {
            if attack.margin() >= LEAST_MARGIN && attack.troops > 0 {
                let Front { from, to, .. } = attack.front;
                let troops = attack.troops + std::mem::take(&mut self.spare[from.index()]);
                self.sheet.attacks.push(march(from, to, troops));
            }
        }
    }

    /// Moves the largest garrison that stands just behind the border up to it.
    fn bring_up(&self, inland: CellSet, border: CellSet, draws: Draws) -> Option<Move> {
        let spare = |cell: Cell| self.spare[cell.index()];
        let ahead = |cell: Cell| cell.neighbours().within(border);
        let from = inland
            .iter()
            .filter(|&cell| spare(cell) > 0 && !ahead(cell).is_empty())
            .max_by_key(|&cell| (spare(cell), rng(draws, cell, cell)))?;
        let to = ahead(from).iter().max_by_key(|&to| rng(draws, from, to))?;
        Some(march(from, to, spare(from)))
    }
}

fn rng(draws: Draws, from: Cell, to: Cell) -> i32 {
    draws.of((from.index() * Cell::COUNT + to.index()) as u32).below(WHIM) as i32
}

fn march(from: Cell, to: Cell, troops: i32) -> Move {
    Move { from: from.into(), to: to.into(), troops: troops.into() }
}
