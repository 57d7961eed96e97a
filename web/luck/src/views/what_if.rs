//! Changing one sheet. Every legal edit is played out at once, in place of the one before.

use gyoji_core::Game;
use gyoji_landwars::Seat;
use gyoji_luck::{Change, Comparison};
use gyoji_web_editor::Editor;
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::{
    case::Case,
    job::{Job, Progress},
    outcomes::{Outcomes, difference},
};

#[component]
pub fn WhatIf(case: Case) -> impl IntoView {
    // Late enough for one sheet to matter, and for a seat that had a chance to lose.
    let turn = RwSignal::new((case.turns() as usize - 1) * 3 / 4);
    let seat = RwSignal::new(case.study.read_value().leader().index());
    let turns = (1..=case.turns()).map(|turn| turn.to_string()).collect();
    let seats =
        Seat::ALL.map(|seat| format!("{seat}: {}", case.names.read_value().label(seat))).into();
    let trial = move || {
        let (turn, seat) = (turn.get() as u32 + 1, Seat::ALL[seat.get()]);
        view! { <Trial case turn seat /> }
    };
    let guide = tr!(
        "Change one seat's orders in one turn. The other five keep their real sheets, the dice are rolled afresh, and the script plays the remaining turns. The log is not changed."
    );
    view! {
        <div class="what-if">
            <h3>{tr!("What if?")}<span class="stamp">{tr!("Not the real game")}</span></h3>
            <p class="note">{guide}</p>
            <div class="pickers">
                <Picker name=tr!("Turn") choices=turns chosen=turn />
                <Picker name=tr!("Seat") choices=seats chosen=seat />
            </div>
            {trial}
        </div>
    }
}

#[component]
fn Picker(name: String, choices: Vec<String>, chosen: RwSignal<usize>) -> impl IntoView {
    let option = |(index, choice): (usize, String)| {
        view! { <option value=index.to_string() selected=index == chosen.get_untracked()>{choice}</option> }
    };
    let options = choices.into_iter().enumerate().map(option).collect_view();
    let choose = move |event| chosen.set(event_target_value(&event).parse().unwrap_or_default());
    view! { <label>{name}<select on:change=choose>{options}</select></label> }
}

#[component]
fn Trial(case: Case, turn: u32, seat: Seat) -> impl IntoView {
    let study = case.study.read_value();
    let (chapter, real) = (study.chapter(turn)?, study.real_sheet(turn, seat)?);
    let (sheet, real) = (RwSignal::new(real.clone()), StoredValue::new(real));
    let job = Job::<Comparison>::new(case.pool);
    let change = Memo::new(move |_| {
        let change = Change { turn, seat, sheet: sheet.get() };
        case.study.read_value().changed_orders(&change).map(|_| change)
    });
    Effect::new(move || change.get().map_or_else(|| job.clear(), |change| job.start(Some(change))));

    let findings = move || {
        let Some(change) = change.get() else {
            let words = tr!("These orders are not legal, so they cannot be played out.");
            return view! { <p class="note">{words}</p> }.into_any();
        };
        let is_changed = change.sheet != *real.read_value();
        job.tally
            .get()
            .map(|comparison| view! { <Outcomes case seat comparison is_changed /> })
            .into_any()
    };
    let fallback = chapter.inputs[seat].sheet().is_none().then(|| {
        view! { <span class="note">{tr!("The real orders in this turn were the fallback's.")}</span> }
    });
    let (names, board) = (case.names.get_value(), chapter.before.state().board.clone());
    Some(view! {
        <p class="aids">
            <button type="button" class="link" on:click=move |_| sheet.set(real.get_value())>
                {tr!("Restore the real sheet")}
            </button>
            <button type="button" class="link" on:click=move |_| case.visit(turn, Some(0))>
                {tr!("See the real turn")}
            </button>
            {fallback}
        </p>
        <Editor names board seat sheet />
        <div class="results">
            <Progress job />
            {findings}
            <p class="spoken" role="status">{move || job.tally.read().as_ref().map(difference)}</p>
        </div>
    })
}
