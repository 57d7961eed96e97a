//! Grass, water, rock and trees. The map has one palette, whatever the page's theme.

use gyoji_skirmish::{CELL, Ground, Point};

use crate::{
    camera::{Camera, Spot, spot},
    playback::Playback,
    surface::Surface,
};

const GRASS: &str = "#c9cf9f";
const SIDE: f64 = CELL as f64;

/// From 0 to 1, and always the same for a cell.
fn variety(cell: Point) -> f64 {
    f64::from((cell.x * 73 + cell.y * 151 + cell.x * cell.y * 19).rem_euclid(17)) / 16.0
}

pub fn paint(surface: &mut impl Surface, playback: &Playback, camera: &Camera) {
    let world = playback.now.world();
    let (least, most) = (camera.under((0.0, 0.0)), camera.under(camera.size));
    let is_shown = |(x, y): Spot| {
        (least.0 - SIDE..most.0 + SIDE).contains(&x) && (least.1 - SIDE..most.1 + SIDE).contains(&y)
    };
    let cells = playback.now.setup().map.ground().filter(|&(cell, ground)| {
        is_shown(spot(cell * CELL))
            && (ground != Ground::Tree || world.has_tree(cell, playback.fog))
    });
    let cells = Vec::from_iter(cells);
    surface.rect(
        (-camera.reach.0, -camera.reach.1),
        (2.0 * camera.reach.0, 2.0 * camera.reach.1),
        GRASS,
    );
    // Each coat is a disc for each cell: its colour, its radius, how much that varies, and its offset.
    let coats = [
        (Ground::Water, "#dfdcb4", 0.95, 0.1, 0.0),
        (Ground::Water, "#86b4c9", 0.76, 0.04, 0.0),
        (Ground::Rock, "#77736a", 0.72, 0.06, 0.0),
        (Ground::Rock, "#a5a094", 0.34, 0.2, -0.1),
        (Ground::Tree, "#4c6b4a", 0.68, 0.08, 0.0),
        (Ground::Tree, "#63865a", 0.3, 0.16, -0.08),
    ];
    for (wanted, colour, radius, spread, offset) in coats {
        let discs = cells.iter().filter(|&&(_, ground)| ground == wanted).map(|&(cell, _)| {
            let (x, y) = spot(cell * CELL);
            ((x + offset * SIDE, y + offset * SIDE), (radius + spread * variety(cell)) * SIDE)
        });
        surface.discs(discs, colour);
    }
}
