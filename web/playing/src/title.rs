//! A screen's title.

use gyoji_web_kit::Phrases;
use leptos::{html::H2, prelude::*};

/// It `takes_focus` where the button that led here is gone.
#[component]
pub fn Title(takes_focus: bool, words: String) -> impl IntoView {
    let node = NodeRef::<H2>::new();
    if takes_focus {
        Effect::new(move |_| node.get().map(|title| title.focus().ok()));
    }
    view! { <h2 class="title" tabindex="-1" node_ref=node><Phrases words /></h2> }
}
