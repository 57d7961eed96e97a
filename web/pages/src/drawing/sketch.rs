//! A script's sketch, with its colours in attributes, so that a page and a preview draw it alike.

use gyoji_core::inert;
use gyoji_summary::{Ink, Label, Outline, Sketch};
use leptos::prelude::*;

use super::colour_of;

/// The light theme's.
pub const SEATS: [&str; 6] = ["#b03a28", "#26649f", "#c99a1c", "#1d7054", "#774fa3", "#7d7a72"];

pub fn colour(ink: Option<Ink>) -> String {
    match ink {
        None => "none".into(),
        Some(Ink::Text) => "currentColor".into(),
        // It is thin enough to suit either theme.
        Some(Ink::Ground) => "#8c846c38".into(),
        Some(Ink::Seat { seat, seats }) => SEATS[colour_of(seat, seats)].into(),
        Some(Ink::Fixed(colour)) => format!("#{colour:06x}"),
    }
}

pub fn translation((x, y): (i32, i32)) -> String {
    format!("translate({x} {y})")
}

#[component]
pub fn SketchView(sketch: Sketch) -> impl IntoView {
    let outline = |Outline { at, path, fill, stroke }| {
        view! { <path transform=translation(at) d=path fill=colour(fill) stroke=colour(stroke) /> }
    };
    let label = |Label { at, size, ink, text }| {
        view! { <g transform=translation(at) fill=colour(Some(ink)) font-size=size><text>{inert(&text)}</text></g> }
    };
    view! {
        <g class="sketch">
            {sketch.outlines.into_iter().map(outline).collect_view()}
            {sketch.labels.into_iter().map(label).collect_view()}
        </g>
    }
}
