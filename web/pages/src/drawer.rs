//! A part of a page that stays shut until the reader opens it.

use gyoji_web_kit::Phrases;
use leptos::prelude::*;

#[component]
pub fn Drawer(
    class: &'static str,
    title: String,
    guide: String,
    children: Children,
) -> impl IntoView {
    view! {
        <details class=format!("drawer topic {class}")>
            <summary><h2><Phrases words=title /></h2><span>{guide}</span></summary>
            {children()}
        </details>
    }
}
