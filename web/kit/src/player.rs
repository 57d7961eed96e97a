//! A seat, and who sits in it.

use leptos::prelude::*;

use crate::{Name, tr};

/// A seat's number, on its colour and its pattern.
#[component]
pub fn Chip(seat: usize) -> impl IntoView {
    view! {
        <span class=format!("chip s{seat}") role="img" aria-label=tr!("seat {0}", seat)>
            {seat.to_string()}
        </span>
    }
}

/// Names can look alike, so within a game a name never stands without its seat.
#[component]
pub fn Player(seat: usize, #[prop(into)] name: String) -> impl IntoView {
    view! { <span class="player"><Chip seat /><Name name /></span> }
}
