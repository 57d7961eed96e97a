//! The whole map, with each player's name beside its wedge.

use gyoji_landwars::Seat;
use gyoji_web_kit::tr;
use leptos::prelude::*;

use crate::{Land, Names, Patterns, Scene, geometry::VIEW_BOX};

/// `about` describes it for a screen reader. The children are SVG, and are drawn over the land.
#[component]
pub fn Board(
    about: String,
    names: Names,
    #[prop(into)] scene: Signal<Scene>,
    /// Whether each name has its count of cells, while every cell is in sight.
    #[prop(optional)]
    is_scored: bool,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let are_long = names.are_long();
    let class = if are_long { "names long" } else { "names" };
    let score = move |seat: Seat| {
        let cells = scene.with(|scene| scene.cells_of(seat)).filter(|_| is_scored)?;
        // With no name between them, a bare count would run into the seat's number.
        let words = if are_long { tr!("{0 cell}", cells) } else { cells.to_string() };
        Some(view! { <span class="score" title=tr!("{0 cell}", cells)>{words}</span> })
    };
    let players =
        Seat::ALL.map(|seat| view! { <li>{names.player(seat)}{move || score(seat)}</li> });
    view! {
        <div class="board">
            <svg viewBox=VIEW_BOX role="img" aria-label=about>
                <Patterns />
                <Land names scene />
                {children.map(|children| children())}
            </svg>
            <ul class=class>{Vec::from(players)}</ul>
        </div>
    }
}
