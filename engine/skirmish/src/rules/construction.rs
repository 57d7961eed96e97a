//! Finding room for a building, founding it, raising it and mending it.

use super::{
    effects::StepEffects,
    walk::{ARM, Progress},
};
use crate::{
    CELL, Class, Id, Kind, Order, Point, Reason, Slot, World, geometry::Area, grid::Grid,
    side::Setback,
};

/// No hall stands nearer a mine than this, centre to centre.
const MINE_DISTANCE: i32 = 6 * CELL;
/// A mine and a hall this near each other have a road between them, which `build_near` leaves free.
const ROAD: i32 = 1500;
const RADIUS_MAX: i32 = 2000;
/// For each worker, in a step.
const MENDING: i32 = 1;

/// A foundation starts with a tenth of its hit points, and gains the rest as it rises.
fn hp_when(kind: Kind, unbuilt: u32) -> i32 {
    let (hp, steps) = (kind.stats().hp, kind.stats().steps as i32);
    hp / 10 + (hp - hp / 10) * (steps - unbuilt as i32) / steps
}

impl World {
    fn has_room(&self, grid: &Grid, kind: Kind, at: Point, margin: i32) -> bool {
        at.cell().block(kind.size() / 2 + margin).all(|cell| grid.is_open(cell))
            && (kind.class() != Class::Hall
                || self.mines.iter().all(|mine| !mine.at.is_within(MINE_DISTANCE - 1, at)))
    }

    /// The sites of the slot's other workers.
    fn claims(&self, slot: Slot, worker: Id) -> Vec<Area> {
        let plans = self.own(slot).filter(|unit| unit.id != worker).flat_map(|unit| unit.plans());
        plans.map(|(kind, at)| Area { at, size: kind.size() }).collect()
    }

    /// The centre of the cell, if the building fits there as far as the slot knows.
    pub(super) fn site_at(&self, slot: Slot, worker: Id, kind: Kind, at: Point) -> Option<Point> {
        let site = Area { at: at.cell() * CELL, size: kind.size() };
        let fits = self.has_room(&self.sides[slot as usize].chart.grid, kind, site.at, 0);
        (fits && !self.claims(slot, worker).iter().any(|claim| claim.crowds(site, 0)))
            .then_some(site.at)
    }

    /// The nearest site between two distances that has a free cell all round, and so walls nobody in.
    pub(super) fn site_near(
        &self,
        slot: Slot,
        worker: Id,
        kind: Kind,
        near: Point,
        [least, most]: [i32; 2],
    ) -> Option<Point> {
        let (grid, mut claims) = (&self.sides[slot as usize].chart.grid, self.claims(slot, worker));
        for hall in self.own(slot).filter(|unit| unit.kind.class() == Class::Hall) {
            let mines = self.mines.iter().filter(|mine| mine.at.is_within(ROAD, hall.at));
            claims.extend(mines.map(|mine| Area { at: (mine.at + hall.at).scaled(1, 2), size: 3 }));
        }
        let (least, most) = (least.clamp(0, RADIUS_MAX), most.clamp(0, RADIUS_MAX));
        grid.nearest(near, most / CELL + 1, slot.frame(), |cell| {
            let site = Area { at: cell * CELL, size: kind.size() };
            (least * least..=most * most).contains(&(site.at - near).square())
                && self.has_room(grid, kind, site.at, 1)
                && !claims.iter().any(|claim| claim.crowds(site, 1))
        })
    }

    fn give_up(&mut self, place: usize, code: Kind) {
        let unit = &self.units[place];
        let (Some(slot), unit) = (unit.owner.slot(), unit.id) else { return };
        self.side(slot).refund(code.stats().price, 100);
        self.side(slot).setbacks.push(Setback { unit, code, reason: Reason::BadPlace });
    }

    /// Says whether the order is done with.
    pub(super) fn go_to_site(
        &mut self,
        place: usize,
        kind: Kind,
        at: Point,
        effects: &mut StepEffects,
    ) -> bool {
        let progress = self.approach(place, Area { at, size: kind.size() }, ARM);
        match progress {
            Progress::There => effects.founders.push(place),
            Progress::Stuck => self.give_up(place, kind),
            Progress::Going => {}
        }
        progress == Progress::Stuck
    }

    /// Two who would found on the same ground in one step both fail.
    pub(super) fn found(&mut self, effects: &mut StepEffects) {
        let plans =
            Vec::from_iter(effects.founders.iter().filter_map(
                |&place| match self.units[place].order {
                    Order::Build { code, to } => {
                        Some((place, code, Area { at: to, size: code.size() }))
                    }
                    _ => None,
                },
            ));
        for &(place, kind, site) in &plans {
            let is_contested =
                plans.iter().any(|&(other, _, claim)| other != place && claim.crowds(site, 0));
            let owner = self.units[place].owner;
            // Its own chart may still show what is gone, and must not come to show two things in one cell.
            let own =
                &owner.slot().map_or(&self.truth, |slot| &self.sides[slot as usize].chart).grid;
            if is_contested
                || ![own, &self.truth.grid].iter().all(|grid| self.has_room(grid, kind, site.at, 0))
            {
                self.give_up(place, kind);
                self.units[place].finish();
                continue;
            }
            let foundation = self.add(kind, owner, site.at);
            let foundation = &mut self.units[foundation];
            foundation.unbuilt = kind.stats().steps;
            foundation.hp = hp_when(kind, foundation.unbuilt);
            let target = foundation.id;
            self.units[place].begin(Order::Repair { target });
            effects.has_changed = true;
        }
    }

    /// Says whether the order is done with.
    pub(super) fn tend(&mut self, place: usize, target: Id, effects: &mut StepEffects) -> bool {
        let needs_work = |&at: &usize| {
            !self.units[at].is_finished() || self.units[at].hp < self.units[at].hp_max()
        };
        let Some(building) = self.place(target).filter(needs_work) else { return true };
        let progress = self.approach(place, self.units[building].area(), ARM);
        effects.tended.extend((progress == Progress::There).then_some(building));
        progress == Progress::Stuck
    }

    /// A foundation rises no faster for a second worker.
    pub(super) fn raise(&mut self, effects: &mut StepEffects) {
        effects.tended.sort_unstable();
        for workers in effects.tended.chunk_by(usize::eq) {
            let building = &mut self.units[workers[0]];
            if building.hp <= 0 {
                continue;
            }
            if building.is_finished() {
                building.hp = (building.hp + MENDING * workers.len() as i32).min(building.hp_max());
                continue;
            }
            building.unbuilt -= 1;
            building.hp += hp_when(building.kind, building.unbuilt)
                - hp_when(building.kind, building.unbuilt + 1);
            effects.has_changed |= building.is_finished();
        }
    }
}
