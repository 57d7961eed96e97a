//! Moving everyone at once, and keeping them apart.

use crate::{Order, Point, Unit, World, grid::Grid, unit::Stance};

/// Units nearer each other than this are pushed apart.
const GIRTH: i32 = 60;
const PUSH_MAX: i32 = 32;

/// As far along `way` as the ground allows, sliding along whatever is in the way.
fn slide(grid: &Grid, from: Point, way: Point) -> Point {
    let (cell, [across, along]) = (from.cell(), [Point::new(way.x, 0), Point::new(0, way.y)]);
    let ways = if way.x.abs() >= way.y.abs() { [way, across, along] } else { [way, along, across] };
    let mut ends = ways.into_iter().map(|way| from + way);
    ends.find(|to| to.cell() == cell || grid.can_cross(cell, to.cell())).unwrap_or(from)
}

/// How far `one` is moved by `other`, which it overlaps.
fn push(one: &Unit, other: &Unit) -> Point {
    let apart = one.at - other.at;
    let (away, length) = match apart.length() {
        0 if one.owner == other.owner && one.serial < other.serial => {
            (Point::new(one.frame(), 0), 1)
        }
        0 => (Point::new(-one.frame(), 0), 1),
        length => (apart, length),
    };
    let halves = match (one.stance, other.stance) {
        (Stance::Planted, Stance::Planted) => 1,
        (Stance::Planted, _) => 0,
        (_, Stance::Planted) => 2,
        _ => 1,
    };
    let push = away.scaled((GIRTH - length) * halves, 2 * length);
    // A walker also steps aside, on the side to which it already leans, or it could push for ever.
    let Stance::Striding(stride) = one.stance else { return push };
    let aside = Point::new(-push.y, push.x).scaled(1, 2);
    if aside.x * stride.x + aside.y * stride.y < 0 { push - aside } else { push + aside }
}

impl World {
    fn step_to(&mut self, place: usize, way: Point) {
        let unit = &mut self.units[place];
        let grid =
            &unit.owner.slot().map_or(&self.truth, |slot| &self.sides[slot as usize].chart).grid;
        // A building may have been founded over it.
        unit.at = match grid.is_open(unit.at.cell()) {
            true if way == Point::default() => return,
            true => slide(grid, unit.at, way),
            false => grid.nearest_open(unit.at, unit.frame()),
        };
    }

    pub(super) fn shift(&mut self) {
        let mut bodies = Vec::with_capacity(self.units.len());
        for place in 0..self.units.len() {
            let unit = &self.units[place];
            if unit.kind.is_building() {
                continue;
            }
            let stride =
                if let Stance::Striding(stride) = unit.stance { stride } else { Point::default() };
            // Harvesters pass through others, or every mine would be a traffic jam.
            let is_solid = !matches!(unit.order, Order::Gather { .. });
            self.step_to(place, stride);
            bodies.extend(is_solid.then(|| (self.units[place].at, place, Point::default())));
        }
        bodies.sort_unstable_by_key(|&(at, ..)| at.x);
        for first in 0..bodies.len() {
            let (at, one, _) = bodies[first];
            for second in first + 1..bodies.len() {
                let (near, other, _) = bodies[second];
                if near.x - at.x >= GIRTH {
                    break;
                }
                if at.is_within(GIRTH - 2, near) {
                    bodies[first].2 = bodies[first].2 + push(&self.units[one], &self.units[other]);
                    bodies[second].2 =
                        bodies[second].2 + push(&self.units[other], &self.units[one]);
                }
            }
        }
        for (_, place, pushed) in
            bodies.into_iter().filter(|&(.., pushed)| pushed != Point::default())
        {
            self.step_to(place, pushed.capped(PUSH_MAX));
        }
    }
}
