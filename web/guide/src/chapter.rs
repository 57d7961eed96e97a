//! A part of the guide.

use leptos::prelude::*;

/// `prose` is its paragraphs. The children illustrate them.
#[component]
pub fn Chapter(
    class: &'static str,
    title: String,
    prose: Vec<String>,
    children: Children,
) -> impl IntoView {
    view! {
        <section class=format!("chapter {class}")>
            <h3>{title}</h3>
            <div class="prose">{prose.into_iter().map(|words| view! { <p>{words}</p> }).collect_view()}</div>
            <div class="shown">{children()}</div>
        </section>
    }
}
