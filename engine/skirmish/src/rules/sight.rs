//! What each slot sees, and what it remembers. Sight is a circle, and nothing blocks it.

use crate::{CELL, Landmark, Owner, Point, Slot, World, geometry::Area, grid::Cover};

/// Where a slot's units are, and how far they see.
struct Eyes {
    each: Vec<(Point, i32)>,
    /// The corners of a box round all that they see.
    least: Point,
    most: Point,
}

impl Eyes {
    fn of(world: &World, slot: Slot) -> Self {
        let each = Vec::from_iter(world.own(slot).map(|unit| (unit.at, unit.kind.stats().sight)));
        let (mut least, mut most) =
            (Point::new(i32::MAX, i32::MAX), Point::new(i32::MIN, i32::MIN));
        for &(Point { x, y }, sight) in &each {
            let reach = sight + 2 * CELL;
            least = Point::new(least.x.min(x - reach), least.y.min(y - reach));
            most = Point::new(most.x.max(x + reach), most.y.max(y + reach));
        }
        Self { each, least, most }
    }

    /// A building is seen from half its width further off.
    fn see(&self, Area { at, size }: Area) -> bool {
        (self.least.x..=self.most.x).contains(&at.x)
            && (self.least.y..=self.most.y).contains(&at.y)
            && self.each.iter().any(|&(eye, sight)| eye.is_within(sight + size * CELL / 2, at))
    }
}

impl World {
    /// Fallen trees are many, and are looked for only `with_trees`.
    pub(crate) fn look(&mut self, with_trees: bool) {
        for slot in Slot::BOTH {
            let (eyes, seat) = (Eyes::of(self, slot), slot as usize);
            let (sees_all, sees_creeps) = self.gifts[seat];
            let sees = |area| sees_all || eyes.see(area);
            for unit in self.units.iter_mut().filter(|unit| unit.owner != slot.into()) {
                unit.seen[seat] = (sees_creeps && unit.owner == Owner::Wild) || sees(unit.area());
            }
            for mine in self
                .mines
                .iter_mut()
                .filter(|mine| mine.known[seat] != mine.gold && sees(mine.area()))
            {
                mine.known[seat] = mine.gold;
            }
            self.chart_buildings(slot, sees);
            if with_trees {
                self.chart_stumps(slot, sees);
            }
        }
    }

    fn chart_buildings(&mut self, slot: Slot, sees: impl Fn(Area) -> bool) {
        let mut landmarks = std::mem::take(&mut self.side(slot).landmarks);
        let standing =
            self.own(slot.other()).filter(|unit| unit.kind.is_building() && unit.is_seen_by(slot));
        let new = standing
            .filter(|unit| landmarks.binary_search_by_key(&unit.id, |known| known.id).is_err());
        let new = Vec::from_iter(new.map(|unit| Landmark {
            id: unit.id,
            kind: unit.kind,
            x: unit.at.x,
            y: unit.at.y,
        }));
        let is_built_over = |area| new.iter().any(|one| one.area().crowds(area, 0));
        let gone = Vec::from_iter(landmarks.extract_if(.., |known| {
            self.place(known.id).is_none() && (sees(known.area()) || is_built_over(known.area()))
        }));
        let side = self.side(slot);
        gone.iter().for_each(|known| side.chart.cover(known.area(), Cover::Open));
        new.iter().for_each(|known| side.chart.cover(known.area(), Cover::Building));
        if !new.is_empty() {
            landmarks.extend(new);
            landmarks.sort_unstable_by_key(|known| known.id);
        }
        side.landmarks = landmarks;
    }

    fn chart_stumps(&mut self, slot: Slot, sees: impl Fn(Area) -> bool) {
        let noticed = Vec::from_iter(
            self.side(slot).unnoticed.extract_if(.., |cell| sees(Area::point(*cell * CELL))),
        );
        for cell in noticed {
            let id = self.tree_id(cell);
            let side = self.side(slot);
            // Kept by id, since the order in which they fell is not the slot's to know.
            side.felled.insert(side.felled.partition_point(|&known| known < id), id);
            if side.chart.grid.cover(cell) == Cover::Tree {
                side.chart.cover(Area::point(cell * CELL), Cover::Open);
            }
        }
    }
}
