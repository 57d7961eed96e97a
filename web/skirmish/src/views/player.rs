//! A slot, and who plays in it.

use gyoji_skirmish::Slot;
use gyoji_web_kit::Name;
use leptos::prelude::*;

use super::reader::Reader;

/// Names can look alike, so a name never stands without its slot.
#[component]
pub fn Player(of: Slot) -> impl IntoView {
    let name = Reader::get().story().header.seats[of as usize].name.clone();
    let class = ["slot one", "slot two"][of as usize];
    view! { <span class="player"><span class=class>{of.number().to_string()}</span><Name name /></span> }
}
