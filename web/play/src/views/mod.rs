//! The game, as components.

mod browser;
mod ending;
mod erase;
mod news;
mod page;
mod say;
mod start;
mod table;
mod title;
mod turn;

use leptos::prelude::*;

pub fn page() -> AnyView {
    view! { <page::Page /> }.into_any()
}
