//! A game in five or six moments, each of which takes the reader there.

use leptos::prelude::*;

use crate::tr;

#[component]
pub fn Moments(children: Children) -> impl IntoView {
    view! { <nav class="moments" aria-label=tr!("The game in brief")><ol>{children()}</ol></nav> }
}

/// `when` is as short as "Turn 7". The children say what happened.
#[component]
pub fn MomentCard(
    when: String,
    is_shown: impl Fn() -> bool + Send + Sync + 'static,
    show: impl Fn() + 'static,
    children: Children,
) -> impl IntoView {
    view! {
        <li>
            <button type="button" aria-current=move || is_shown().to_string() on:click=move |_| show()>
                <span class="tag">{when}</span>
                <span>{children()}</span>
            </button>
        </li>
    }
}
