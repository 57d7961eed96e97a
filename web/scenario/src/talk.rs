//! The conversation of one part, as far as the reader has come.

use gloo::timers::callback::Timeout;
use gyoji_core::inert;
use gyoji_web_kit::{
    parts::{Button, div, item, label, list, paragraph, quoted, span, text},
    tag::Tag,
    tr,
};
use leptos::prelude::*;
use web_sys::Element;

use crate::{
    caption,
    lines::{line, prose},
    people::classed,
    reasoning,
    scene::Scene,
    timeline::Kind,
};

/// A part can be a thousand turns long. The scrubber reaches the rest.
const LINES_MAX: usize = 300;

pub fn talk(scene: &Scene<'_>) -> AnyView {
    let (reading, beats) = (scene.reading, scene.so_far());
    let first = beats.start.max(reading.bounds().0).max(beats.end.saturating_sub(LINES_MAX));
    let draw = |beat| {
        let (class, parts) = line(scene, beat);
        let class = if beat == reading.index { class + " latest" } else { class };
        Tag::html("li").with("class", &class).around(parts)
    };
    let mut lines = match scene.kind {
        Kind::Opening => opening(scene),
        _ => (first..beats.end).map(draw).collect(),
    };
    if first > beats.start {
        lines.insert(
            0,
            item("fact", vec![text(tr!("{0 earlier line} not shown.", first - beats.start))]),
        );
    }
    lines.extend(winners(scene));
    let pane = Tag::html("div")
        .with("class", "pane")
        .with("tabindex", "0")
        .with("role", "region")
        .with("aria-label", &tr!("The conversation"));
    div("talk", vec![pane.around(vec![list("lines", lines)]), onward(scene)])
}

/// What a screen reader hears at each step.
pub fn announcement(scene: &Scene<'_>) -> AnyView {
    let events = scene.events(scene.reading.index..scene.reading.index + 1);
    let words = Vec::from_iter(events.map(|event| scene.words(event))).join(" ");
    let title = caption::title(scene, scene.part);
    Tag::html("p")
        .with("class", "spoken")
        .with("aria-live", "polite")
        .around(vec![text(format!("{title}. {words}"))])
}

/// What every player is told before the game.
fn opening(scene: &Scene<'_>) -> Vec<AnyView> {
    let (public, view) = (scene.story.latest.public(), scene.view());
    let section = |title: String, body: AnyView| item("premise", vec![label("tag", title), body]);
    let mut lines = Vec::new();
    for words in
        [&public.description, view.surroundings].into_iter().filter(|words| !words.is_empty())
    {
        lines.push(item("narration", vec![prose(words)]));
    }
    if !public.roles.is_empty() {
        let cards = public.roles.iter().map(|(name, role)| {
            item(
                "",
                vec![
                    classed(&format!("role {}", scene.tone_of(name)), inert(name)),
                    text(format!(" × {}", role.count)),
                ],
            )
        });
        lines.push(section(tr!("The roles that are dealt"), list("pool", cards.collect())));
    }
    if !public.goals.is_empty() {
        let aims = public.goals.iter().map(|aim| {
            item("", vec![span("topic", vec![quoted(&aim.title)]), text(" "), quoted(&aim.hint)])
        });
        lines.push(section(tr!("How it can end"), list("aims", aims.collect())));
    }
    if let Some(you) = view.you.filter(|_| !view.profile.is_empty()) {
        lines.push(item(
            "speech",
            vec![div("who", vec![scene.person(you), scene.role_tag(you)]), prose(view.profile)],
        ));
    }
    lines.extend(reasoning::hint(scene));
    lines
}

fn winners(scene: &Scene<'_>) -> Option<AnyView> {
    let winners = &scene.ending.filter(|outcome| !outcome.winners.is_empty())?.winners;
    let in_order = scene.roster.iter().filter(|&&id| winners.iter().any(|one| one == id));
    let winners = in_order.map(|id| item("who", vec![scene.person(id), scene.role_tag(id)]));
    Some(item(
        "premise",
        vec![label("tag", tr!("The winners")), list("winners", winners.collect())],
    ))
}

fn onward(scene: &Scene<'_>) -> AnyView {
    let (reading, cursor) = (scene.reading, scene.cursor);
    if reading.index == reading.bounds().1 {
        let stops = scene.ending.is_none() && reading.index == reading.timeline.last();
        return paragraph(
            "onward note",
            Vec::from_iter(stops.then(|| text(tr!("The replay stops here, with no ending.")))),
        );
    }
    let next = reading.timeline.beats[reading.index + 1].part;
    let words = match reading.index + 1 < scene.part.beats.end {
        true => tr!("Read on"),
        false => tr!("Next: {0}", caption::title(scene, &reading.timeline.parts[next])),
    };
    paragraph(
        "onward",
        vec![Button::new("", &*words).draw(text(words), move || cursor.go_to_part(next))],
    )
}

/// Scrolls the conversation to its top, or to its latest line, once it has been drawn.
pub fn scroll(host: &Element, to_latest: bool) {
    let host = host.clone();
    let scroll = move || {
        let pane = host.shadow_root()?.query_selector(".pane").ok()??;
        let latest = pane.query_selector(".latest").ok()?.filter(|_| to_latest);
        let start = |element: &Element| element.get_bounding_client_rect().top() as i32;
        let top = latest.map_or(0, |line| pane.scroll_top() + start(&line) - start(&pane));
        pane.set_scroll_top(top);
        Some(())
    };
    Timeout::new(0, move || _ = scroll()).forget();
}
