//! The parts of the story, day by day.

use gyoji_scenario::{PartKind, Phase, words};
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::{reader::Reader, words::language};
use crate::scene::Scene;

/// One part, as it is offered.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Entry {
    part: usize,
    /// `None` for a part that stands alone.
    day: Option<u32>,
    name: String,
    is_night: bool,
}

impl Entry {
    fn of(scene: &Scene, index: usize) -> Self {
        let part = &scene.timeline.parts[index];
        let alone = Self { part: index, day: None, name: scene.title(part), is_night: false };
        match scene.timeline.kind(&scene.story, part) {
            PartKind::Phase(phase) if part.day > 0 => {
                let name = words::phase(phase, language()).into();
                Self { day: Some(part.day), name, is_night: phase == Phase::Night, ..alone }
            }
            kind => Self { is_night: kind == PartKind::Phase(Phase::Night), ..alone },
        }
    }
}

#[component]
pub fn Calendar() -> impl IntoView {
    let reader = Reader::get();
    let days = move || {
        let (scene, parts) = (reader.scene.get(), reader.reading.read().calendar());
        let entries = Vec::from_iter(parts.into_iter().map(|part| Entry::of(&scene, part)));
        Vec::from_iter(
            entries.chunk_by(|a, b| a.day.is_some() && a.day == b.day).map(<[_]>::to_vec),
        )
    };
    let day = |entries: Vec<Entry>| {
        view! {
            <li>
                <span class="tag">{entries[0].day.map(|day| tr!("Day {0}", day))}</span>
                <span class="parts">{entries.into_iter().map(|entry| view! { <PartButton entry /> }).collect_view()}</span>
            </li>
        }
    };
    view! { <ul class="calendar"><For each=days key=Clone::clone children=day /></ul> }
}

#[component]
fn PartButton(entry: Entry) -> impl IntoView {
    let (reader, Entry { part, day, name, is_night }) = (Reader::get(), entry);
    let is_shown =
        move || reader.reading.with(|it| it.timeline.beats[it.index].part == part).to_string();
    let show = move |_| reader.travel(|it| it.read_from(it.timeline.parts[part].beats.start));
    let (class, label) =
        (if is_night { "dark" } else { "" }, day.map(|day| tr!("Day {0}: {1}", day, name)));
    view! { <button type="button" class=class aria-label=label aria-pressed=is_shown on:click=show>{name}</button> }
}
