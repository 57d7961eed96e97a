//! What every player is told before the game, and the words with which it opens.

use std::sync::Arc;

use gyoji_core::inert;
use gyoji_scenario::{Aim, Event, Role};
use gyoji_web_kit::{Quoted, tr};
use leptos::prelude::*;

use super::{
    person::{Billing, RoleTag},
    reader::Reader,
    speech::{Prose, Speech},
};
use crate::scene::{Scene, Sight};

#[component]
pub fn Opening(scene: Arc<Scene>) -> impl IntoView {
    let (public, view) = (scene.story.latest.public(), scene.view());
    // Nothing has happened before the first beat, so a speech there has nothing to give away.
    let may_go_on = Reader::get().reading.read_untracked().bounds().1 > 0;
    let first_words =
        (may_go_on && matches!(scene.event(1), Some(Event::Said { .. }))).then(|| {
            let scene = scene.clone();
            view! { <Premise title=tr!("The first words")><Speech scene beat=1 /></Premise> }
        });
    let surroundings = Some(view.surroundings.to_owned()).filter(|words| !words.is_empty());
    let role = |(name, role): (&String, &Role)| {
        let (tone, count) = (scene.tone(Some(name)), format!(" × {}", role.count));
        view! { <li><RoleTag role=inert(name) tone />{count}</li> }
    };
    let aim = |Aim { title, hint, .. }: Aim| {
        view! { <li><span class="topic"><Quoted words=title /></span>" "<Quoted words=hint /></li> }
    };
    let roles = public.roles.iter().map(role).collect_view();
    let aims = public.goals.iter().cloned().map(aim).collect_view();
    let own = view
        .you
        .filter(|_| !view.profile.is_empty())
        .map(|id| (scene.character(id), view.profile.to_owned()));
    let hint = (scene.sight == Sight::Onlooker && has_reasoning(&scene)).then(|| {
        tr!("This log has the players' reasoning, which gives away secrets. Choose a character to read theirs, or “Everything”.")
    });
    view! {
        <ul class="lines opening">
            {first_words}
            {surroundings.map(|words| view! { <Premise title=tr!("The setting")><Prose words /></Premise> })}
            {(!roles.is_empty()).then(|| view! {
                <Premise title=tr!("The roles that are dealt")><ul class="pool">{roles}</ul></Premise>
            })}
            {(!aims.is_empty()).then(|| view! {
                <Premise title=tr!("How it can end")><ul class="aims">{aims}</ul></Premise>
            })}
            {own.map(|(who, words)| view! { <li><Billing who /><Prose words /></li> })}
            {hint.map(|words| view! { <li class="note">{words}</li> })}
        </ul>
    }
}

#[component]
fn Premise(title: String, children: Children) -> impl IntoView {
    view! { <li><span class="tag">{title}</span>{children()}</li> }
}

fn has_reasoning(scene: &Scene) -> bool {
    let transcripts = scene.story.chapters.iter().filter_map(|it| it.transcript.as_ref());
    let mut replies = transcripts.flat_map(|it| &it.exchanges).filter_map(|it| it.reply.as_ref());
    replies.any(|reply| reply.reasoning().is_some())
}
