//! What a character or the narrator says, with the characters who are named in it marked.

use std::sync::Arc;

use gyoji_scenario::{Event, Report};
use gyoji_web_kit::{Quoted, inert_passage, phrase};
use leptos::prelude::*;

use super::{person::Billing, reader::Reader};
use crate::scene::Scene;

#[component]
pub fn Prose(#[prop(into)] words: String) -> impl IntoView {
    let Reader { mentions, pointed, .. } = Reader::get();
    let piece = |(words, seat): (&str, Option<usize>)| {
        let words = words.to_owned();
        if seat.is_none() {
            return words.into_any();
        }
        let (enter, leave) = (move |_| pointed.set(seat), move |_| pointed.set(None));
        view! { <mark on:pointerenter=enter on:pointerleave=leave>{words}</mark> }.into_any()
    };
    let pieces = mentions
        .read_value()
        .split(&inert_passage(words.trim()))
        .into_iter()
        .map(piece)
        .collect_view();
    view! { <p class="prose"><bdi>{pieces}</bdi></p> }
}

/// Nothing, unless a character speaks at this beat.
#[component]
pub fn Speech(scene: Arc<Scene>, beat: usize) -> impl IntoView {
    let Event::Said { who, text, suspect, report, .. } = scene.event(beat)? else { return None };
    let mention = |words: String| view! { <strong><Quoted words /></strong> };
    let report = report.as_ref().map(|Report { target, shows }| {
        let words = phrase!(
            "Claims that {a} shows as {b}",
            [mention(scene.name(target)), mention(shows.clone())]
        );
        view! { <li class="claim">{words}</li> }
    });
    let suspect = suspect
        .as_ref()
        .map(|id| view! { <li>{phrase!("Suspects {a}", [mention(scene.name(id))])}</li> });
    let has_stance = report.is_some() || suspect.is_some();
    let (who, words) = (scene.character(who), Some(text.clone()).filter(|text| !text.is_empty()));
    Some(view! {
        <Billing who />
        {words.map(|words| view! { <Prose words /> })}
        {has_stance.then(|| view! { <ul class="stances">{report}{suspect}</ul> })}
    })
}
