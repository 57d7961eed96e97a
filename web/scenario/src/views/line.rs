//! One beat of the thread.

use std::sync::Arc;

use gyoji_scenario::{Event, Told};
use gyoji_web_kit::{
    Quoted,
    replay::{Reasoning, tries},
    tr,
};
use leptos::prelude::*;

use super::{
    count::{Count, Lots},
    proposal::Refused,
    reader::Reader,
    speech::{Prose, Speech},
};
use crate::scene::Scene;

#[component]
pub fn Line(scene: Arc<Scene>, beat: usize) -> impl IntoView {
    let reader = Reader::get();
    let Told { event, to } = scene.told(beat).next()?;
    let (kind, body) = body(&scene, beat, event.clone());
    let audience = to.as_ref().filter(|_| !matches!(event, Event::Refused { .. })).map(|ids| {
        match ids.is_empty() {
            true => tr!("Told to nobody"),
            false => tr!("Known only to {0}", scene.names(ids.iter().map(String::as_str))),
        }
    });
    let secret = if audience.is_some() { " secret" } else { "" };
    let standing =
        Memo::new(move |_| reader.reading.with(|it| (it.index == beat, it.focus == beat)));
    // A picture has the words in focus. Its ring and caption already give a count.
    let focused = match kind {
        "speech" | "narration" | "scenery" | "roll" => " focused pictured",
        _ => " focused",
    };
    let class = move || {
        let (is_latest, is_focused) = standing.get();
        let (latest, focused) =
            (if is_latest { " latest" } else { "" }, if is_focused { focused } else { "" });
        format!("{kind}{secret}{latest}{focused} line")
    };
    let thoughts = view! { <Thoughts scene=scene.clone() beat /> };
    Some(view! {
        <li class=class data-beat=beat.to_string() on:click=move |_| reader.look_at(beat)>
            {body}
            {audience.map(|words| view! { <p class="audience"><Quoted words /></p> })}
            {thoughts}
        </li>
    })
}

/// The class of a line, and what is in it.
fn body(scene: &Arc<Scene>, beat: usize, event: Event) -> (&'static str, AnyView) {
    let (words, scene) = (scene.words(&event), scene.clone());
    let plainly = view! { <p><Quoted words /></p> };
    match event {
        Event::Said { .. } => ("speech", view! { <Speech scene beat /> }.into_any()),
        Event::Narrated { text } => (
            "narration",
            view! { <span class="tag">{tr!("The narrator")}</span><Prose words=text /> }.into_any(),
        ),
        Event::Scene { text } | Event::Ended { goal: Some(_), narration: text, .. } => {
            ("scenery", view! { <Prose words=text /> }.into_any())
        }
        Event::Moved { location } => (
            "scenery",
            view! { <Prose words=tr!("Now in {0}.", scene.place_name(&location)) /> }.into_any(),
        ),
        Event::Ballot { secret, .. } => {
            ("count", view! { <Count scene beat is_secret=secret /> }.into_any())
        }
        Event::Tied { among, drawn } => {
            ("tie", view! { <Lots scene among drawn />{plainly} }.into_any())
        }
        Event::Counted { .. } => ("outcome", plainly.into_any()),
        Event::Rolled { dice, success, .. } => {
            ("roll", view! { <Dice dice success />{plainly} }.into_any())
        }
        Event::Refused { offer, reasons } => {
            ("refusal", view! { <Refused scene beat offer reasons /> }.into_any())
        }
        _ => ("fact", plainly.into_any()),
    }
}

/// The reasoning of those who moved at this beat.
#[component]
fn Thoughts(scene: Arc<Scene>, beat: usize) -> impl IntoView {
    let transcript =
        scene.story.chapters[scene.timeline.beats[beat].turn - 1].transcript.as_ref()?;
    let is_among_others = matches!(scene.event(beat), Some(Event::Ballot { .. }));
    let fold = |seat: usize| {
        let tries = tries(transcript.exchanges.iter().filter(|it| it.seat as usize == seat));
        let name = scene.name_of_seat(seat);
        (!tries.is_empty())
            .then(|| view! { <Reasoning name is_among_others tries=move || tries.clone() /> })
    };
    Some(scene.reasoners(beat).into_iter().filter_map(fold).collect_view())
}

#[component]
fn Dice(dice: Vec<i32>, success: bool) -> impl IntoView {
    let die = |face: i32| {
        let class = if face > 999 { "small" } else { "" };
        view! {
            <svg class="die" viewBox="-18 -18 36 36" aria-hidden="true">
                <rect x="-17" y="-17" width="34" height="34" rx="6" />
                <text class=class>{face.to_string()}</text>
            </svg>
        }
    };
    view! { <span class=if success { "dice success" } else { "dice" }>{dice.into_iter().map(die).collect_view()}</span> }
}
