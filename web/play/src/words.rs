//! What the person says in public. All of it may be left out.

use gyoji_landwars::{Attitude, Message, PerSeat, Seat, Sheet, limits};
use gyoji_web_kit::{
    parts::{div, label, note, player},
    tr,
};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

/// The rules want a strategy and reasons, so this stands in for those that were not given.
pub const UNSTATED: &str = "(not stated)";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Words {
    strategy: String,
    messages: PerSeat<String>,
    scores: PerSeat<i64>,
    reasons: PerSeat<String>,
}

impl Words {
    /// The whole sheet of `seat`.
    pub fn on(&self, orders: Sheet, seat: Seat) -> Sheet {
        let written = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let stated = |text: &str| written(text).unwrap_or_else(|| UNSTATED.into());
        let message =
            |to: Seat| Some(Message { text: written(&self.messages[to])?, to: to.into() });
        let attitude = |toward: Seat| Attitude {
            reason: stated(&self.reasons[toward]),
            score: self.scores[toward],
            seat: toward.into(),
        };
        Sheet {
            strategy: stated(&self.strategy),
            messages: seat.others().filter_map(message).collect(),
            attitudes: seat.others().map(attitude).collect(),
            ..orders
        }
    }

    /// Attitudes last until they are changed. The rest is said once.
    pub fn carried_over(self) -> Self {
        Self { scores: self.scores, reasons: self.reasons, ..Self::default() }
    }
}

pub fn form(names: &PerSeat<String>, seat: Seat, words: RwSignal<Words>) -> AnyView {
    let guide = tr!(
        "Up to {0} messages a turn. All of this goes into the log, and binds nobody. The bots understand only a few set phrases, such as “I offer a truce through turn 6” and “I accept”.",
        limits::MESSAGES
    );
    let strategy =
        field(tr!("Your strategy this turn"), limits::STRATEGY, words, seat, |words, _| {
            &mut words.strategy
        });
    let rivals = seat.others().map(|rival| toward(names, rival, words)).collect();
    view! {
        <details class="panel say">
            <summary><h3>{tr!("Your words")}</h3>" "{label("aside", tr!("optional"))}</summary>
            {vec![note(guide), strategy, div("rivals", rivals)]}
        </details>
    }
    .into_any()
}

fn toward(names: &PerSeat<String>, rival: Seat, words: RwSignal<Words>) -> AnyView {
    let score = move || words.read().scores[rival];
    let set_score = move |event| {
        words.write().scores[rival] = event_target_value(&event).parse().unwrap_or_default();
    };
    let message =
        field(tr!("Message"), limits::MESSAGE, words, rival, |words, to| &mut words.messages[to]);
    let reason =
        field(tr!("Reason for the attitude"), limits::REASON, words, rival, |words, to| {
            &mut words.reasons[to]
        });
    view! {
        <fieldset>
            <legend class="topic">{player(names, rival)}</legend>
            {message}
            <label class="field">
                {(move || label("", tr!("Attitude, hostile to friendly: {0}", score()))).into_any()}
                <input type="range" min=-limits::SCORE max=limits::SCORE step="5" prop:value=move || score().to_string() on:input=set_score />
            </label>
            {reason}
        </fieldset>
    }
    .into_any()
}

fn field(
    title: String,
    most: usize,
    words: RwSignal<Words>,
    seat: Seat,
    place: fn(&mut Words, Seat) -> &mut String,
) -> AnyView {
    let written = place(&mut words.get_untracked(), seat).clone();
    // The field outlasts the turn, and a `value` attribute would leave the last turn's words in it.
    let write = move |event| *place(&mut words.write(), seat) = event_target_value(&event);
    view! {
        <label class="field">
            {label("", title)}
            <input type="text" maxlength=most prop:value=written on:input=write />
        </label>
    }
    .into_any()
}
