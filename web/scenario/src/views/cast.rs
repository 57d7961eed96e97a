//! The characters: who played each, and what the reader knows of them by now.

use std::sync::Arc;

use gyoji_core::Kind;
use gyoji_scenario::{Event, Mode, transcript::NARRATOR};
use gyoji_web_kit::{Name, Panel, Quoted, tr, words::render};
use leptos::prelude::*;

use super::{person::Billing, reader::Reader};
use crate::scene::{Fate, Scene, roster};

#[component]
pub fn Cast(scene: Arc<Scene>) -> impl IntoView {
    let (story, setup) = (&scene.story, scene.story.latest.setup());
    let card = |id: &str| {
        let sitter = match setup.seat(id) {
            Some(seat) => view! { <Sitter seat /> }.into_any(),
            None => view! { <p class="note">{tr!("Voiced by the narrator")}</p> }.into_any(),
        };
        let (who, words, class) =
            (scene.character(id), facts(&scene, id), if scene.is_gone(id) { "gone" } else { "" });
        view! { <li class=class><Billing who />{sitter}<p class="facts"><Quoted words /></p></li> }
    };
    let shown =
        roster(story).into_iter().filter(|id| story.has_votes() || setup.seat(id).is_some());
    let cards = shown.map(card).collect_view();
    let narrator = (setup.mode == Mode::Narrated).then(
        || view! { <li><p class="topic">{tr!("The narrator")}</p><Sitter seat=NARRATOR /></li> },
    );
    let has_bots = story.header.seats.iter().any(|seat| seat.kind == Kind::Bot);
    view! {
        <Panel title=tr!("The cast, and who played") guide=tr!("The players' names and kinds are the referee's account.")>
            <ul class="company">{cards}{narrator}</ul>
            {has_bots.then(|| view! { <p class="note">{tr!("A bot is a script or a program, not a language model.")}</p> })}
        </Panel>
    }
}

/// Who sat in a seat of the log, and whether that was a model, a bot or a human.
#[component]
pub fn Sitter(seat: usize) -> impl IntoView {
    let player = Reader::get().story().header.seats[seat].clone();
    view! { <p class="note sitter"><Name name=player.name />" "<span class="tag">{render(&player.kind.word())}</span></p> }
}

fn facts(scene: &Scene, id: &str) -> String {
    let mut facts =
        Vec::from_iter(scene.fates.get(id).map(|&Fate { day, is_voted_out }| match is_voted_out {
            true => tr!("Voted out on day {0}.", day),
            false if day == 0 => tr!("Lost on the first night."),
            false => tr!("Lost on night {0}.", day),
        }));
    let (mut seen, mut silences) = (None, 0);
    for event in scene.events(0..scene.index + 1) {
        match event {
            Event::Inspected { target, shows, .. } if target == id => seen = Some(shows),
            Event::FellBack { who, .. } if who == id => silences += 1,
            _ => {}
        }
    }
    facts.extend(seen.map(|shows| tr!("Inspected: {0}.", shows)));
    facts.extend((silences > 0).then(|| tr!("The fallback played {0 move}.", silences)));
    facts.extend(scene.has_won(id).then(|| tr!("Won.")));
    facts.join(" ")
}
