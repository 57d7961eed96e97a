//! Choosing a foe, blows, spells and deaths.

use super::{
    effects::{Blow, StepEffects},
    walk::Progress,
};
use crate::{
    Class, Id, Order, Owner, Slot, Spell, Strike, Unit, World, geometry::Area, grid::Cover,
    side::Fallen,
};

/// How far a unit looks for a foe when it is idle, and on an attack-move.
const WATCH: i32 = 600;
const SWEEP: i32 = 800;
/// An attack-move also takes on any building in sight that is this near.
const SIEGE: i32 = 1600;
/// A creep minds those this near, and those up to its leash once it or a neighbour is hurt.
const TERRITORY: i32 = 400;
const LEASH: i32 = 1000;
const ROUSED_STEPS: u32 = 40;
/// A unit thinks again about its foe this often.
const RETHINK_STEPS: u32 = 5;
const EXPERIENCE_RANGE: i32 = 1200;

impl World {
    /// The target's place, if it lives and the unit's owner sees it.
    pub(super) fn in_sight(&self, place: usize, target: Id) -> Option<usize> {
        let slot = self.units[place].owner.slot();
        self.place(target)
            .filter(|&target| slot.is_none_or(|slot| self.units[target].is_seen_by(slot)))
    }

    /// How far off a unit would take this one on, unbidden.
    fn interest(&self, unit: &Unit, other: &Unit) -> i32 {
        let range = unit.kind.stats().range;
        match unit.order {
            _ if unit.owner == Owner::Wild
                && other.kind.is_building()
                && self.step >= unit.roused =>
            {
                0
            }
            _ if unit.owner == Owner::Wild => {
                if self.step < unit.roused || unit.foe.is_some() {
                    LEASH
                } else {
                    TERRITORY
                }
            }
            _ if other.owner == Owner::Wild && other.foe.is_none() => {
                if let Order::AttackMove { .. } = unit.order { TERRITORY } else { 0 }
            }
            _ if unit.order == Order::Hold || unit.kind.is_building() => range,
            Order::AttackMove { .. } if other.kind.is_building() => SIEGE,
            Order::AttackMove { .. } => SWEEP,
            _ => WATCH,
        }
    }

    /// Whatever can hit back comes first, then workers, then buildings; and of those the nearest.
    fn choose_foe(&self, place: usize, effects: &mut StepEffects) -> Option<usize> {
        let unit = &self.units[place];
        let quarry = effects.quarry[unit.owner as usize].get_or_insert_with(|| {
            let is_quarry = |other: &Unit| {
                other.owner != unit.owner
                    && unit.owner.slot().is_none_or(|slot| other.is_seen_by(slot))
            };
            let others = self.units.iter().zip(0..).filter(|(other, _)| is_quarry(other));
            others.map(|(other, index)| (other.area(), index)).collect()
        });
        let range = unit.kind.stats().range;
        let near = quarry.iter().filter(|(area, _)| match area.size {
            0 => area.at.is_within(range.max(LEASH), unit.at),
            _ => area.is_within(range.max(SIEGE), unit.at),
        });
        let ranks = near.filter_map(|&(area, index)| {
            let (other, gap) = (&self.units[index], area.gap(unit.at).square());
            let rank = match other.kind.class() {
                Class::Worker => 1,
                _ if other.kind.stats().range == 0 || !other.is_finished() => 2,
                _ => 0,
            };
            // It keeps to its foe while that is in range.
            let gap_or_kept =
                if unit.foe == Some(other.id) && gap <= range * range { -1 } else { gap };
            let interest = self.interest(unit, other);
            (interest > 0 && gap <= interest * interest).then_some((
                (rank, gap_or_kept, (other.at - unit.at) * unit.frame(), other.serial),
                index,
            ))
        });
        ranks.min().map(|(_, index)| index)
    }

    /// Fights whatever is near, and says whether anything is.
    pub(super) fn skirmish(&mut self, place: usize, effects: &mut StepEffects) -> bool {
        let unit = &self.units[place];
        let known = unit.foe.map(|foe| self.in_sight(place, foe));
        let is_due = (self.step + unit.serial % RETHINK_STEPS).is_multiple_of(RETHINK_STEPS);
        let foe = if is_due || known == Some(None) {
            self.choose_foe(place, effects)
        } else {
            known.flatten()
        };
        effects.foes.push((place, foe.map(|foe| self.units[foe].id)));
        let Some(foe) = foe else { return false };
        let unit = &self.units[place];
        if unit.order == Order::Hold
            && !self.units[foe].area().is_within(unit.kind.stats().range, unit.at)
        {
            return false;
        }
        self.fight(place, foe, effects);
        true
    }

