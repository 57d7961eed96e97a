//! The game, as components.

mod ending;
mod news;
mod page;
mod say;
mod start;
mod table;
mod turn;

use leptos::prelude::*;

pub fn page() -> AnyView {
    view! { <page::Page /> }.into_any()
}
