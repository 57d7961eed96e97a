//! A screen's title.

use gyoji_web_kit::Phrases;
use leptos::{html::H2, prelude::*};

use super::table::Table;

/// It takes the focus, since the button that led here is gone.
#[component]
pub fn Title(table: Table, words: String) -> impl IntoView {
    let node = NodeRef::<H2>::new();
    if table.in_use.get_value() {
        Effect::new(move |_| node.get().map(|title| title.focus().ok()));
    }
    view! { <h2 class="title" tabindex="-1" node_ref=node><Phrases words /></h2> }
}
