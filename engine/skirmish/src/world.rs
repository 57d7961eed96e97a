//! The truth of a match. `rules/` changes it.

use std::collections::BTreeMap;

use gyoji_core::Key;
use serde::Serialize;

use crate::{
    CELL, Class, Creeps, Id, Kind, Owner, Point, Setup, Side, Slot, Spell, Unit,
    chart::Chart,
    geometry::Area,
    grid::{Cover, Grid},
    limits,
    side::IdAllocator,
};

const WORKERS: i32 = 5;
const MINE_GOLD: i32 = 12_500;
/// A tree's id is this, plus the place of its cell.
const FIRST_TREE: Id = 1000;

#[derive(Clone, Debug, Serialize)]
pub struct Mine {
    pub id: Id,
    pub at: Point,
    pub gold: i32,
    /// By slot: the gold as last seen, and the step at which the next worker may go in.
    pub(crate) known: [i32; 2],
    pub(crate) free: [u32; 2],
}

/// A blow or a spell, for a replay to draw.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub from: Id,
    pub to: Id,
    pub spell: Option<Spell>,
}

/// What is serialised is the state that a log hashes. The rest follows from the same history.
#[derive(Clone, Serialize)]
pub struct World {
    pub step: u32,
    /// In the order of their birth.
    pub units: Vec<Unit>,
    pub sides: [Side; 2],
    pub mines: Vec<Mine>,
    /// The lumber taken from each tree that has been touched.
    #[serde(serialize_with = "as_pairs")]
    pub(crate) cut: BTreeMap<Id, i32>,
    /// Those of the latest tick.
    #[serde(skip)]
    pub strikes: Vec<Strike>,
    /// The ground as it is, which is also the creeps' chart.
    #[serde(skip)]
    pub(crate) truth: Chart,
    /// By slot: whether it sees everything, and whether it sees all creeps.
    #[serde(skip)]
    pub(crate) gifts: [(bool, bool); 2],
    #[serde(skip)]
    pub(crate) luck: u64,
    /// Each unit's place in `units`, in the order of their ids.
    #[serde(skip)]
    pub(crate) places: Vec<(Id, usize)>,
    #[serde(skip)]
    registers: [IdAllocator; 3],
}

fn as_pairs<S: serde::Serializer>(
    cut: &BTreeMap<Id, i32>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cut)
}

impl Mine {
    /// By a slot's knowledge, or with `None` in truth.
    pub fn gold_for(&self, slot: Option<Slot>) -> i32 {
        slot.map_or(self.gold, |slot| self.known[slot as usize])
    }

    pub(crate) fn area(&self) -> Area {
        Area { at: self.at, size: 3 }
    }
}

impl World {
    pub(crate) fn new(setup: &Setup, key: &Key) -> Self {
        let (map, mut dice) = (&setup.map, key.stream(0));
        let truth = Chart::of(map);
        let mine = |(id, at)| Mine { id, at, gold: MINE_GOLD, known: [MINE_GOLD; 2], free: [0; 2] };
        let mut world = Self {
            step: 0,
            units: Vec::new(),
            sides: [Side::new(truth.clone()), Side::new(truth.clone())],
            mines: (1..).zip(map.mines()).map(mine).collect(),
            cut: BTreeMap::new(),
            strikes: Vec::new(),
            truth,
            gifts: setup.slots.map(|slot| (slot.sees_all, setup.creeps == Creeps::Always)),
            luck: u64::from(dice.below(u32::MAX)) << 32 | u64::from(dice.below(u32::MAX)),
            places: Vec::new(),
            registers: [Owner::One, Owner::Two, Owner::Wild]
                .map(|owner| IdAllocator::new(key, owner)),
        };
        for (slot, own) in Slot::BOTH.into_iter().zip(setup.slots) {
            let start = map.start(slot);
            world.add(own.race.kind(Class::Hall), slot.into(), start);
            for worker in 0..WORKERS {
                let at = start + Point::new(70 * (worker - WORKERS / 2), 2 * CELL) * slot.frame();
                let at = world.truth.grid.nearest_open(at, slot.frame());
                world.add(own.race.kind(Class::Worker), slot.into(), at);
            }
        }
        for placed in &map.units {
            world.add(placed.kind, placed.owner, placed.area().at);
        }
        world.take_stock();
        world.look(true);
        world
    }

    /// Gives the new unit's place.
    pub(crate) fn add(&mut self, kind: Kind, owner: Owner, at: Point) -> usize {
        let (id, serial) = self.registers[owner as usize].enter(owner);
        // Twin creeps roll the same dice, as the slots' opposite numbers do.
        let serial = if owner == Owner::Wild { at.square() as u32 } else { serial };
        let unit = Unit::new(id, kind, owner, at, serial);
        if kind.is_building() {
            self.truth.cover(unit.area(), Cover::Building);
            self.chart(owner).cover(unit.area(), Cover::Building);
        }
        self.units.push(unit);
        self.units.len() - 1
    }

    /// Must follow any birth or death, and any change in what eats or feeds.
    pub(crate) fn take_stock(&mut self) {
        self.places.clear();
        self.places.extend(self.units.iter().enumerate().map(|(place, unit)| (unit.id, place)));
        self.places.sort_unstable();
        for slot in Slot::BOTH {
            let [mut used, mut available] = [0, 0];
            for unit in self.own(slot) {
                let food = unit.kind.stats().food;
                match unit.kind.is_building() {
                    true if unit.is_finished() => available += food,
                    true => {}
                    false => used += food,
                }
                used += unit
                    .queue
                    .first()
                    .filter(|_| unit.toil > 0)
                    .map_or(0, |job| job.kind.stats().food);
            }
            self.side(slot).food = [used, available.min(limits::FOOD)];
        }
    }

    pub(crate) fn place(&self, id: Id) -> Option<usize> {
        self.places.binary_search_by_key(&id, |&(id, _)| id).ok().map(|at| self.places[at].1)
    }

    pub fn unit(&self, id: Id) -> Option<&Unit> {
        self.place(id).map(|place| &self.units[place])
    }

    pub fn own(&self, slot: Slot) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(move |unit| unit.owner == slot.into())
    }

    pub(crate) fn side(&mut self, slot: Slot) -> &mut Side {
        &mut self.sides[slot as usize]
    }

    pub(crate) fn chart(&mut self, owner: Owner) -> &mut Chart {
        match owner.slot() {
            Some(slot) => &mut self.side(slot).chart,
            None => &mut self.truth,
        }
    }

    pub(crate) fn mine(&self, id: Id) -> Option<&Mine> {
        self.mines.get((id as usize).checked_sub(1)?)
    }

    pub fn tree_id(&self, cell: Point) -> Id {
        FIRST_TREE + self.truth.grid.index(cell) as Id
    }

    /// The cell that an id would be the tree of.
    pub fn tree_cell(&self, id: Id) -> Option<Point> {
        let index = id.checked_sub(FIRST_TREE)? as usize;
        (index < self.truth.grid.cells().len()).then(|| self.truth.grid.cell(index))
    }

    /// By a slot's knowledge, or with `None` in truth.
    fn ground(&self, slot: Option<Slot>) -> &Grid {
        &slot.map_or(&self.truth, |slot| &self.sides[slot as usize].chart).grid
    }

    pub fn has_tree(&self, cell: Point, slot: Option<Slot>) -> bool {
        self.ground(slot).cover(cell) == Cover::Tree
    }

    pub fn trees_left(&self, slot: Option<Slot>) -> usize {
        self.ground(slot).cells().iter().filter(|&&cover| cover == Cover::Tree).count()
    }
}
