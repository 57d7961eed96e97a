//! The cells of the map, and what blocks each.

use crate::{CELL, Ground, Map, Point};

/// Lines are tested at points this far apart.
const SAMPLE: i32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cover {
    Open,
    /// Rock, water, a mine, or the edge of the world.
    Solid,
    Tree,
    Building,
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// With a solid border, so that every open cell has eight neighbours.
    cells: Vec<Cover>,
    corner: Point,
}

impl Grid {
    /// The map's ground, with no mines or buildings.
    pub fn of(map: &Map) -> Self {
        let corner = map.corner();
        let cells = vec![Cover::Solid; ((2 * corner.x + 3) * (2 * corner.y + 3)) as usize];
        let mut grid = Self { cells, corner };
        for (cell, ground) in map.ground() {
            let cover = match ground {
                Ground::Open => Cover::Open,
                Ground::Tree => Cover::Tree,
                Ground::Rock | Ground::Water => Cover::Solid,
            };
            grid.set(cell, cover);
        }
        grid
    }

    pub fn set(&mut self, cell: Point, cover: Cover) {
        let index = self.index(cell);
        self.cells[index] = cover;
    }

    pub fn width(&self) -> i32 {
        2 * self.corner.x + 3
    }

    pub fn cells(&self) -> &[Cover] {
        &self.cells
    }

    /// A cell off the map is given that of the border.
    pub fn index(&self, cell: Point) -> usize {
        let border = self.corner + Point::new(1, 1);
        let Point { x, y } = cell.clamped(border) + border;
        (y * self.width() + x) as usize
    }

    pub fn cell(&self, index: usize) -> Point {
        Point::new(index as i32 % self.width() - 1, index as i32 / self.width() - 1) - self.corner
    }

    pub fn cover(&self, cell: Point) -> Cover {
        self.cells[self.index(cell)]
    }

    pub fn is_open(&self, cell: Point) -> bool {
        self.cover(cell) == Cover::Open
    }

    pub fn on_map(&self, at: Point) -> Point {
        at.clamped(self.corner * CELL)
    }

    /// Between neighbouring cells. Nothing squeezes between two corners.
    pub fn can_cross(&self, from: Point, to: Point) -> bool {
        self.is_open(to)
            && (self.is_open(Point::new(from.x, to.y)) || self.is_open(Point::new(to.x, from.y)))
    }

    pub fn is_clear(&self, from: Point, way: Point) -> bool {
        let (samples, mut cell) = (way.span() / SAMPLE + 1, from.cell());
        (1..=samples).all(|sample| {
            let next = (from + way.scaled(sample, samples)).cell();
            next == cell || self.can_cross(std::mem::replace(&mut cell, next), next)
        })
    }

    /// The centre of the nearest cell that fits, among those up to `rings` away.
    /// `frame` is 1 or -1. It mirrors the order in which ties are broken, so that neither slot is
    /// favoured.
    pub fn nearest(
        &self,
        to: Point,
        rings: i32,
        frame: i32,
        fits: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        let mut best: Option<(i32, Point)> = None;
        for radius in 0..=rings {
            if best.is_some_and(|(square, _)| square < ((radius - 1) * CELL).pow(2)) {
                break;
            }
            for cell in to.cell().ring(radius) {
                let offset = cell * CELL - to;
                let rank = (offset.square(), offset * frame);
                if best.is_none_or(|best| rank < best) && fits(cell) {
                    best = Some(rank);
                }
            }
        }
        best.map(|(_, offset)| to + offset * frame)
    }

    /// The point itself, if one can stand there.
    pub fn nearest_open(&self, to: Point, frame: i32) -> Point {
        if self.is_open(to.cell()) {
            return to;
        }
        self.nearest(to, 2 * self.corner.span(), frame, |cell| self.is_open(cell)).unwrap_or(to)
    }

    /// A tree that can be got at.
    pub fn is_outer_tree(&self, cell: Point) -> bool {
        let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)];
        self.cover(cell) == Cover::Tree
            && sides.iter().any(|&(x, y)| self.is_open(cell + Point::new(x, y)))
    }
}
