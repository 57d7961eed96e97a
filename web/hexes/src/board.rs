//! The whole map, with each player's name beside its wedge.

use gyoji_landwars::Seat;
use leptos::prelude::*;

use crate::{Land, Names, Patterns, Scene, geometry::VIEW_BOX};

/// `about` describes it for a screen reader. The children are SVG, and are drawn over the land.
#[component]
pub fn Board(
    about: String,
    names: Names,
    #[prop(into)] scene: Signal<Scene>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let class = if names.are_long() { "names long" } else { "names" };
    let players = Seat::ALL.map(|seat| view! { <li>{names.player(seat)}</li> });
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
