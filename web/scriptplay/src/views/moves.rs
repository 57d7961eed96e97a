//! The ways to give a move: buttons for those that are listed, and a form for each kind that a schema allows.

use gyoji_script::Data;
use gyoji_web_kit::{Quoted, tr};
use leptos::{ev::SubmitEvent, prelude::*};
use serde_json::Value;

use super::{
    entry::{entry, name_of},
    session::Session,
};
use crate::field::Field;

/// With more moves than this, there is a field to search them.
const AT_A_GLANCE: usize = 48;
const BUTTONS_MAX: usize = 300;

#[component]
pub fn MoveChoice(
    moves: Option<Vec<Data>>,
    schema: Option<String>,
    play: Callback<Data>,
) -> impl IntoView {
    let schema = schema.and_then(|json| json.parse::<Value>().ok());
    let forms = schema.map(|schema| Field::of_schema(&schema).alternatives()).unwrap_or_default();
    let (mut listed, mut open) = (Vec::new(), Vec::new());
    for form in forms {
        match form {
            Field::Choice(values) => {
                listed.extend(values.iter().filter_map(Data::of).filter(|it| !it.is_null()))
            }
            Field::Flag => {
                listed.extend([true, false].iter().filter_map(|&flag| Data::of(&flag.into())))
            }
            form => open.push(form),
        }
    }
    let listed = moves.unwrap_or(listed);
    let is_alone = listed.is_empty() && open.len() == 1;
    let form = |field: Field| {
        let label = if is_alone && matches!(field, Field::Object(_)) {
            String::new()
        } else {
            name_of(&field)
        };
        view! { <MoveForm field label play /> }
    };
    view! {
        {(!listed.is_empty()).then(|| view! { <MoveButtons moves=listed play /> })}
        {open.into_iter().map(form).collect_view()}
    }
}

#[component]
fn MoveButtons(moves: Vec<Data>, play: Callback<Data>) -> impl IntoView {
    let sought = RwSignal::new(String::new());
    let search = (moves.len() > AT_A_GLANCE).then(|| {
        view! { <label class="blank">{tr!("Find among {0 move}", moves.len())}<input type="search" bind:value=sought /></label> }
    });
    let moves = Vec::from_iter(moves.into_iter().map(|chosen| (chosen.to_words(), chosen)));
    let buttons = move || {
        let sought = sought.get().trim().to_lowercase();
        let mut found =
            moves.iter().filter(|(words, _)| words.to_lowercase().contains(&sought)).cloned();
        let button = |(words, chosen): (String, Data)| {
            let words = if words.trim().is_empty() { chosen.to_string() } else { words };
            view! { <button type="button" class="action" on:click=move |_| play.run(chosen.clone())><Quoted words /></button> }
        };
        let buttons = found.by_ref().take(BUTTONS_MAX).map(button).collect_view();
        let more = Some(found.count()).filter(|&more| more > 0);
        view! { {buttons}{more.map(|more| view! { <p class="note">{tr!("and {0} more", more)}</p> })} }
    };
    view! { {search}<div class="listed">{buttons}</div> }
}

#[component]
fn MoveForm(field: Field, label: String, play: Callback<Data>) -> impl IntoView {
    let (session, (fields, read)) = (Session::get(), entry(&field, label, None));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let unfit = || tr!("A move's numbers must be whole, and it cannot be nested that deeply.");
        match read().and_then(|value| Data::of(&value).ok_or_else(unfit)) {
            Ok(chosen) => play.run(chosen),
            Err(why) => session.refusal.set(why),
        }
    };
    view! {
        <form class="written" novalidate on:submit=submit>
            {fields}
            <button type="submit" class="action main">{tr!("Make this move")}</button>
        </form>
    }
}
