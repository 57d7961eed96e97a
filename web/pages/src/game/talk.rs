//! What the players said.

use gyoji_summary::{Quote, Seat};
use gyoji_web_kit::{Name, Player, Quoted, phrase, tr};
use leptos::prelude::*;

#[component]
pub fn Talk(title: String, quotes: Vec<Quote>, seats: Vec<Seat>) -> impl IntoView {
    let player = |seat: usize| Some(view! { <Player seat name=seats.get(seat)?.name.clone() /> });
    let item = |Quote { seat, to, character, text, .. }: Quote| {
        let speaker = match (character, to.and_then(player), seats.get(seat)) {
            (Some(name), _, Some(played_by)) => {
                let character = view! { <strong><Name name /></strong> };
                phrase!(
                    "{a}, played by {b}",
                    [character, view! { <Name name=played_by.name.clone() /> }]
                )
                .into_any()
            }
            (_, Some(to), _) => phrase!("{a} to {b}", [player(seat), to]).into_any(),
            _ => player(seat).into_any(),
        };
        view! { <li><Quotation text>{speaker}</Quotation></li> }
    };
    (!quotes.is_empty()).then(|| {
        view! {
            <div class="latest-talk">
                <h3>{title}</h3>
                <ul>{quotes.into_iter().map(item).collect_view()}</ul>
                <p class="note">{tr!("The players' own words, which need not be true.")}</p>
            </div>
        }
    })
}

/// The children say who said it, and where.
#[component]
pub fn Quotation(text: String, children: Children) -> impl IntoView {
    view! {
        <div class="quotation">
            <p>{children()}</p>
            <blockquote><Quoted words=text /></blockquote>
        </div>
    }
}
