//! Changing one sheet. Every legal edit is played out at once, in place of the one before.

use gyoji_core::inert;
use gyoji_landwars::{PerSeat, Seat};
use gyoji_luck::{Change, Comparison};
use gyoji_web_editor::editor;
use gyoji_web_kit::{
    parts::{Names, div, heading, label, note, paragraph, text},
    tr,
};
use leptos::prelude::*;

use crate::{
    Case,
    outcomes::{difference, outcomes},
    pieces::{announcement, button},
    worker_pool::Job,
};

pub fn what_if(case: Case) -> AnyView {
    let study = case.study.read_value();
    let names = PerSeat::from_fn(|seat| study.story().name(seat).to_owned());
    // Late enough for one sheet to matter, and for a seat that had a chance to lose.
    let turn = RwSignal::new((case.turns() as usize - 1) * 3 / 4);
    let seat = RwSignal::new(study.leader().index());
    let turns = (1..=case.turns()).map(|turn| turn.to_string()).collect();
    let seats = names.iter().map(|(seat, name)| format!("{seat}: {}", inert(name))).collect();
    let pickers = vec![picker(tr!("Turn"), turns, turn), picker(tr!("Seat"), seats, seat)];
    let trial = move || trial(case, names.clone(), turn.get() as u32 + 1, Seat::ALL[seat.get()]);
    let guide = tr!(
        "Change one seat's orders in one turn. The other five keep their real sheets, the dice are rolled afresh, and the script plays the remaining turns. The log is not changed."
    );
    let title = heading(vec![text(tr!("What if?")), label("stamp", tr!("Not the real game"))]);
    div("what-if", vec![title, note(guide), div("pickers", pickers), trial.into_any()])
}

fn picker(name: String, choices: Vec<String>, chosen: RwSignal<usize>) -> AnyView {
    let option = |(index, choice): (usize, String)| {
        let is_chosen = index == chosen.get_untracked();
        view! { <option value=index.to_string() selected=is_chosen>{choice}</option> }.into_any()
    };
    let options: Vec<_> = choices.into_iter().enumerate().map(option).collect();
    let choose = move |event| chosen.set(event_target_value(&event).parse().unwrap_or_default());
    view! { <label>{name}<select on:change=choose>{options}</select></label> }.into_any()
}

fn trial(case: Case, names: PerSeat<String>, turn: u32, seat: Seat) -> AnyView {
    let study = case.study.read_value();
    let (Some(chapter), Some(real)) = (study.chapter(turn), study.real_sheet(turn, seat)) else {
        return text("");
    };
    let (sheet, job) = (RwSignal::new(real.clone()), Job::<Comparison>::new(case.pool));
    let change = Memo::new(move |_| {
        let change = Change { turn, seat, sheet: sheet.get() };
        case.study.read_value().changed_orders(&change).map(|_| change)
    });
    Effect::new(move || change.get().map_or_else(|| job.clear(), |change| job.start(Some(change))));

    let findings = {
        let real = real.clone();
        move || match (change.get(), &*job.tally.read()) {
            (None, _) => note(tr!("These orders are not legal, so they cannot be played out.")),
            (Some(change), Some(comparison)) => {
                outcomes(case, seat, comparison, change.sheet != real)
            }
            (Some(_), None) => text(""),
        }
    };
    let restore = Box::new(move || sheet.set(real.clone()));
    let mut aids = vec![
        button("link", vec![text(tr!("Restore the real sheet"))], restore),
        button(
            "link",
            vec![text(tr!("See the real turn"))],
            Box::new(move || case.visit(turn, Some(0))),
        ),
    ];
    if chapter.inputs[seat].sheet().is_none() {
        aids.push(label("note", tr!("The real orders in this turn were the fallback's.")));
    }
    let editor = untrack(|| editor(names, chapter.before.clone(), seat, sheet));
    let spoken = move || job.tally.read().as_ref().map(difference).unwrap_or_default();
    let results =
        div("results", vec![job.progress(), findings.into_any(), announcement(Box::new(spoken))]);
    vec![paragraph("aids", aids), editor, results].into_any()
}
