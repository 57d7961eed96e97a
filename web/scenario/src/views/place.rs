//! In place of the ring, for a story without votes: where it is, who is there, and what is carried.

use std::sync::Arc;

use gyoji_scenario::{Figure, PLAYER, PartKind};
use gyoji_web_kit::{Quoted, tr};
use leptos::prelude::*;

use super::{person::Billing, speech::Prose};
use crate::scene::Scene;

#[component]
pub fn Place(scene: Arc<Scene>) -> impl IntoView {
    let (story, view) = (&scene.story, scene.view());
    let state = story.after(scene.records());
    let here = if let PartKind::Place(id) = scene.kind() { id } else { &state.location };
    // The opening tells of the first place itself.
    let place =
        story.latest.scenario().locations.get(here).filter(|_| scene.kind() != PartKind::Opening);
    let description = place.map(|place| place.description.clone());

    let mut route = vec![&*story.after(0).location];
    for part in scene.timeline.parts.iter().filter(|part| part.beats.start <= scene.index) {
        if let PartKind::Place(id) = scene.timeline.kind(story, part) {
            route.push(id);
        }
    }
    route.dedup();
    let item = |words: &str| view! { <li><Quoted words=words.to_owned() /></li> }.into_any();
    let route = Vec::from_iter(route.iter().map(|id| item(&scene.place_name(id))));
    let figure = |figure: &Figure<'_>| {
        let stats = figure.stats.iter().map(|(&name, value)| (name, value.to_string()));
        let facts =
            stats.chain(figure.attributes.iter().map(|(&name, &value)| (name, value.into())));
        let facts =
            facts.map(|(name, value)| view! { <Stat name=name.to_owned() value /> }).collect_view();
        let (who, class) = (scene.character(figure.id), if figure.alive { "" } else { "gone" });
        view! { <li class=class><Billing who />{facts}</li> }.into_any()
    };
    let present = Vec::from_iter(view.cast.iter().map(figure));
    // An onlooker follows the protagonist, and so sees what is in hand.
    let carried =
        Vec::from_iter(state.entity(view.you.unwrap_or(PLAYER)).items.iter().map(|it| item(it)));
    let flags = Vec::from_iter(view.flags.iter().map(|it| item(it)));
    view! {
        <div class="place">
            {description.map(|words| view! { <div class="pictured"><Prose words /></div> })}
            <Listing class="route" title=tr!("The way so far") items=route />
            <Listing class="present" title=tr!("Who is here") items=present />
            <Listing class="things" title=tr!("Carried") items=carried />
            <Listing class="things" title=tr!("So far") items=flags />
        </div>
    }
}

#[component]
fn Listing(class: &'static str, title: String, items: Vec<AnyView>) -> impl IntoView {
    (!items.is_empty())
        .then(|| view! { <div><span class="tag">{title}</span><ul class=class>{items}</ul></div> })
}

#[component]
fn Stat(name: String, value: String) -> impl IntoView {
    view! { <span class="stat"><Quoted words=name />" "<span class="topic"><Quoted words=value /></span></span> }
}
