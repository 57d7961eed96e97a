//! The manoeuvres from which each pattern of play is put together.

use std::cmp::Reverse;

use super::plan::{Attack, Plan, odds};
use crate::{Cell, CellSet, Front, limits};

/// The worth of an ordinary cell, beside which other worths and prices are set.
pub(super) const PLAIN: i64 = 100;
/// With this margin over the defenders, no throw of the dice loses.
pub(super) const CERTAIN: i64 = 6;

/// What a bot asks of an attack.
#[derive(Clone, Copy)]
pub(super) struct AttackCriteria {
    /// The least margin over the defenders with which it attacks.
    pub least_margin: i64,
    /// The margin beyond which it would rather start another attack.
    pub ample_margin: i64,
    /// What it gives up, in 36ths of worth, by spending one new troop.
    pub troop_price: i64,
}

impl Plan<'_> {
    /// Orders the best attacks on distinct cells, reinforcing their sources as needed.
    /// A front of no worth is left alone.
    pub fn assault(&mut self, criteria: AttackCriteria, worth: impl Fn(&Front) -> i64) {
        let map = self.map();
        let mut prizes = Vec::with_capacity(map.fronts.len());
        for front in map.fronts {
            let reach = i64::from(self.spare(front.from) + self.unspent());
            if reach >= i64::from(front.defenders) + criteria.least_margin {
                prizes.extend(Some((*front, worth(front))).filter(|&(_, worth)| worth > 0));
            }
        }
        while self.attacks().len() < limits::ATTACKS {
            let bids = prizes.iter().filter_map(|&(front, worth)| self.bid(criteria, front, worth));
            let best = bids.max_by_key(|(gain, Attack { front, .. })| {
                (*gain, Reverse([front.to, front.from].map(|cell| cell.relative_to(map.seat))))
            });
            let Some((_, Attack { front, troops })) = best else { return };
            let at_hand = self.spare(front.from);
            self.reinforce(front.from, troops.saturating_sub(at_hand));
            self.attack(front, troops);
            prizes.retain(|(other, _)| other.to != front.to);
        }
    }

    /// The best attack across one front, and its expected gain.
    fn bid(&self, criteria: AttackCriteria, front: Front, worth: i64) -> Option<(i64, Attack)> {
        let at_hand = i64::from(self.spare(front.from));
        let defenders = i64::from(front.defenders);
        let most =
            (at_hand + i64::from(self.room(front.from))).min(defenders + criteria.ample_margin);
        let least = (defenders + criteria.least_margin).max(at_hand.min(most)).max(1);
        let gain = |troops: i64| {
            worth * odds(troops - defenders) - criteria.troop_price * (troops - at_hand).max(0)
        };
        let (gain, troops) = (least..most + 1).map(|troops| (gain(troops), troops)).max()?;
        Some((gain, Attack { front, troops: troops as u32 }))
    }

    /// Strengthens the weakest attacks up to `margin`, from their sources and then from the budget.
    pub fn press(&mut self, margin: i64) {
        loop {
            let can_grow = |from: Cell| self.spare(from) > 0 || self.room(from) > 0;
            let wanting = self.attacks().iter().filter(|attack| attack.margin() < margin);
            let weakest = wanting
                .filter(|attack| can_grow(attack.front.from))
                .min_by_key(|attack| attack.margin());
            let Some(&Attack { front, .. }) = weakest else { return };
            if self.spare(front.from) == 0 {
                self.reinforce(front.from, 1);
            }
            self.attack(front, 1);
        }
    }

    /// Sends along with each attack all that its source can spare.
    pub fn follow_through(&mut self) {
        for index in 0..self.attacks().len() {
            let front = self.attacks()[index].front;
            self.attack(front, self.spare(front.from));
        }
    }

    /// Places up to `troops`, one by one, on whichever of `cells` is then the most outnumbered.
    pub fn shore_up(&mut self, cells: CellSet, troops: u32) {
        let map = self.map();
        if troops.min(self.unspent()) == 0 {
            return;
        }
        let mut threats = [0; Cell::COUNT];
        for cell in cells.iter() {
            threats[cell.index()] = map.threat(cell);
        }
        for _ in 0..troops.min(self.unspent()) {
            let open = cells.iter().filter(|&cell| self.room(cell) > 0).collect();
            let safety =
                |cell: Cell| 2 * i64::from(self.spare(cell)) - i64::from(threats[cell.index()]);
            let Some(weakest) = map.least(open, safety) else { return };
            self.reinforce(weakest, 1);
        }
    }

    /// Puts the rest of the budget on the strongest of `cells`, for a later attack.
    pub fn mass(&mut self, cells: CellSet) {
        let open = cells.iter().filter(|&cell| self.room(cell) > 0).collect();
        if let Some(strongest) = self.map().least(open, |cell| -i64::from(self.spare(cell))) {
            self.reinforce(strongest, self.unspent());
        }
    }

    /// Moves the largest idle garrison a step toward `line`, favouring those that are near it.
    pub fn bring_up(&mut self, line: CellSet) {
        let map = self.map();
        let mut best: Option<(u32, Cell, u32, CellSet)> = None;
        let (mut ahead, mut behind) = (line, map.own.without(line));
        for steps in 1.. {
            let touches = |cell: &Cell| !cell.neighbours().within(ahead).is_empty();
            let rank: CellSet = behind.iter().filter(touches).collect();
            let idle = |cell: Cell| {
                let needed = if map.frontier.contains(cell) { 2 } else { 0 };
                self.spare(cell).saturating_sub(needed)
            };
            let Some(from) = map.least(rank, |cell| -i64::from(idle(cell))) else { break };
            let merit = idle(from) * 12 / (steps + 1);
            if best.is_none_or(|(most, ..)| merit > most) {
                best = Some((merit, from, idle(from), from.neighbours().within(ahead)));
            }
            (ahead, behind) = (rank, behind.without(rank));
        }
        if let Some((_, from, troops, onward)) = best
            && let Some(to) = map.least(onward, |cell| -i64::from(self.spare(cell)))
        {
            self.fortify(from, to, troops);
        }
    }
}
