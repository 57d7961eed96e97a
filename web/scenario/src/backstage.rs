//! What lies behind a turn: the prompts and replies, and what the narrator did.
//! A prompt holds all that its seat knows, so it is shown only through that seat's eyes, or all.

use gyoji_core::AnsweredBy;
use gyoji_scenario::{Chapter, Event, Eyes, Offer, transcript::Exchange};
use gyoji_web_kit::{
    parts::{Button, div, item, label, list, note, panel, paragraph, quoted, span, text},
    replay::{
        notes,
        testimony::{answer, exhibit, silence, standing},
    },
    tr,
    words::translated,
};
use leptos::prelude::*;

use crate::{cast::player, lines, scene::Scene};

pub fn backstage(scene: &Scene<'_>) -> AnyView {
    let turn = scene.reading.turn();
    let frame = |guide, body| panel("panel backstage", tr!("Behind this turn"), guide, body);
    let Some(chapter) = turn.checked_sub(1).map(|index| &scene.story.chapters[index]) else {
        return frame(tr!("Nobody has been asked anything yet."), Vec::new());
    };
    if scene.eyes == Eyes::Onlooker {
        return frame(
            tr!(
                "Prompts, replies and refused proposals give away secrets. Choose a character to read theirs, or “Everything”."
            ),
            Vec::new(),
        );
    }
    let mut body = exchanges(scene, turn, chapter);
    if scene.sees_all() {
        body.extend(workings(scene, chapter));
    }
    frame(standing(chapter.transcript.is_some(), chapter.disclosure), body)
}

fn exchanges(scene: &Scene<'_>, turn: usize, chapter: &Chapter) -> Vec<AnyView> {
    let Some(transcript) = &chapter.transcript else { return Vec::new() };
    let (setup, cursor) = (scene.story.latest.setup(), scene.cursor);
    let who = |exchange: &Exchange| setup.character(exchange.seat as usize);
    let may_read = |(_, exchange): &(usize, &Exchange)| scene.may_read(exchange.seat as usize);
    let (mut buttons, mut opened) = (Vec::new(), Vec::new());
    for (index, exchange) in transcript.exchanges.iter().enumerate().filter(may_read) {
        let mut name = who(exchange).map_or_else(|| tr!("The narrator"), |id| scene.name(id));
        if exchange.rejection.is_some() {
            name += &tr!(" (refused)");
        }
        let is_open = scene.reading.exchange == Some((turn, index));
        let button = Button {
            pressed: Some(is_open),
            ..Button::new("", tr!("{0}: the prompt and the reply", name))
        };
        buttons.push(button.draw(quoted(&name), move || {
            cursor.alter(|reading| reading.exchange = (!is_open).then_some((turn, index)))
        }));
        if is_open {
            opened = testimony(scene, exchange);
        }
    }
    match buttons.is_empty() {
        true => vec![note(tr!("No question was put to this seat on this turn."))],
        false => vec![div("tools exchanges", buttons), div("testimony", opened)],
    }
}

fn testimony(scene: &Scene<'_>, exchange: &Exchange) -> Vec<AnyView> {
    let asked = exhibit(
        tr!("Prompt"),
        tr!("after the briefing, which stays the same all game"),
        &exchange.prompt,
    );
    let mut answered =
        exchange.reply.as_ref().map(|reply| answer(tr!("Reply"), reply)).unwrap_or_default();
    answered.extend(
        rejection(exchange)
            .iter()
            .flat_map(|words| exhibit(tr!("Rejection"), String::new(), words)),
    );
    answered.extend(exchange.silence.as_ref().map(|own| silence(&own.words)));
    vec![
        paragraph("", vec![player(scene, exchange.seat as usize)]),
        div("attempt", vec![div("", asked.into()), div("", answered)]),
    ]
}

/// In English, it is word for word what the player was told.
fn rejection(exchange: &Exchange) -> Option<String> {
    let told = exchange.rejection.as_ref()?;
    let lines = exchange.reasons.iter().map(|reason| Some(format!("- {}\n", translated(reason)?)));
    Some(lines.collect::<Option<_>>().unwrap_or_else(|| told.clone()))
}

fn workings(scene: &Scene<'_>, chapter: &Chapter) -> Vec<AnyView> {
    let events = || scene.story.events(chapter).iter().map(|told| &told.event);
    let mut parts = Vec::new();
    let mut section = |title: String, items: Vec<AnyView>| {
        parts.extend(
            (!items.is_empty())
                .then(|| div("workings", vec![label("tag", title), list("", items)])),
        );
    };
    if let Some(Offer::Read(proposal)) =
        chapter.inputs.offers.last().filter(|_| !events().any(|event| *event == Event::NotTaken))
    {
        section(
            tr!("The narrator's accepted ops"),
            proposal.ops.iter().map(|op| item("", vec![lines::op(op)])).collect(),
        );
        let summary =
            (!proposal.summary.is_empty()).then(|| item("", vec![lines::prose(&proposal.summary)]));
        section(tr!("The narrator's notes to itself"), summary.into_iter().collect());
    }
    let fired = events().filter_map(|event| match event {
        Event::Triggered { id } => Some(item("", vec![span("op", vec![quoted(id)])])),
        _ => None,
    });
    section(tr!("The author's triggers that fired"), fired.collect());
    parts
}

/// A publisher may have written anything, the ending too.
pub fn notes(scene: &Scene<'_>) -> AnyView {
    if !scene.sees_all() {
        return text("");
    }
    let (story, turn) = (scene.story, scene.reading.turn());
    let mut items = notes::entries("", story.header.meta.as_ref());
    let of_turns = &mut story.chapters.iter().filter_map(|chapter| chapter.meta.as_ref());
    let answered_by = AnsweredBy::of_seats(story.header.seats.len(), of_turns);
    for (seat, player) in story.header.seats.iter().enumerate() {
        let scope = &tr!("Seat {0}, ", seat);
        items.extend(notes::entries(scope, player.meta.as_ref()));
        items.extend(notes::answered_by(scope, &answered_by[seat]));
    }
    let own = turn.checked_sub(1).and_then(|index| story.chapters[index].meta.as_ref());
    items.extend(notes::entries(&tr!("Turn {0}, ", turn), own));
    items.extend(notes::entries(&tr!("The end, "), story.end_meta.as_ref()));
    notes::panel(items)
}
