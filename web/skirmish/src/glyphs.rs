//! The shape and colours of each class of thing, for the map and for its key.

use gyoji_skirmish::{Class, Owner};

/// Into [`OUTLINES`].
pub type Glyph = usize;

pub const MINE: Glyph = Class::Creep as usize + 1;

/// In the order of [`Class`], and then a mine. Each is 20 across.
pub const OUTLINES: [&str; 11] = [
    "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
    "M-8-8H8V1Q8 7 0 10Q-8 7-8 1z",
    "M0-10 9.5 8H-9.5z",
    "M0-10 3-3.6 10-2.7 4.8 2.2 6.2 9.2 0 5.8-6.2 9.2-4.8 2.2-10-2.7-3-3.6z",
    "M-9 9V-9H-5V-5H-2V-9H2V-5H5V-9H9V9H2.5V3H-2.5V9z",
    "M-9 9V-1L0-10 9-1V9z",
    "M-9 9V-3L-3-9V-3L3-9V-3L9-9V9z",
    "M-9 9V5H-5V-2L0-10 5-2V5H9V9z",
    "M-6 10-4-2-8-5V-10H8V-5L4-2 6 10z",
    "M0-9 9 0 0 9-9 0z",
    "M-10 8-6-3-1-9 5-6 10 8z",
];

/// The fill and the edge. One side is dark in a light edge and the other the reverse, so hue is not needed.
pub fn colours(owner: Owner) -> (&'static str, &'static str) {
    [("#1d56c4", "#ffffff"), ("#ff9838", "#3d1d00"), ("#7a5a86", "#2a1d30")][owner as usize]
}
