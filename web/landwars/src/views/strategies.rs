//! What each player gave as its strategy on this turn, and the reasoning behind that.

use gyoji_landwars::{Input, Seat};
use gyoji_web_hexes::absence;
use gyoji_web_kit::{
    Panel, Quoted,
    replay::{Reasoning, tries},
    tr,
    words::render,
};
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::timeline::Moment;

#[component]
pub fn Strategies(cursor: Cursor) -> impl IntoView {
    let title = move || match cursor.turn() {
        0 => tr!("Strategies"),
        turn => tr!("Strategies, turn {0}", turn),
    };
    let guide = move || match cursor.turn() {
        0 => tr!("None has been declared yet."),
        _ => tr!(
            "What each player said that it meant to do. No other player is shown this, and it binds nobody."
        ),
    };
    view! {
        <Panel title guide>
            <ul class="voices" hidden=move || cursor.turn() == 0>
                {Vec::from(Seat::ALL.map(|seat| view! { <Voice cursor seat /> }))}
            </ul>
        </Panel>
    }
}

#[component]
fn Voice(cursor: Cursor, seat: Seat) -> impl IntoView {
    let names = cursor.names();
    let kind = move || render(&cursor.story().header.seats[seat.index()].kind.word());
    let tries = move || {
        let story = cursor.story();
        let transcript =
            Moment::new(cursor.turn(), None).chapter(&story).and_then(|it| it.transcript.as_ref());
        tries(transcript.into_iter().flat_map(|transcript| &transcript.seats[seat].attempts))
    };
    let strategy = move || {
        Some(match &Moment::new(cursor.turn(), None).chapter(&cursor.story())?.inputs[seat] {
            Input::Player(sheet) => {
                let words = sheet.strategy.clone();
                view! { <p class="strategy words"><Quoted words /></p> }.into_any()
            }
            &Input::Fallback(why) => {
                let words = tr!("The fallback played, and it says nothing: {0}.", absence(why));
                view! { <p class="note">{words}</p> }.into_any()
            }
        })
    };
    view! {
        <li>
            <div class="who">{names.player(seat)}<span class="tag">{kind}</span></div>
            // It comes first, so that it keeps its place from turn to turn.
            <Reasoning name=names.label(seat) tries />
            {strategy}
        </li>
    }
}
