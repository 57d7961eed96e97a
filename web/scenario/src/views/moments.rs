//! The game in five or six moments, which tell no more than the reader's view does.

use gyoji_scenario::PartKind;
use gyoji_web_kit::{
    Quoted,
    replay::{MomentCard, Moments, Playhead},
    tr,
    words::render,
};
use leptos::prelude::*;

use super::reader::Reader;
use crate::scene::Scene;

#[component]
pub fn KeyMoments() -> impl IntoView {
    let reader = Reader::get();
    let moments = Memo::new(move |_| reader.reading.read().key_moments());
    let cards = move || {
        let scene = reader.scene.get();
        Vec::from_iter(moments.read().iter().map(|moment| (moment.beat, when(&scene, moment.beat))))
    };
    // Its words change as the reader gets there, and it must not lose the focus for that.
    let card = move |(beat, when): (usize, String)| {
        let words =
            move || moments.read().iter().find(|it| it.beat == beat).map(|it| render(&it.words));
        let is_shown = move || {
            let focus = reader.focus.read().index;
            moments
                .read()
                .iter()
                .rfind(|moment| moment.beat <= focus)
                .is_some_and(|it| it.beat == beat)
        };
        view! {
            <MomentCard when is_shown show=move || reader.go_to(beat)>
                {move || view! { <Quoted words=words().unwrap_or_default() /> }}
            </MomentCard>
        }
    };
    let are_offered = move || moments.read().len() > 1;
    view! { <Show when=are_offered><Moments><For each=cards key=Clone::clone children=card /></Moments></Show> }
}

/// Where a moment stands in the calendar. That has no rounds, and no place that is still to come.
fn when(scene: &Scene, beat: usize) -> String {
    let part = scene.timeline.part_of(beat);
    match (scene.timeline.kind(&scene.story, part), scene.round(beat)) {
        (PartKind::Place(_), _) => tr!("On the way"),
        (_, Some(round)) if scene.sees_all() => tr!("Day {0}, round {1}", part.day, round),
        _ => scene.title(part),
    }
}
