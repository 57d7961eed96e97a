//! The day's talk and what followed it, as far as the reader has come. It scrolls to the reader's
//! place, and the ring follows the line that they scroll to.

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use gyoji_web_kit::{replay::Playhead, tr};
use leptos::{html::Div, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::Element;

use super::{line::Line, opening::Opening, person::Billing, reader::Reader};
use crate::{
    reading::eye_level,
    scene::{Scene, roster},
};

#[component]
pub fn Thread() -> impl IntoView {
    let reader = Reader::get();
    let pane = NodeRef::<Div>::new();
    let on_scroll = follow(reader, pane);
    let opening = Memo::new(move |_| Some(reader.scene.get()).filter(|scene| scene.index == 0));
    let left_out =
        Memo::new(move |_| Some(reader.reading.read().thread().1).filter(|&lines| lines > 0));
    let omission = move || left_out.get().map(|lines| tr!("{0 earlier line} not shown.", lines));
    let label = tr!("The conversation");
    // A line keeps its open folds for as long as the same reader would be shown the same.
    let parts = move || {
        let roles = reader.scene.read().roles.clone();
        let reading = reader.reading.read();
        let mut parts =
            Vec::from_iter(reading.thread().0.map(|beat| reading.timeline.beats[beat].part));
        parts.dedup();
        Vec::from_iter(
            parts.into_iter().map(|part| (part, reading.sight, reading.edition, roles.clone())),
        )
    };
    view! {
        <div class="thread">
            <div class="pane" tabindex="0" role="region" aria-label=label node_ref=pane on:scroll=on_scroll>
                {move || opening.get().map(|scene| view! { <Opening scene /> })}
                <p class="note">{omission}</p>
                <For each=parts key=Clone::clone children=|(part, ..)| view! { <Section part /> } />
                {move || view! { <Winners scene=reader.scene.get() /> }}
            </div>
            <Onward />
        </div>
    }
}

/// Scrolls the pane at each move, and gives the listener that hears the reader scroll it.
fn follow(reader: Reader, pane: NodeRef<Div>) -> impl Fn(web_sys::Event) + 'static {
    // Where a move left the pane. It is `None` until the move's lines have been drawn.
    let settled = StoredValue::new(None);
    let timer = StoredValue::new_local(None);
    let scroll = move || {
        let (pane, anchor) = (pane.get_untracked()?, reader.reading.read_untracked().anchor);
        // The first line of a part is shown with its heading.
        let line = format!("[data-beat='{anchor}']");
        let target =
            pane.query_selector(&format!("section:has({line}:first-child), {line}")).ok()?;
        let top = |element: &Element| element.get_bounding_client_rect().top() as i32;
        pane.set_scroll_top(
            target.map_or(0, |target| pane.scroll_top() + top(&target) - top(&pane)),
        );
        // If the rest is in view, the reader has nothing to scroll, and so the ring shows it all.
        if pane.scroll_top() + pane.client_height() + 1 >= pane.scroll_height() {
            reader.look_at(usize::MAX);
        }
        Some(pane.scroll_top())
    };
    Effect::new(move || {
        reader.arrival.track();
        settled.set_value(None);
        timer.set_value(Some(Timeout::new(0, move || settled.set_value(scroll()))));
    });
    move |_| {
        let Some((pane, before)) = pane.get_untracked().zip(settled.get_value()) else { return };
        if pane.scroll_top() != before {
            settled.set_value(Some(pane.scroll_top()));
            if let Some(beat) = line_at_eye_level(&pane) {
                reader.look_at(beat);
            }
        }
    }
}

fn line_at_eye_level(pane: &Element) -> Option<usize> {
    let (bounds, scrollable) =
        (pane.get_bounding_client_rect(), pane.scroll_height() - pane.client_height());
    let level = bounds.top()
        + bounds.height() * eye_level(pane.scroll_top().into(), scrollable.into(), bounds.height());
    let lines = pane.query_selector_all("[data-beat]").ok()?;
    let lines = Vec::from_iter(
        (0..lines.length()).filter_map(|index| lines.item(index)?.dyn_into::<Element>().ok()),
    );
    let above = lines.partition_point(|line| line.get_bounding_client_rect().top() < level);
    lines.get(above.saturating_sub(1))?.get_attribute("data-beat")?.parse().ok()
}

/// One part of the day, under its title.
#[component]
fn Section(part: usize) -> impl IntoView {
    let reader = Reader::get();
    let scene = reader.scene.get_untracked();
    let beats = move || {
        let reading = reader.reading.read();
        Vec::from_iter(reading.thread().0.filter(|&beat| reading.timeline.beats[beat].part == part))
    };
    let line = move |beat: usize| {
        let scene = reader.scene.get_untracked();
        let begun =
            scene.round(beat).filter(|&round| round > 1 && scene.round(beat - 1) != Some(round));
        view! {
            {begun.map(|round| view! { <li class="tag round">{tr!("Round {0}", round)}</li> })}
            <Line scene beat />
        }
    };
    view! {
        <section>
            <h4 class="tag">{scene.timeline.parts.get(part).map(|part| scene.title(part))}</h4>
            <ul class="lines"><For each=beats key=|&beat| beat children=line /></ul>
        </section>
    }
}

#[component]
fn Winners(scene: Arc<Scene>) -> impl IntoView {
    let winners = roster(&scene.story)
        .into_iter()
        .filter(|id| scene.has_won(id))
        .map(|id| scene.character(id));
    let winners = winners.map(|who| view! { <li><Billing who /></li> }).collect_view();
    (!winners.is_empty()).then(
        || view! { <h4 class="tag">{tr!("The winners")}</h4><ul class="winners">{winners}</ul> },
    )
}

/// The way on from the thread's last line.
#[component]
fn Onward() -> impl IntoView {
    let reader = Reader::get();
    let next = Memo::new(move |_| {
        let (scene, last) = (reader.scene.get(), reader.reading.read().bounds().1);
        (scene.index < last).then(|| match scene.index + 1 < scene.part().beats.end {
            true => tr!("Read on"),
            false => tr!("Next: {0}", scene.title(scene.timeline.part_of(scene.index + 1))),
        })
    });
    let stop = move || {
        let scene = reader.scene.get();
        let is_running =
            reader.host.is_live() && reader.host.verdict().status == gyoji_core::Status::Incomplete;
        (scene.ending().is_none() && scene.index == scene.timeline.last()).then(|| match is_running
        {
            true => tr!("This is the latest. The game goes on."),
            false => tr!("The replay stops here, with no ending."),
        })
    };
    view! {
        <p class="onward">
            <Show when=move || next.read().is_some()>
                <button type="button" on:click=move |_| reader.leap(true)>{move || next.get().unwrap_or_default()}</button>
            </Show>
            <span class="note">{stop}</span>
        </p>
    }
}
