//! The panel, and the figure that `<gyoji-figure kind="chances">` shows alone.

mod accounts;
mod answer;
mod battles;
mod captures;
mod case;
mod chances;
mod drawing;
mod graph;
mod job;
mod method;
mod outcomes;
mod table;
mod what_if;

use gyoji_core::{Replay, Status, Verdict, inert};
use gyoji_landwars::LandWars;
use gyoji_luck::Study;
use gyoji_web_inputs::{bytes_of, is_unfetched, replay_of};
use gyoji_web_kit::{mount::Brief, tr, words::render};
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::JsValue;

use self::{
    accounts::Accounts, answer::Answer, battles::Battles, captures::Captures, case::Case,
    chances::Chances, job::Job, method::Method, what_if::WhatIf,
};

gyoji_web_kit::export_panel!(|brief| view! { <div class="luck"><Luck brief /></div> }.into_any());

/// Fetches the log and checks it, and then draws what it can.
#[component]
fn Luck(brief: Brief) -> impl IntoView {
    // A list of one game would turn into a list of two, so an embedded figure takes none.
    if brief.logs.len() != 1 || (brief.figure.is_some() && brief.list.is_some()) {
        let words = tr!(
            "Luck is worked out for one game at a time. Give the address of a log, and not of a list."
        );
        return view! { <p class="note">{words}</p> }.into_any();
    }
    let (checked, brief) = (RwSignal::new_local(None), StoredValue::new(brief));
    let check = Callback::new(move |()| {
        let Brief { mut logs, pins, .. } = brief.get_value();
        let source = logs.remove(0);
        checked.set(None);
        spawn_local(async move {
            let log = job::fetch_log(&source.src).await.unwrap_or_default();
            let mut replay = replay_of(bytes_of(&log), &pins);
            job::beside().check(&source.plan.unwrap_or_default(), &mut replay.verdict).await;
            checked.try_set(Some((log, replay)));
        });
    });
    check.run(());
    let contents = move || match &*checked.read() {
        None => view! { <p class="note">{tr!("Checking the log…")}</p> }.into_any(),
        Some((log, replay)) => examine(log, replay, &brief.read_value(), check),
    };
    contents.into_any()
}

/// `log` is its bytes, or why there are none.
fn examine(
    log: &JsValue,
    replay: &Replay<LandWars>,
    brief: &Brief,
    check: Callback<()>,
) -> AnyView {
    let Some(study) = Study::new(replay) else {
        return refusal(&replay.verdict, is_unfetched(log).then_some(check));
    };
    if study.story().chapters.is_empty() {
        let words = tr!("No turn has been played yet, so there is no luck to measure.");
        return view! { <p class="note">{words}</p> }.into_any();
    }
    let case = Case::new(study, log, &replay.verdict, brief);
    let course = Job::new(case.pool);
    course.start(None);
    if case.is_embedded {
        return view! { <Chances case course /> }.into_any();
    }
    view! {
        <Answer case course />
        <div class="panel"><Chances case course /><Accounts case course /></div>
        <Captures case />
        <Battles case />
        <WhatIf case />
        <Method />
    }
    .into_any()
}

fn refusal(verdict: &Verdict, retry: Option<Callback<()>>) -> AnyView {
    let statement = match verdict.status {
        Status::Invalid => tr!("This log is invalid, so no odds or chances are shown."),
        _ => tr!("This log could not be checked, so no odds or chances are shown."),
    };
    let why = verdict.problem.as_ref().map(|problem| inert(&render(&problem.data.to_sentence())));
    let retry = retry.map(|retry| {
        view! { <button type="button" class="plain" on:click=move |_| retry.run(())>{tr!("Try again")}</button> }
    });
    view! {
        <div class="refused">
            <p class="statement fails" role="status">{statement}</p>
            <p class="note">{why}</p>
            {retry}
        </div>
    }
    .into_any()
}
