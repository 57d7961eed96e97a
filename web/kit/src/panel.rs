//! The parts that a page is divided into.

use leptos::prelude::*;

/// A titled part, with a line that says how to read it.
#[component]
pub fn Panel(
    #[prop(into)] title: TextProp,
    #[prop(into)] guide: TextProp,
    children: Children,
) -> impl IntoView {
    view! {
        <div class="panel">
            <h3>{move || title.get().into_owned()}</h3>
            <p class="note">{move || guide.get().into_owned()}</p>
            {children()}
        </div>
    }
}

/// A part that the reader opens by its title.
#[component]
pub fn Fold(
    #[prop(optional)] class: &'static str,
    title: String,
    children: Children,
) -> impl IntoView {
    view! { <details class=class><summary>{title}</summary>{children()}</details> }
}
