//! The line above the picture, which says which turn it is of.

use gyoji_web_kit::{Quoted, isolated, tr};
use leptos::prelude::*;

use super::{moves::MoveLine, reader::Reader};

pub fn position(reader: Reader, turn: usize) -> String {
    match turn {
        0 => tr!("The start"),
        _ => tr!("Turn {0} of {1}", turn, reader.story.read().outline.turns),
    }
}

#[component]
pub fn Caption() -> impl IntoView {
    let reader = Reader::get();
    let names = reader.names();
    let words = move || {
        let frame = reader.frame.get()?;
        let title = reader.story.read().outline.title.clone();
        let eyes = frame
            .seat
            .map(|seat| tr!("as seat {0}, {1}, sees it", seat, isolated(&names.of(seat))));
        // Those of a crowd would push the picture down. They are in the list.
        let moves = frame.moves.iter().filter(|_| frame.moves.len() <= 2);
        let moves = moves
            .map(|made| view! { <MoveLine made=made.clone() names=names.clone() /> })
            .collect_view();
        Some(view! {
            <p class="subject"><Quoted words=title />{eyes.map(|eyes| format!(" · {eyes}"))}</p>
            <div class="latest"><h3>{position(reader, frame.turn)}</h3>{moves}</div>
        })
    };
    view! { <figcaption class="caption" aria-live="polite">{words}</figcaption> }
}
