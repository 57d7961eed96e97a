//! Choosing a name, the seats, the rivals and the options.

use std::{collections::BTreeMap, sync::Arc};

use gyoji_core::inert;
use gyoji_script::{Data, Setup};
use gyoji_web_kit::{Chip, Fold, Quoted, isolated, tr};
use gyoji_web_playing::{Consent, Title, browser};
use leptos::{ev::SubmitEvent, prelude::*};
use serde_json::{Value, json};

use super::{
    entry::{Entry, entry},
    session::Session,
};
use crate::{
    field::{Field, Member},
    request::{Offer, Terms},
};

/// With more options than this, they are written as JSON.
const OPTION_FIELDS_MAX: usize = 40;

#[component]
pub fn TermsForm(offer: Arc<Offer>) -> impl IntoView {
    let session = Session::get();
    let (name, count, own) =
        (RwSignal::new(String::new()), RwSignal::new(offer.usual_seats), RwSignal::new(0));
    let own_seat = Memo::new(move |_| own.get().min(count.get() - 1));
    let bots = RwSignal::new(vec![0; offer.seats[1]]);
    let (options_view, read_options) = options(&offer);
    let terms = {
        let offer = offer.clone();
        move || {
            let seed = browser::fresh_seed()
                .ok_or_else(|| tr!("This browser gives no random numbers for the dice."))?;
            let options = serde_json::from_value::<BTreeMap<String, Data>>(read_options()?);
            let options = options
                .map_err(|_| tr!("The options must be an object, whose numbers are whole."))?;
            let bot = |seat: usize| {
                (seat != own_seat.get()).then(|| offer.bots[bots.read()[seat]].clone())
            };
            let setup = Setup { options, source: offer.source.clone() };
            Ok(Terms {
                setup,
                seed,
                name: name.get().trim().into(),
                bots: (0..count.get()).map(bot).collect(),
            })
        }
    };
    let begin = move |event: SubmitEvent| {
        event.prevent_default();
        terms().map_or_else(|why| session.refusal.set(why), |terms| session.begin(terms));
    };
    let [least, most] = offer.seats;
    let number = move |number: usize| view! { <option selected=number == count.get_untracked()>{number.to_string()}</option> };
    let counts = (least < most).then(|| {
        view! {
            <label class="field">
                <span class="topic">{tr!("Number of seats")}</span>
                <select on:change=move |event| count.set(event_target_value(&event).parse().unwrap_or(least))>
                    {(least..=most).map(number).collect_view()}
                </select>
            </label>
        }
    });
    let (names, rules) = (StoredValue::new(offer.bots.clone()), offer.rules.clone());
    let seat = move |seat| view! { <SeatRow seat own own_seat bots names /> };
    let back = if session.has_saved_game() {
        tr!("Go back to the saved game")
    } else {
        tr!("Choose another game")
    };
    view! {
        <Title takes_focus=session.in_use.get_value() words=tr!("Play “{0}”", isolated(&offer.title)) />
        <p class="lede">
            {tr!("A script game, {0}. Your rivals are its own bots, and not language models.", format!("{:.8}", offer.hash))}
            " "<button type="button" class="link" on:click=move |_| session.go_back()>{back}</button>
        </p>
        <div class="halves">
            <form class="terms" on:submit=begin>
                <label class="field">
                    <span class="topic">{tr!("Your name, for the log")}</span>
                    <input type="text" required autocomplete="nickname" on:input=move |event| name.set(event_target_value(&event)) />
                </label>
                {counts}
                <fieldset class="seats">
                    <legend class="topic">{tr!("Your seat, and the bots in the others")}</legend>
                    <For each=move || 0..count.get() key=|&seat| seat children=seat />
                </fieldset>
                {options_view}
                <p class="refusal" role="alert">{move || view! { <Quoted words=session.refusal.get() /> }}</p>
                {session.has_saved_game().then(|| view! { <Consent /> })}
                <button type="submit" class="action main">{tr!("Start the game")}</button>
                <p class="note">{tr!("The game stays in this browser, and nothing is sent anywhere. You can leave and come back to it.")}</p>
            </form>
            <div class="briefing">
                <h3>{tr!("The rules, as the script tells them")}</h3>
                {rules.lines().map(|words| view! { <p><Quoted words /></p> }).collect_view()}
            </div>
        </div>
    }
}

/// The part of the form for the options, and what reads it.
fn options(offer: &Offer) -> Entry {
    let given = Value::from_iter(
        offer.options.iter().flatten().map(|(name, it)| (name.clone(), it.to_value())),
    );
    let member = |(name, value): (&String, &Data)| Member {
        name: name.clone(),
        is_required: true,
        description: None,
        field: Field::like(&value.to_value()),
    };
    match &offer.options {
        Some(known) if known.is_empty() => (().into_any(), Arc::new(|| Ok(json!({})))),
        Some(known) if known.len() <= OPTION_FIELDS_MAX => {
            entry(&Field::Object(known.iter().map(member).collect()), tr!("Options"), Some(&given))
        }
        _ => {
            let (field, read) = entry(&Field::Json, tr!("As a JSON object"), Some(&given));
            (view! { <Fold title=tr!("Options")>{field}</Fold> }.into_any(), read)
        }
    }
}

/// `bots` has for each seat the place of its bot among the `names`.
#[component]
fn SeatRow(
    seat: usize,
    own: RwSignal<usize>,
    own_seat: Memo<usize>,
    bots: RwSignal<Vec<usize>>,
    names: StoredValue<Vec<String>>,
) -> impl IntoView {
    let is_own = move || own_seat.get() == seat;
    let option = |(place, name): (usize, &String)| {
        view! { <option value=place.to_string() selected=place == bots.read_untracked()[seat]>{format!("bot:{}", inert(name))}</option> }
    };
    let choose = move |event| bots.write()[seat] = event_target_value(&event).parse().unwrap_or(0);
    view! {
        <div class="seat-row">
            <label>
                <input type="radio" name="seat" prop:checked=is_own on:change=move |_| own.set(seat) />
                <Chip seat />
                <strong hidden=move || !is_own()>{tr!("You")}</strong>
            </label>
            <select aria-label=tr!("The bot in seat {0}", seat) hidden=is_own on:change=choose>
                {names.read_value().iter().enumerate().map(option).collect_view()}
            </select>
        </div>
    }
}
