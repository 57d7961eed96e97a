//! The name of the part that the reader is in, and how it stands so far.

use std::sync::Arc;

use gyoji_scenario::{Event, PartKind};
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::reader::Reader;
use crate::scene::{Scene, roster};

#[component]
pub fn Caption(scene: Arc<Scene>) -> impl IntoView {
    let cast = roster(&scene.story);
    let living = cast.iter().filter(|id| !scene.is_gone(id)).count();
    let aside = match scene.round(scene.index) {
        Some(round) => tr!("round {0} · {1} of {2} remain", round, living, cast.len()),
        None if scene.story.has_votes() => tr!("{0} of {1} remain", living, cast.len()),
        None if scene.kind() == PartKind::Opening => String::new(),
        None => tr!("turn {0}", scene.turn()),
    };
    let is_upshot = |event: &&Event| {
        matches!(event, Event::Tied { .. } | Event::Saved { .. } | Event::Counted { .. })
    };
    let upshots = Vec::from_iter(scene.so_far().filter(is_upshot).map(|event| scene.words(event)));
    view! {
        <div class="caption">
            <h3>{scene.title(scene.part()) + " "}<span class="aside">{aside}</span></h3>
            <p class="upshot">{upshots.join(" ")}</p>
        </div>
    }
}

/// What a screen reader hears at each step.
#[component]
pub fn Announcement() -> impl IntoView {
    let reader = Reader::get();
    let words = move || {
        let scene = reader.scene.get();
        let words = Vec::from_iter(scene.told(scene.index).map(|told| scene.words(&told.event)));
        format!("{}. {}", scene.title(scene.part()), words.join(" "))
    };
    view! { <p class="spoken" aria-live="polite">{words}</p> }
}
