//! What the narrator proposed, and why the engine refused it.

use std::{collections::BTreeMap, sync::Arc};

use gyoji_core::{canonical, inert};
use gyoji_scenario::{Fault, Offer, Refusal, model::Op, transcript::NARRATOR};
use gyoji_web_kit::{Quoted, tr, words::render};
use leptos::prelude::*;
use serde_json::Value;

use super::speech::Prose;
use crate::scene::Scene;

#[component]
pub fn Refused(scene: Arc<Scene>, beat: usize, offer: u32, reasons: Vec<Refusal>) -> impl IntoView {
    let chapter = &scene.story.chapters[scene.timeline.beats[beat].turn - 1];
    // Why a reply was unreadable is logged in English. Reading it again gave the fault as data.
    let exchanges = chapter.transcript.iter().flat_map(|transcript| &transcript.exchanges);
    let exchange = exchanges.filter(|it| it.seat as usize == NARRATOR).nth(offer as usize);
    let words = |fault: &Fault| match (fault, exchange.and_then(|it| it.reasons.first())) {
        (Fault::Unreadable { .. }, Some(rebuilt)) => render(rebuilt),
        _ => render(&fault.message()),
    };
    let why = |op: Option<u32>| {
        let own =
            reasons.iter().filter(|reason| reason.op == op).map(|reason| words(&reason.fault));
        own.map(|words| view! { <p class="why"><Quoted words /></p> }).collect_view()
    };
    let (narration, ops) = match chapter.inputs.offers.get(offer as usize) {
        Some(Offer::Read(proposal)) => (proposal.narration.clone(), proposal.ops.clone()),
        _ => Default::default(),
    };
    let ops = (0..)
        .zip(ops)
        .map(|(index, op)| view! { <li><Operation op />{why(Some(index))}</li> })
        .collect_view();
    view! {
        <span class="tag">{tr!("Refused: the narrator's try {0}", offer + 1)}</span>
        {(!narration.is_empty()).then(|| view! { <Prose words=narration /> })}
        {(!ops.is_empty()).then(|| view! { <ul class="ops">{ops}</ul> })}
        {why(None)}
    }
}

/// An op as its author would write it: its name, then its fields.
#[component]
pub fn Operation(op: Op) -> impl IntoView {
    let mut fields: BTreeMap<String, Value> =
        serde_json::from_str(&canonical(&op)).unwrap_or_default();
    let word =
        |value: Value| inert(&value.as_str().map_or_else(|| value.to_string(), String::from));
    let verb = fields.remove("op").map(word);
    let field = |(name, value)| view! { <span class="field">{format!(" {name}: ")}</span><bdi>{word(value)}</bdi> };
    view! { <span class="op"><strong>{verb}</strong>{fields.into_iter().map(field).collect_view()}</span> }
}
