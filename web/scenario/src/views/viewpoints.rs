//! Choosing how much of the story to know.

use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::reader::Reader;
use crate::scene::{Scene, Sight, roster};

#[component]
pub fn Viewpoints() -> impl IntoView {
    let reader = Reader::get();
    let sight = Memo::new(move |_| reader.reading.read().sight);
    let look = move |sight| reader.change(|reading| reading.look_through(sight));
    let button = move |own: Sight, words: String| {
        let is_pressed = move || (sight.get() == own).to_string();
        view! { <button type="button" aria-pressed=is_pressed on:click=move |_| look(own)>{words}</button> }
    };
    let is_character = move || matches!(sight.get(), Sight::Seat(_));
    let choose =
        move |event| look(event_target_value(&event).parse().map_or(Sight::Onlooker, Sight::Seat));
    let option = move |(seat, name): (usize, String)| {
        view! { <option value=seat.to_string() prop:selected=move || sight.get() == Sight::Seat(seat)>{name}</option> }
    };
    let guide = move || match sight.get() {
        Sight::Onlooker => tr!("Only what everyone is told."),
        Sight::Seat(_) => tr!("Only what this character is told."),
        Sight::Everything => tr!("Every secret, and the ending."),
    };
    let class = move || if is_character() { "chosen" } else { "" };
    view! {
        <div class="viewpoints">
            <p class="note">{guide}</p>
            <div class="choices">
                {button(Sight::Onlooker, tr!("No spoilers"))}
                <select class=class aria-label=tr!("Through a character's eyes") on:change=choose>
                    <option value="" prop:selected=move || !is_character()>{tr!("A character…")}</option>
                    <For each=move || characters(&reader.scene.get()) key=|&(seat, _)| seat children=option />
                </select>
                {button(Sight::Everything, tr!("Everything"))}
            </div>
        </div>
    }
}

/// Those whose eyes are offered. In an adventure, even who is still to be met is news.
fn characters(scene: &Scene) -> Vec<(usize, String)> {
    let all = roster(&scene.story).into_iter().enumerate();
    if scene.story.has_votes() {
        return all.map(|(seat, id)| (seat, format!("{seat} · {}", scene.name(id)))).collect();
    }
    let cast = scene.view().cast;
    let is_met = |&(seat, id): &(usize, &str)| {
        scene.sees_all()
            || seat == 0
            || scene.sight == Sight::Seat(seat)
            || cast.iter().any(|one| one.id == id)
    };
    all.filter(is_met).map(|(seat, id)| (seat, scene.name(id))).collect()
}
