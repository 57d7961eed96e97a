//! Choosing whose view is drawn.

use gyoji_core::inert;
use gyoji_web_kit::tr;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::reader::Reader;

#[component]
pub fn Eyes() -> impl IntoView {
    let reader = Reader::get();
    let option = move |seat: Option<usize>, words: String| {
        let value = seat.map(|seat| seat.to_string()).unwrap_or_default();
        view! { <option value=value prop:selected=move || reader.place.read().seat == seat>{words}</option> }
    };
    let seats = untrack(|| reader.host.verdict().seats.clone()).into_iter().enumerate();
    let seats =
        seats.map(|(seat, player)| option(Some(seat), format!("{seat} · {}", inert(&player.name))));
    let choose =
        move |event| reader.change(|place| place.seat = event_target_value(&event).parse().ok());
    view! {
        <label class="eyes">
            <span class="note">{tr!("Seen by")}</span>
            <select on:change=choose on:keydown=|key: KeyboardEvent| key.stop_propagation()>
                {option(None, tr!("An onlooker"))}
                {seats.collect_view()}
            </select>
        </label>
    }
}
