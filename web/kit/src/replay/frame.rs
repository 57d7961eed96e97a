//! The outside of a replay, and the fold at its foot.

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::host::Host;
use crate::Fold;

/// `class` is the game's own, and `on_key` hears keys while the focus is inside.
#[component]
pub fn ReplayFrame(
    class: &'static str,
    label: String,
    on_key: impl Fn(KeyboardEvent) + 'static,
    children: Children,
) -> impl IntoView {
    view! {
        <div class="frame">
            <article class=format!("replay {class}") tabindex="0" aria-label=label on:keydown=on_key>
                {children()}
            </article>
        </div>
    }
}

/// What is folded under one line, unless the element is `expanded`.
#[component]
pub fn More(title: String, children: Children) -> impl IntoView {
    if Host::get().setting().expanded {
        children()
    } else {
        view! { <Fold class="more" title>{children()}</Fold> }.into_any()
    }
}
