//! The outlines of pieces, pips and suits, as SVG paths.

use gyoji_script::picture::Piece;

/// The side of a grid's cell, and of a die.
pub const CELL: i32 = 40;

type Point = (i32, i32);

pub fn rectangle((x, y): Point, (width, height): Point) -> String {
    format!("M{x} {y}h{width}v{height}h{}z", -width)
}

/// With its corner at the origin.
pub fn rounded((width, height): Point) -> String {
    let (across, down) = (width - 12, height - 12);
    format!("M6 0h{across}q6 0 6 6v{down}q0 6-6 6h-{across}q-6 0-6-6v-{down}q0-6 6-6z")
}

pub fn circle(centre: Point, radius: i32) -> String {
    turned_circle(centre, radius, 0)
}

/// One that is drawn the other way round cuts a hole.
fn turned_circle((x, y): Point, radius: i32, sweep: u8) -> String {
    let half = |across| format!("a{radius} {radius} 0 1 {sweep} {across} 0");
    format!("M{} {y}{}{}", x - radius, half(2 * radius), half(-2 * radius))
}

/// In the cell that has its corner here.
pub fn piece(piece: Piece, (x, y): Point) -> String {
    let centre = (x + CELL / 2, y + CELL / 2);
    let outline = match piece {
        Piece::Disc => return circle(centre, 16),
        Piece::Ring => return circle(centre, 15) + &turned_circle(centre, 10, 1),
        Piece::Square => "m7 7h26v26h-26",
        Piece::Cross => "m6 10l4-4 10 10 10-10 4 4-10 10 10 10-4 4-10-10-10 10-4-4 10-10",
        Piece::Pawn => "m11 34h18v-3l-6-11a6 6 0 1 0-6 0l-6 11",
        Piece::Rook => "m9 34h22v-4l-4-2v-12l3-2v-7h-4v3h-4v-3h-4v3h-4v-3h-4v7l3 2v12l-4 2",
        Piece::Knight => "m11 34h20q1-23-11-26l-2-4-3 5-8 11 2 4 4-1 5-4q0 5-6 10",
        Piece::Bishop => "m9 34h22v-3l-7-3q7-10-3-19a3 3 0 1 0-2 0q-10 9-3 19l-7 3",
        Piece::Queen => "m10 34h20l-1-7 6-16-8 9-1-13-4 11-2-13-2 13-4-11-1 13-8-9 6 16",
        Piece::King => "m10 34h20l-1-6q10-16-7-11v-6h3v-3h-3v-4h-4v4h-3v3h3v6q-17-5-7 11",
    };
    format!("M{x} {y}{outline}z")
}

/// `suit` is one of `s`, `h`, `d` and `c`.
pub fn suit(suit: char, (x, y): Point) -> String {
    let outline = match suit {
        'h' => "m0 10l-9-10a5 5 0 0 1 9-6a5 5 0 0 1 9 6",
        'd' => "m0-11l9 11-9 11-9-11",
        's' => "m0-11l9 10a5 5 0 0 1-8 6l3 6h-8l3-6a5 5 0 0 1-8-6",
        _ => "m-4 11l3-6a5 5 0 1 1-3-8a5 5 0 1 1 8 0a5 5 0 1 1-3 8l3 6",
    };
    format!("M{x} {y}{outline}z")
}

/// `None` for a face that no die of six sides has.
pub fn pips(face: u32) -> Option<String> {
    let pairs = [(10, 30), (10, 10), (10, 20)].into_iter().take(face as usize / 2);
    let pairs = pairs.flat_map(|(x, y)| [(x, y), (CELL - x, CELL - y)]);
    let spots = pairs.chain((face % 2 == 1).then_some((CELL / 2, CELL / 2)));
    (1..=6).contains(&face).then(|| spots.map(|spot| circle(spot, 4)).collect())
}
