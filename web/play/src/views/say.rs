//! The form for what the person says in public.

use gyoji_landwars::{Seat, limits};
use gyoji_web_hexes::Names;
use gyoji_web_kit::tr;
use leptos::prelude::*;
use web_sys::{Event, HtmlDetailsElement};

use crate::words::Words;

/// `is_open` outlasts the turn.
#[component]
pub fn Say(
    names: Names,
    seat: Seat,
    words: RwSignal<Words>,
    is_open: StoredValue<bool>,
) -> impl IntoView {
    let guide = tr!(
        "Up to {0} messages a turn. All of this goes into the log, and binds nobody. The bots understand only a few set phrases, such as “I offer a truce through turn 6” and “I accept”.",
        limits::MESSAGES
    );
    let toggle =
        move |event: Event| is_open.set_value(event_target::<HtmlDetailsElement>(&event).open());
    let strategy: Place = |words, _| &mut words.strategy;
    let rivals = seat
        .others()
        .map(|rival| view! { <Toward names=names.clone() rival words /> })
        .collect_view();
    view! {
        <details class="panel say" open=is_open.get_value() on:toggle=toggle>
            <summary><h3>{tr!("Your words")}</h3>" "<span class="aside">{tr!("optional")}</span></summary>
            <p class="note">{guide}</p>
            <Field title=tr!("Your strategy this turn") most=limits::STRATEGY words seat place=strategy />
            <div class="rivals">{rivals}</div>
        </details>
    }
}

#[component]
fn Toward(names: Names, rival: Seat, words: RwSignal<Words>) -> impl IntoView {
    let score = move || words.read().scores[rival].to_string();
    let set_score = move |event| {
        words.write().scores[rival] = event_target_value(&event).parse().unwrap_or_default()
    };
    let [message, reason]: [Place; 2] =
        [|words, to| &mut words.messages[to], |words, to| &mut words.reasons[to]];
    view! {
        <fieldset>
            <legend class="topic">{names.player(rival)}</legend>
            <Field title=tr!("Message") most=limits::MESSAGE words seat=rival place=message />
            <label class="field">
                <span>{move || tr!("Attitude, hostile to friendly: {0}", score())}</span>
                <input type="range" min=-limits::SCORE max=limits::SCORE step="5" prop:value=score on:input=set_score />
            </label>
            <Field title=tr!("Reason for the attitude") most=limits::REASON words seat=rival place=reason />
        </fieldset>
    }
}

/// Where a field's text is kept, given the seat that it is about.
type Place = fn(&mut Words, Seat) -> &mut String;

#[component]
fn Field(
    title: String,
    most: usize,
    words: RwSignal<Words>,
    seat: Seat,
    place: Place,
) -> impl IntoView {
    let written = place(&mut words.get_untracked(), seat).clone();
    let write = move |event| *place(&mut words.write(), seat) = event_target_value(&event);
    view! {
        <label class="field">
            <span>{title}</span>
            <input type="text" maxlength=most prop:value=written on:input=write />
        </label>
    }
}
