//! One step of the world. Every unit acts on the world as the step found it, and only then does
//! anything land, so neither slot's blows, deaths or harvests come first.

mod combat;
mod command;
mod construction;
mod crowd;
mod effects;
mod harvest;
mod hero;
mod production;
mod sight;
mod walk;

use self::{effects::StepEffects, walk::Progress};
use crate::{Class, Order, Owner, World, geometry::Area, unit::Stance};

impl World {
    pub(crate) fn open_tick(&mut self) {
        self.strikes.clear();
        self.sides.iter_mut().for_each(|side| side.setbacks.clear());
    }

    /// Plays so many steps, or until a slot has no building.
    pub(crate) fn run(&mut self, steps: u32) {
        for left in (0..steps).rev() {
            let is_over = self.take_step() && self.standing() != [true, true];
            if left == 0 || is_over || self.step.is_multiple_of(2) {
                self.look(self.step % 10 < 2);
            }
            if is_over {
                return;
            }
        }
    }

    /// Says whether anything was born, died or was finished.
    fn take_step(&mut self) -> bool {
        let mut effects = StepEffects::default();
        for place in 0..self.units.len() {
            self.act(place, &mut effects);
        }
        self.deplete(&effects.loads);
        self.raise(&mut effects);
        self.land(&effects);
        self.shift();
        self.found(&mut effects);
        self.produce(&mut effects);
        self.bury(&mut effects);
        if effects.has_changed {
            self.take_stock();
        }
        self.step += 1;
        effects.has_changed
    }

    fn act(&mut self, place: usize, effects: &mut StepEffects) {
        let unit = &mut self.units[place];
        unit.stance = Stance::Standing;
        let is_armed = unit.kind.stats().range > 0 && unit.is_finished();
        if !is_armed || unit.is_stunned(self.step) {
            return;
        }
        if unit.owner == Owner::Wild {
            return self.prowl(place, effects);
        }
        let (is_worker, order) = (unit.kind.class() == Class::Worker, unit.order);
        let is_done = match order {
            Order::Idle if is_worker => false,
            Order::Idle | Order::Hold => {
                if !self.skirmish(place, effects) && order == Order::Hold {
                    self.units[place].stance = Stance::Planted;
                }
                false
            }
            Order::Move { to } => self.march(place, Area::point(to)),
            Order::AttackMove { to } => {
                !self.skirmish(place, effects) && self.march(place, Area::point(to))
            }
            Order::Attack { target } => self
                .in_sight(place, target)
                .is_none_or(|foe| self.fight(place, foe, effects) == Progress::Stuck),
            Order::Cast { spell, target } => self.cast(place, spell, target, effects),
            Order::Gather { target } => self.gather(place, target, effects),
            Order::Build { code, to } => self.go_to_site(place, code, to, effects),
            Order::Repair { target } => self.tend(place, target, effects),
        };
        if is_done {
            self.units[place].finish();
        }
    }
}