    pub(super) fn fight(
        &mut self,
        place: usize,
        foe: usize,
        effects: &mut StepEffects,
    ) -> Progress {
        let stats = self.units[place].kind.stats();
        let progress = self.approach(place, self.units[foe].area(), stats.range);
        let (unit, other) = (&self.units[place], &self.units[foe]);
        if progress == Progress::There && self.step >= unit.ready {
            let [least, most] = stats.damage;
            let fury = unit.skill(Spell::Fury).filter(|_| unit.is_furious(self.step));
            let force = least
                + self.roll(unit.serial, most - least + 1)
                + unit.level().map_or(0, |level| 3 * (level - 1))
                + fury.map_or(0, |(_, rank)| Spell::Fury.power(rank));
            let armour = if other.is_finished() { other.kind.stats().armour } else { 0 };
            let divisor = 100 + 6 * armour;
            effects.blows.push(Blow {
                from: place,
                to: foe,
                damage: (100 * force + divisor / 2) / divisor,
                spell: None,
                stun: 0,
            });
            self.units[place].ready = self.step + stats.cooldown;
        }
        progress
    }

    /// SplitMix64's mixing of the match's luck, the unit and the step. A shared stream would let a
    /// fight in the fog shift the dice of one in the open.
    fn roll(&self, serial: u32, sides: i32) -> i32 {
        let mut word = self.luck ^ (u64::from(serial) << 32 | u64::from(self.step));
        word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((word ^ word >> 31) % sides as u64) as i32
    }

    /// A creep's step: it guards its home, and heals there.
    pub(super) fn prowl(&mut self, place: usize, effects: &mut StepEffects) {
        let unit = &mut self.units[place];
        let home = unit.home;
        if !unit.at.is_within(LEASH, home) {
            unit.order = Order::Move { to: home };
        }
        if unit.order != Order::Idle {
            effects.foes.push((place, None));
            if self.march(place, Area::point(home)) {
                self.units[place].order = Order::Idle;
            }
        } else if !self.skirmish(place, effects)
            && self.approach(place, Area::point(home), 100) == Progress::There
        {
            let unit = &self.units[place];
            if unit.hp < unit.hp_max() {
                effects.blows.push(Blow {
                    from: place,
                    to: place,
                    damage: -2,
                    spell: None,
                    stun: 0,
                });
            }
        }
    }

    /// Says whether the order is done with.
    pub(super) fn cast(
        &mut self,
        place: usize,
        spell: Spell,
        target: Id,
        effects: &mut StepEffects,
    ) -> bool {
        let Some(to) = self.in_sight(place, target) else { return true };
        match self.approach(place, self.units[to].area(), Spell::RANGE) {
            Progress::There => {}
            progress => return progress == Progress::Stuck,
        }
        if let Ok(rank) = self.units[place].invoke(spell, self.step) {
            let damage = if spell == Spell::Mend { -spell.power(rank) } else { spell.power(rank) };
            effects.blows.push(Blow {
                from: place,
                to,
                damage,
                spell: Some(spell),
                stun: spell.steps(rank),
            });
        }
        true
    }

    pub(super) fn land(&mut self, effects: &StepEffects) {
        let now = self.step;
        for &(place, foe) in &effects.foes {
            self.units[place].foe = foe;
        }
        // Healing stops at full health, and so comes before all harm, whoever's it is.
        for is_harm in [false, true] {
            for &Blow { from, to, damage, spell, stun } in
                effects.blows.iter().filter(|blow| (blow.damage > 0) == is_harm)
            {
                let (from, unit) = (self.units[from].id, &mut self.units[to]);
                unit.hp = (unit.hp - damage).min(unit.hp_max());
                if stun > 0 {
                    unit.wakes = unit.wakes.max(now + 1 + stun);
                }
                let (to, at, rouses) = (unit.id, unit.at, is_harm && unit.owner == Owner::Wild);
                self.strikes.extend((is_harm || spell.is_some()).then_some(Strike {
                    from,
                    to,
                    spell,
                }));
                let camp = self.units.iter_mut().take_while(|_| rouses);
                camp.filter(|one| one.owner == Owner::Wild && one.at.is_within(TERRITORY, at))
                    .for_each(|one| one.roused = now + ROUSED_STEPS);
            }
        }
        if now.is_multiple_of(10) {
            self.units.iter_mut().filter(|unit| unit.hp > 0).for_each(Unit::recover);
        }
    }

    pub(super) fn bury(&mut self, effects: &mut StepEffects) {
        if self.units.iter().all(|unit| unit.hp > 0) {
            return;
        }
        effects.has_changed = true;
        for dead in Vec::from_iter(self.units.extract_if(.., |unit| unit.hp <= 0)) {
            let heroes = self.units.iter_mut().filter(|unit| {
                unit.owner != dead.owner && unit.at.is_within(EXPERIENCE_RANGE, dead.at)
            });
            heroes.for_each(|unit| unit.learn_from(&dead));
            if dead.kind.is_building() {
                self.truth.cover(dead.area(), Cover::Open);
                self.chart(dead.owner).cover(dead.area(), Cover::Open);
            }
            if let Some(slot) = dead.owner.slot() {
                self.settle_estate(slot, dead);
            }
        }
    }

    /// What was paid in advance comes back, and a hero waits to be revived.
    fn settle_estate(&mut self, slot: Slot, dead: Unit) {
        let side = self.side(slot);
        dead.plans().for_each(|(kind, _)| side.refund(kind.stats().price, 100));
        dead.queue.iter().for_each(|job| side.refund(job.price(), 100));
        if let Some(hero) = dead.hero {
            side.fallen = Some(Fallen { id: dead.id, kind: dead.kind, hero: *hero });
        }
    }
}
