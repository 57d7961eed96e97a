//! A titled part of a page.

use gyoji_web_kit::Phrases;
use leptos::prelude::*;

#[component]
pub fn Part(
    #[prop(optional)] class: &'static str,
    title: String,
    #[prop(optional)] guide: Option<String>,
    children: Children,
) -> impl IntoView {
    view! {
        <section class=format!("part {class}")>
            <h2><Phrases words=title /></h2>
            {guide.map(|guide| view! { <p class="guide">{guide}</p> })}
            {children()}
        </section>
    }
}

/// Draws one piece of some data, and draws it again only when that piece changes.
pub fn piece<Whole, Piece, View>(
    whole: Signal<Whole>,
    pick: impl Fn(&Whole) -> Piece + Send + Sync + 'static,
    draw: impl Fn(Piece) -> View + Send + 'static,
) -> impl IntoView
where
    Whole: Send + Sync + 'static,
    Piece: Clone + PartialEq + Send + Sync + 'static,
    View: IntoView + 'static,
{
    let piece = Memo::new(move |_| whole.with(&pick));
    move || draw(piece.get()).into_any()
}
