//! The top of the replay. It has the ending only for a reader who is there, or has asked.

use std::sync::Arc;

use gyoji_core::{Message, Status, inert};
use gyoji_scenario::Mode;
use gyoji_web_kit::{
    Phrases, Quoted, phrase,
    replay::{Headline, cast, problem, trouble},
    tr,
};
use leptos::prelude::*;

use super::reader::Reader;
use crate::scene::{Scene, roster};

#[component]
pub fn StoryHeadline() -> impl IntoView {
    let reader = Reader::get();
    let story = reader.story();
    let mode = match story.latest.mode() {
        Mode::Table => tr!("At a table"),
        Mode::Narrated => tr!("With a narrator"),
    };
    let about = format!("{mode} · {}", cast(&story.header.seats));
    let holds = Memo::new(move |_| {
        matches!(reader.host.verdict().status, Status::Verified | Status::Incomplete)
    });
    let title = move || match story.latest.public().title.as_str() {
        _ if !holds.get() => view! { <Phrases words=trouble(&reader.host.verdict()) /> }.into_any(),
        "" => tr!("A scenario").into_any(),
        title => view! { <bdi class="subject"><Phrases words=inert(title) /></bdi> }.into_any(),
    };
    let deck = move || {
        if holds.get() { view! { <Premise /> }.into_any() } else { view! { <Fault /> }.into_any() }
    };
    view! { <Headline about title=title.into_any() deck=deck.into_any() /> }
}

#[component]
fn Premise() -> impl IntoView {
    let reader = Reader::get();
    let story = reader.story();
    let description = story.latest.public().description.trim().to_owned();
    let ending = move || {
        let scene = reader.scene.get();
        (scene.sees_all() || scene.ending().is_some()).then(|| view! { <Ending scene /> })
    };
    let standing = move || match reader.host.verdict() {
        verdict if verdict.status == Status::Incomplete => {
            let more = if reader.host.is_live() { problem(&verdict, true) } else { String::new() };
            tr!(
                "No ending yet. The turns so far replay exactly, but the deal and the lots cannot be checked against the seed until the end. {0}",
                more
            )
        }
        _ if story.has_votes() => tr!(
            "Your browser has checked the deal, every count and every death. Narration and speech are recorded, but not checked."
        ),
        _ => tr!(
            "Your browser has checked every die and every change to the world. Narration and speech are recorded, but not checked."
        ),
    };
    view! { <Quoted words=description />" "{ending}<span class="note scope">{standing}</span> }
}

#[component]
fn Ending(scene: Arc<Scene>) -> impl IntoView {
    let outcome = scene.story.outcome.as_ref()?;
    if outcome.goal.is_none() {
        return Some(view! { <span class="result">{tr!("The game ran out of turns, with no ending.")}</span> }.into_any());
    }
    let winners =
        roster(&scene.story).into_iter().filter(|&id| outcome.winners.iter().any(|one| one == id));
    let winners = Some(scene.names(winners)).filter(|names| !names.is_empty());
    let shortfall =
        tr!(" The game does not qualify: a seat left too many of its moves to the fallback.");
    let words = view! {
        <span class="result">
            {phrase!("The ending: {a}.", [view! { <strong><Quoted words=outcome.title.clone() /></strong> }])}
            {winners.map(|words| phrase!(" Won by {a}.", [view! { <Quoted words /> }]))}
            {(!outcome.qualified).then_some(shortfall)}
        </span>
    };
    Some(words.into_any())
}

/// The engine's reason quotes what the rules give, which may be a role, or the winner.
#[component]
fn Fault() -> impl IntoView {
    let reader = Reader::get();
    let is_asked = RwSignal::new(false);
    let may_tell = Memo::new(move |_| is_asked.get() || reader.scene.read().sees_all());
    let why = move || {
        let verdict = reader.host.verdict();
        // It has a digest only if all its records hold, so the fault then lies outside the game.
        let is_in_game = verdict.digest.is_none();
        if is_in_game && verdict.problem.as_ref().is_some_and(|problem| is_of_ending(&problem.data))
        {
            tr!("The ending that it states is not the one that the rules give.").into_any()
        } else if is_in_game && !may_tell.get() {
            let words = tr!("Show why, which may give away a secret");
            view! { <button type="button" class="link" on:click=move |_| is_asked.set(true)>{words}</button> }.into_any()
        } else {
            view! { <Quoted words=problem(&verdict, false) /> }.into_any()
        }
    };
    view! { <span class="fault">{tr!("The replay below shows the part that holds, and names no winner. ")}{why}</span> }
}

/// Whether the log and the rules differ on the result, or on the event that ends the game.
fn is_of_ending(fault: &Message) -> bool {
    let is_in_ending =
        |path: &str| path.split(['.', '[']).next() == Some("result") || path.ends_with(".goal");
    let is_ending_event = |json: &str| json.contains("\"ended\"");
    fault.text("path").is_some_and(is_in_ending)
        || ["found", "expected"].iter().filter_map(|name| fault.text(name)).any(is_ending_event)
}
