//! A slot, and who plays in it.

use gyoji_skirmish::Slot;
use gyoji_web_kit::Name;
use leptos::prelude::*;

use super::reader::Reader;

/// Names can look alike, so a name never stands without its slot.
#[component]
pub fn Player(
    of: Slot,
    /// Whether a provider's name is left off, where the whole name stands nearby.
    #[prop(optional)]
    is_short: bool,
) -> impl IntoView {
    let story = Reader::get().story();
    let whole = story.header.seats[of as usize].name.as_str();
    let name =
        whole.rsplit('/').find(|part| is_short && !part.is_empty()).unwrap_or(whole).to_owned();
    let class = ["slot one", "slot two"][of as usize];
    view! { <span class="player"><span class=class>{of.number().to_string()}</span><Name name /></span> }
}
