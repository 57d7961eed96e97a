//! The characters: who played each, and what the reader knows of them by now.

use gyoji_scenario::{Event, Mode, transcript::NARRATOR};
use gyoji_web_kit::{
    parts::{div, item, label, list, note, panel, paragraph, quoted, span, text},
    tr,
    words::render,
};
use leptos::prelude::*;

use crate::scene::{Fate, Scene};

/// Who sat in a seat of the log, and whether that was a model, a bot or a human.
pub fn player(scene: &Scene<'_>, seat: usize) -> AnyView {
    let player = &scene.story.header.seats[seat];
    span("sitter", vec![quoted(&player.name), text(" "), label("tag", render(&player.kind.word()))])
}

pub fn cast(scene: &Scene<'_>) -> AnyView {
    let (setup, fates) = (scene.story.latest.setup(), scene.fates());
    let card = |id: &&str| {
        let by = setup.seat(id).map_or_else(
            || label("sitter", tr!("Voiced by the narrator")),
            |seat| player(scene, seat),
        );
        let mut facts =
            Vec::from_iter(fates.get(id).map(|&Fate { day, is_voted_out }| match is_voted_out {
                true => tr!("Voted out on day {0}.", day),
                false if day == 0 => tr!("Lost on the first night."),
                false => tr!("Lost on night {0}.", day),
            }));
        let (mut seen, mut silences) = (None, 0);
        for event in scene.past() {
            match event {
                Event::Inspected { target, shows, .. } if target == id => seen = Some(shows),
                Event::FellBack { who, .. } if who == id => silences += 1,
                _ => {}
            }
        }
        facts.extend(seen.map(|shows| tr!("Inspected: {0}.", shows)));
        facts.extend((silences > 0).then(|| tr!("The fallback played {0 move}.", silences)));
        let has_won =
            scene.ending.is_some_and(|outcome| outcome.winners.iter().any(|one| one == id));
        facts.extend(has_won.then(|| tr!("Won.")));
        let parts = vec![
            div("who", vec![scene.person(id), scene.role_tag(id)]),
            paragraph("", vec![by]),
            paragraph("facts", vec![quoted(&facts.join(" "))]),
        ];
        item(if scene.is_gone(id, &fates) { "gone" } else { "" }, parts)
    };
    let shown = scene.roster.iter().filter(|id| scene.has_ring || setup.seat(id).is_some());
    let mut cards = Vec::from_iter(shown.map(card));
    if setup.mode == Mode::Narrated {
        let title = div("who", vec![label("person", tr!("The narrator"))]);
        cards.push(item("", vec![title, paragraph("", vec![player(scene, NARRATOR)])]));
    }
    let has_bots = scene.story.header.seats.iter().any(|seat| seat.kind == gyoji_core::Kind::Bot);
    let mut body = vec![list("company", cards)];
    body.extend(
        has_bots.then(|| note(tr!("A bot is a script or a program, not a language model."))),
    );
    panel(
        "panel",
        tr!("The cast, and who played"),
        tr!("The players' names and kinds are the referee's account."),
        body,
    )
}
