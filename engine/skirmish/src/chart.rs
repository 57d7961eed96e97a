//! What blocks the way, as far as one owner knows. A slot walks and plans by its own chart, so a
//! building or a felled tree in the fog cannot show in the way that its units take.

use crate::{
    Map, Point,
    geometry::Area,
    grid::{Cover, Grid},
    path::Fields,
};

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub grid: Grid,
    fields: Fields,
}

impl Chart {
    pub fn of(map: &Map) -> Self {
        let mut chart = Self { grid: Grid::of(map), fields: Fields::default() };
        map.mines().for_each(|at| chart.cover(Area { at, size: 3 }, Cover::Solid));
        chart
    }

    pub fn cover(&mut self, area: Area, cover: Cover) {
        area.cells().for_each(|cell| self.grid.set(cell, cover));
        self.fields.forget();
    }

    /// The next point to make for in a straight line, on a shortest way to the goal.
    /// `None` if there is no way, or no nearer cell to stand in.
    pub fn waypoint(&mut self, from: Point, goal: Area, frame: i32) -> Option<Point> {
        self.fields.waypoint(&self.grid, from, goal, frame)
    }
}
