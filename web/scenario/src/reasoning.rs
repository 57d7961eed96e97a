//! Puts each player's reasoning beside what it did. Reasoning holds all that its seat knows, so it is
//! shown only through that seat's eyes, or all.

use gyoji_scenario::{Event, Eyes, transcript::NARRATOR};
use gyoji_web_kit::{
    parts::{item, text},
    replay::reasoning,
    tr,
};
use leptos::prelude::*;

use crate::scene::Scene;

/// The seats whose moves one beat tells.
fn movers(scene: &Scene<'_>, beat: usize) -> Vec<usize> {
    let setup = scene.story.latest.setup();
    let mover = |event: &Event| match event {
        Event::Said { who, .. }
        | Event::Claimed { who, .. }
        | Event::Passed { who }
        | Event::Ready { who }
        | Event::FellBack { who, .. }
        | Event::Chose { who, .. }
        | Event::Ballot { voter: who, .. }
        | Event::Inspected { who, .. }
        | Event::Protected { who, .. } => setup.seat(who),
        Event::Narrated { .. } | Event::NotTaken => Some(NARRATOR),
        _ => None,
    };
    scene.events(beat..beat + 1).filter_map(mover).collect()
}

/// The reasoning of those whose first move of a turn is told at this beat.
pub fn beside(scene: &Scene<'_>, beat: usize) -> Vec<AnyView> {
    let (timeline, setup) = (&scene.reading.timeline, scene.story.latest.setup());
    let turn = timeline.beats[beat].turn;
    let Some(transcript) = &scene.story.chapters[turn - 1].transcript else { return Vec::new() };
    let mut seats = movers(scene, beat);
    let is_count = matches!(scene.events(beat..beat + 1).next(), Some(Event::Ballot { .. }));
    seats.retain(|&seat| scene.may_read(seat));
    for earlier in (timeline.of_turn(turn).start..beat).rev() {
        if seats.is_empty() {
            break;
        }
        let shown = movers(scene, earlier);
        seats.retain(|seat| !shown.contains(seat));
    }
    let fold = |seat: usize| {
        let name = setup.character(seat).map_or_else(|| tr!("The narrator"), |id| scene.name(id));
        let tries = transcript.exchanges.iter().filter(|it| it.seat as usize == seat);
        reasoning::beside(&name, is_count, &format!("{turn} {seat}"), tries)
    };
    seats.into_iter().filter_map(fold).collect()
}

/// Tells an onlooker, who is shown none, how to read it.
pub fn hint(scene: &Scene<'_>) -> Option<AnyView> {
    let transcripts = scene.story.chapters.iter().filter_map(|it| it.transcript.as_ref());
    let mut replies = transcripts.flat_map(|it| &it.exchanges).filter_map(|it| it.reply.as_ref());
    (scene.eyes == Eyes::Onlooker && replies.any(|reply| reply.reasoning().is_some())).then(|| {
        let words = tr!(
            "This log has the players' reasoning, which gives away secrets. Choose a character to read theirs, or “Everything”."
        );
        item("fact", vec![text(words)])
    })
}
