//! Gold and lumber. A worker goes on by itself, from tree to tree, until it is told otherwise.

use super::{
    effects::StepEffects,
    walk::{ARM, Progress},
};
use crate::{
    CELL, Class, Id, Order, Point, Resource, Slot, Unit, World, geometry::Area, grid::Cover,
};

const LOAD: i32 = 10;
/// A mine takes one of a slot's workers at a time, so five of them keep it busy.
const MINING_STEPS: u32 = 10;
const CHOPPING_STEPS: u32 = 70;
const TREE_LUMBER: i32 = 100;
/// How many cells off a worker looks for another tree.
const WOOD: i32 = 12;

impl World {
    /// Says whether the order is done with.
    pub(super) fn gather(&mut self, place: usize, target: Id, effects: &mut StepEffects) -> bool {
        let unit = &self.units[place];
        let Some(slot) = unit.owner.slot() else { return true };
        let progress = match (unit.load, self.tree_cell(target)) {
            (Some(load), _) => self.deliver(place, slot, load, effects),
            (None, Some(cell)) => self.chop(place, slot, cell, effects),
            (None, None) => self.dig(place, slot, target, effects),
        };
        progress == Progress::Stuck
    }

    fn deliver(
        &mut self,
        place: usize,
        slot: Slot,
        (resource, amount): (Resource, i32),
        effects: &mut StepEffects,
    ) -> Progress {
        let at = self.units[place].at;
        let halls = effects.halls[slot as usize].get_or_insert_with(|| {
            let is_hall = |unit: &&Unit| unit.kind.class() == Class::Hall && unit.is_finished();
            self.own(slot).filter(is_hall).map(Unit::area).collect()
        });
        let Some(&hall) = halls.iter().min_by_key(|hall| (hall.at - at).square()) else {
            return Progress::Going;
        };
        let progress = self.approach(place, hall, ARM);
        if progress == Progress::There {
            self.units[place].load = None;
            let side = self.side(slot);
            for total in [&mut side.stock, &mut side.gathered] {
                *if resource == Resource::Gold { &mut total.gold } else { &mut total.lumber } +=
                    amount;
            }
        }
        progress
    }

    fn dig(&mut self, place: usize, slot: Slot, id: Id, effects: &mut StepEffects) -> Progress {
        let Some(mine) = self.mine(id).filter(|mine| mine.known[slot as usize] > 0) else {
            return Progress::Stuck;
        };
        let progress = self.approach(place, mine.area(), ARM);
        let (unit, mine) = (&mut self.units[place], &mut self.mines[id as usize - 1]);
        if progress != Progress::There || (unit.toil == 0 && self.step < mine.free[slot as usize]) {
            return progress;
        }
        if unit.toil == 0 {
            mine.free[slot as usize] = self.step + MINING_STEPS;
        }
        unit.toil += 1;
        if unit.toil >= MINING_STEPS && mine.gold > 0 {
            (unit.toil, unit.load) = (0, Some((Resource::Gold, LOAD)));
            effects.loads.push(id);
        }
        progress
    }

    fn chop(
        &mut self,
        place: usize,
        slot: Slot,
        cell: Point,
        effects: &mut StepEffects,
    ) -> Progress {
        let grid = &self.sides[slot as usize].chart.grid;
        if !grid.is_outer_tree(cell) {
            // Among trees as near as each other, it takes one on its own side of the wood.
            let near = cell * CELL + (self.units[place].at - cell * CELL).capped(CELL / 2 - 1);
            let next = grid.nearest(near, WOOD, slot.frame(), |cell| grid.is_outer_tree(cell));
            let Some(next) = next else { return Progress::Stuck };
            self.units[place].order = Order::Gather { target: self.tree_id(next.cell()) };
            return Progress::Going;
        }
        let (progress, id) =
            (self.approach(place, Area { at: cell * CELL, size: 1 }, ARM), self.tree_id(cell));
        let unit = &mut self.units[place];
        unit.toil += u32::from(progress == Progress::There);
        if unit.toil >= CHOPPING_STEPS && self.truth.grid.cover(cell) == Cover::Tree {
            (unit.toil, unit.load) = (0, Some((Resource::Lumber, LOAD)));
            effects.loads.push(id);
        }
        progress
    }

    /// All who take from the last of a mine or a tree in one step get a whole load.
    pub(super) fn deplete(&mut self, loads: &[Id]) {
        for &id in loads {
            let Some(cell) = self.tree_cell(id) else {
                let mine = &mut self.mines[id as usize - 1];
                mine.gold = (mine.gold - LOAD).max(0);
                continue;
            };
            let cut = self.cut.entry(id).or_default();
            *cut += LOAD;
            if *cut == TREE_LUMBER {
                self.truth.cover(Area::point(cell * CELL), Cover::Open);
                self.sides.iter_mut().for_each(|side| side.unnoticed.push(cell));
            }
        }
    }
}
