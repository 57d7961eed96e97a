//! Queues. The first in a queue waits until there is food for it, and then keeps that food.

use super::effects::StepEffects;
use crate::{CELL, Class, Order, Point, Slot, World, unit::Job};

impl World {
    pub(super) fn produce(&mut self, effects: &mut StepEffects) {
        for place in 0..self.units.len() {
            let building = &mut self.units[place];
            let (Some(&job), Some(slot), 1..) =
                (building.queue.first(), building.owner.slot(), building.hp)
            else {
                continue;
            };
            if building.toil == 0 {
                let [used, available] = &mut self.sides[slot as usize].food;
                if *used + job.kind.stats().food > *available {
                    continue;
                }
                *used += job.kind.stats().food;
            }
            building.toil += 1;
            if building.toil == job.steps() {
                building.toil = 0;
                building.queue.remove(0);
                self.bring_forth(place, slot, job);
                effects.has_changed = true;
            }
        }
    }

    /// It comes out on the side of its rally point, or else of the map's centre.
    fn bring_forth(&mut self, building: usize, slot: Slot, job: Job) {
        let (from, rally) = (self.units[building].at, self.units[building].rally);
        let toward = match rally {
            Some(Order::Move { to }) => to,
            Some(Order::Gather { target }) => self
                .tree_cell(target)
                .map(|cell| cell * CELL)
                .or(self.mine(target).map(|mine| mine.at))
                .unwrap_or(from),
            _ => Point::default(),
        };
        let door = from + (toward - from).capped(2 * CELL);
        let place = self.add(
            job.kind,
            slot.into(),
            self.sides[slot as usize].chart.grid.nearest_open(door, slot.frame()),
        );
        let unit = &mut self.units[place];
        unit.order = match rally {
            Some(Order::Gather { .. }) if job.kind.class() != Class::Worker => Order::Idle,
            rally => rally.unwrap_or_default(),
        };
        if let Some(mut fallen) = self.sides[slot as usize].fallen.take_if(|_| job.revival) {
            fallen.hero.mana = fallen.hero.mana_max();
            (unit.id, unit.hero) = (fallen.id, Some(fallen.hero.into()));
            unit.hp = unit.hp_max();
        }
    }
}
