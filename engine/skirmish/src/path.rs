//! Shortest ways, by Dijkstra's method from the goal. A search stops once it has reached whoever
//! asked, and is kept, so that an army on the march shares one. What is kept changes no answer.

use crate::{
    CELL, Point,
    geometry::Area,
    grid::{Cover, Grid},
};

const KEPT: usize = 64;
/// How many cells of a way are looked at for a straight line.
const LOOKAHEAD: usize = 10;
const UNREACHED: u32 = u32::MAX;
const STRAIGHT: u32 = 5;
const SLANT: u32 = 7;
/// Each way to a neighbour, and its cost.
const MOVES: [(Point, u32); 8] = [
    (Point::new(1, 1), SLANT),
    (Point::new(1, -1), SLANT),
    (Point::new(-1, -1), SLANT),
    (Point::new(-1, 1), SLANT),
    (Point::new(0, 1), STRAIGHT),
    (Point::new(1, 0), STRAIGHT),
    (Point::new(0, -1), STRAIGHT),
    (Point::new(-1, 0), STRAIGHT),
];

#[derive(Debug, Default)]
struct Field {
    /// The goal's cell and size.
    goal: Option<(Point, i32)>,
    costs: Vec<u32>,
    /// The cells that wait, by their cost, of which only eight values can be waiting at once.
    waiting: [Vec<u16>; 8],
    /// Every lower cost is final.
    level: u32,
}

/// The latest used is last.
#[derive(Debug, Default)]
pub(crate) struct Fields(Vec<Field>);

/// A copy of a world starts with no searches.
impl Clone for Fields {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The neighbour that way, unless it or a corner on the way is blocked.
fn beside(grid: &Grid, index: usize, way: Point) -> Option<usize> {
    let (across, along) = (way.x as isize, (way.y * grid.width()) as isize);
    let is_open = |offset| grid.cells()[index.wrapping_add_signed(offset)] == Cover::Open;
    (is_open(across + along) && is_open(across) && is_open(along))
        .then(|| index.wrapping_add_signed(across + along))
}

impl Field {
    fn begin(&mut self, grid: &Grid, (cell, size): (Point, i32)) {
        (self.goal, self.level) = (Some((cell, size)), 0);
        self.costs.clear();
        self.costs.resize(grid.cells().len(), UNREACHED);
        self.waiting.iter_mut().for_each(Vec::clear);
        let radius = if size == 0 && grid.is_open(cell) { 0 } else { size / 2 + 1 };
        for index in
            cell.ring(radius).filter(|&cell| grid.is_open(cell)).map(|cell| grid.index(cell))
        {
            self.costs[index] = 0;
            self.waiting[0].push(index as u16);
        }
    }

    fn reach(&mut self, grid: &Grid, wanted: usize) {
        let (cells, width) = (grid.cells(), grid.width() as usize);
        while self.costs[wanted] > self.level && self.waiting.iter().any(|cells| !cells.is_empty())
        {
            while let Some(index) = self.waiting[self.level as usize % 8].pop() {
                if self.costs[usize::from(index)] != self.level {
                    continue;
                }
                // This is `beside` for each of `MOVES`, with no cell looked at twice.
                let (index, level) = (usize::from(index), self.level);
                let mut offer = |next: usize, cost: u32| {
                    let is_open = cells[next] == Cover::Open;
                    if is_open && level + cost < self.costs[next] {
                        self.costs[next] = level + cost;
                        self.waiting[(level + cost) as usize % 8].push(next as u16);
                    }
                    is_open
                };
                let (west, east) = (offer(index - 1, STRAIGHT), offer(index + 1, STRAIGHT));
                for row in [index - width, index + width] {
                    if offer(row, STRAIGHT) {
                        _ = (west && offer(row - 1, SLANT), east && offer(row + 1, SLANT));
                    }
                }
            }
            self.level += 1;
        }
    }

    fn downhill(&self, grid: &Grid, index: usize, frame: i32) -> Option<usize> {
        MOVES.into_iter().find_map(|(way, cost)| {
            beside(grid, index, way * frame)
                .filter(|&next| self.costs[next].checked_add(cost) == Some(self.costs[index]))
        })
    }
}

impl Fields {
    pub fn forget(&mut self) {
        self.0.iter_mut().for_each(|field| field.goal = None);
    }

    pub fn waypoint(&mut self, grid: &Grid, from: Point, goal: Area, frame: i32) -> Option<Point> {
        let (goal, start) = ((goal.at.cell(), goal.size), grid.index(from.cell()));
        if !grid.is_open(from.cell()) {
            return None;
        }
        let known = self.0.iter().position(|field| field.goal == Some(goal));
        let spare = || {
            self.0
                .iter()
                .position(|field| field.goal.is_none())
                .or((self.0.len() == KEPT).then_some(0))
        };
        let mut field = known.or_else(spare).map(|at| self.0.remove(at)).unwrap_or_default();
        if known.is_none() {
            field.begin(grid, goal);
        }
        field.reach(grid, start);
        let way = std::iter::successors(field.downhill(grid, start, frame), |&at| {
            field.downhill(grid, at, frame)
        });
        let mut way = way.take(LOOKAHEAD).map(|index| grid.cell(index) * CELL);
        let first = way.next();
        let waypoint = way.take_while(|&point| grid.is_clear(from, point - from)).last().or(first);
        self.0.push(field);
        waypoint
    }
}
