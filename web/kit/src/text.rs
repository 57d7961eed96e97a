//! Text from a log, which must not reorder the words around it.

use gyoji_core::inert;
use leptos::prelude::*;

/// A player's or a file's name.
#[component]
pub fn Name(#[prop(into)] name: String) -> impl IntoView {
    // A browser will not wrap "provider/model" or "bot:name" in the middle unless it is told that it may.
    const BREAKS: [char; 2] = ['/', ':'];
    let piece = |piece: &str| view! { {piece.to_owned()}{piece.ends_with(BREAKS).then(|| view! { <wbr /> })} };
    view! { <bdi>{inert(&name).split_inclusive(BREAKS).map(piece).collect_view()}</bdi> }
}

/// A passage, which keeps its lines and tabs.
#[component]
pub fn Quoted(#[prop(into)] words: String) -> impl IntoView {
    view! { <bdi>{inert_passage(&words)}</bdi> }
}

/// Spells out the characters that could reorder text, but for the ends of lines and tabs.
pub fn inert_passage(words: &str) -> String {
    let mut safe = String::new();
    for piece in words.split_inclusive(['\n', '\t']) {
        let (body, end) = piece.split_at(piece.trim_end_matches(['\r', '\n', '\t']).len());
        safe += &inert(body);
        safe += end;
    }
    safe
}

/// A name for a tooltip or a label, where no markup can set it apart.
pub fn isolated(name: &str) -> String {
    let name = inert(name);
    if name.is_ascii() { name } else { format!("\u{2068}{name}\u{2069}") }
}
