//! Where things lie in the picture. Integers only, which keeps float formatting out of the wasm.

use std::fmt::Write;

use gyoji_landwars::{Cell, Seat};

pub const VIEW_BOX: &str = "-342 -304 684 608";
pub const HEX: &str = "M26-15v30L0 30l-26-15v-30L0-30z";

/// Clockwise from east: the axial step to a neighbour, and the corner at which that side begins.
const SIDES: [((i8, i8), (i32, i32)); 6] = [
    ((1, 0), (26, -15)),
    ((0, 1), (26, 15)),
    ((-1, 1), (0, 30)),
    ((-1, 0), (-26, 15)),
    ((0, -1), (-26, -15)),
    ((1, -1), (0, -30)),
];

pub fn centre(cell: Cell) -> (i32, i32) {
    let (q, r) = cell.position();
    (26 * i32::from(2 * q + r), 45 * i32::from(r))
}

fn side_toward(from: Cell, to: Cell) -> usize {
    let ((q, r), (to_q, to_r)) = (from.position(), to.position());
    SIDES.iter().position(|&(step, _)| step == (to_q - q, to_r - r)).unwrap_or_default()
}

/// A transform that puts the origin on a cell.
pub fn on(cell: Cell) -> String {
    let (x, y) = centre(cell);
    format!("translate({x} {y})")
}

/// A transform that puts the origin on `from`, with the x axis toward its neighbour `to`.
pub fn between(from: Cell, to: Cell) -> String {
    format!("{}rotate({})", on(from), 60 * side_toward(from, to))
}

/// The outline of every seat's land.
pub(crate) fn frontiers(owner: &dyn Fn(Cell) -> Option<Seat>) -> String {
    let mut outline = String::new();
    for cell in Cell::all().filter(|&cell| owner(cell).is_some()) {
        let mut inland = [false; 6];
        for neighbour in cell.neighbours().iter() {
            inland[side_toward(cell, neighbour)] = owner(neighbour) == owner(cell);
        }
        let (x, y) = centre(cell);
        for side in (0..6).filter(|&side| !inland[side]) {
            let (start, end) = (SIDES[side].1, SIDES[(side + 1) % 6].1);
            write!(outline, "M{} {}L{} {}", x + start.0, y + start.1, x + end.0, y + end.1).ok();
        }
    }
    outline
}
