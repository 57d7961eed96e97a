//! The pieces that stand on a grid, each drawn in a square of 48.

use gyoji_script::picture::{Color, Piece};
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::paint;

/// On which every chess piece stands.
const FOOT: &str = "M12 42v-3q0-2.5 2.5-2.5h19q2.5 0 2.5 2.5v3z";

/// Its body, the lines that are drawn on that, and whether it has a foot.
fn outlines(piece: Piece) -> (&'static str, &'static str, bool) {
    match piece {
        Piece::Disc => (
            "M5 24a19 19 0 1 0 38 0 19 19 0 1 0-38 0z",
            "M11 24a13 13 0 1 0 26 0 13 13 0 1 0-26 0z",
            false,
        ),
        Piece::Ring => (
            "M8 24a16 16 0 1 0 32 0 16 16 0 1 0-32 0zm5.5 0a10.5 10.5 0 1 1 21 0 10.5 10.5 0 1 1-21 0z",
            "",
            false,
        ),
        Piece::Cross => {
            ("M13 9 24 20 35 9l4 4-11 11 11 11-4 4-11-11-11 11-4-4 11-11L9 13z", "", false)
        }
        Piece::Square => ("M11 8h26q3 0 3 3v26q0 3-3 3H11q-3 0-3-3V11q0-3 3-3z", "", false),
        Piece::King => (
            "M22.6 4h2.8v3h3v2.8h-3v4.5C27 15 28 16.7 28 19c3.5-3.5 11-2 11 3.2 0 3-3 6-7.5 9.3l1 5h-17l1-5C12 28.2 9 25.2 9 22.2 9 17 16.5 15.5 20 19c0-2.3 1-4 2.6-4.7V9.8h-3V7h3z",
            "M18 31.5h12M20.3 19.8Q24 24.5 24 29q0-4.5 3.7-9.2",
            true,
        ),
        Piece::Queen => (
            "M15.5 36.5l1-5L9.3 17a2.2 2.2 0 1 1 1.4-.8l6.5 8-.6-11.5a2.2 2.2 0 1 1 1.5-.3L21.3 23l1.9-13a2.2 2.2 0 1 1 1.6 0l1.9 13 3.2-10.6a2.2 2.2 0 1 1 1.5.3l-.6 11.5 6.5-8a2.2 2.2 0 1 1 1.4.8l-7.2 14.5 1 5z",
            "M18 31.5h12",
            true,
        ),
        Piece::Rook => (
            "M13.5 9H18v3.5h3.7V9h4.6v3.5H30V9h4.5v7.5l-3.5 3v12l2.5 5h-19l2.5-5v-12l-3.5-3z",
            "M18.5 19.5h11M18.5 31.5h11",
            true,
        ),
        Piece::Bishop => (
            "M22.8 9.8a2.4 2.4 0 1 1 2.4 0c4.3 3.2 7.3 7.2 7.3 11.7 0 3-1.5 5.3-3.8 6.7L30.5 31h-2.7q.7 3 4.2 5.5H16q3.5-2.5 4.2-5.5h-2.7l1.8-2.8c-2.3-1.4-3.8-3.7-3.8-6.7 0-4.5 3-8.5 7.3-11.7z",
            "M27 15.5l-3.5 6M20.5 28.2h7",
            true,
        ),
        Piece::Knight => (
            "M15 36.5C15 30 22 28 23 22c-2 2-4.5 2.3-6.5 3.5L14.3 28c-2 .8-5.3-1.2-5.3-3.5l5.5-9c.8-2 2.2-3.3 3.8-4.2L18 6.5l4.3 3.3 2.2-3.3 1.3 3.8C34 12 36.5 22 34 36.5z",
            "M18.3 16.8l1-1.2M27 14.5c3.5 3 4.8 9.5 4 17.5",
            true,
        ),
        Piece::Pawn => (
            "M20.8 19.8a5 5 0 1 1 6.4 0l3.3 2.2v2.5h-3.3q.3 7 5.3 12h-17q5-5 5.3-12h-3.3V22z",
            "",
            true,
        ),
    }
}

fn name(piece: Piece) -> String {
    match piece {
        Piece::Disc => tr!("disc"),
        Piece::Ring => tr!("ring"),
        Piece::Cross => tr!("cross"),
        Piece::Square => tr!("square"),
        Piece::King => tr!("king"),
        Piece::Queen => tr!("queen"),
        Piece::Rook => tr!("rook"),
        Piece::Bishop => tr!("bishop"),
        Piece::Knight => tr!("knight"),
        Piece::Pawn => tr!("pawn"),
    }
}

/// "white knight".
pub fn label(piece: Piece, color: Option<Color>) -> String {
    color.map_or_else(|| name(piece), |color| tr!("{0} {1}", paint::name(color), name(piece)))
}

#[component]
pub fn Figurine(piece: Piece, color: Option<Color>) -> impl IntoView {
    let (body, lines, has_foot) = outlines(piece);
    view! {
        <svg class=format!("figurine {}", paint::class(color)) viewBox="0 0 48 48" aria-hidden="true">
            <path class="body" d=body />
            {has_foot.then(|| view! { <path class="body" d=FOOT /> })}
            <path class=if has_foot { "carving" } else { "groove" } d=lines />
        </svg>
    }
}
