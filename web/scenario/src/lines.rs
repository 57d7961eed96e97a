//! One beat of the conversation.

use gyoji_core::inert;
use gyoji_scenario::{
    Event, Fault, Offer, Refusal, Report, Told, model::Op, transcript::NARRATOR, words,
};
use gyoji_web_kit::{
    parts::{div, figure, item, label, list, paragraph, path, quoted, span, svg_text, text},
    phrase, tr,
    words::render,
};
use leptos::prelude::*;

use crate::{
    caption::place_name,
    people::classed,
    reasoning,
    scene::{Scene, tally},
};

impl Scene<'_> {
    /// The engine's own sentence for an event.
    pub fn words(&self, event: &Event) -> String {
        inert(&words::event(event, self.story.latest.scenario(), self.language()))
    }
}

/// The class of a beat's line, and what is in it.
pub fn line(scene: &Scene<'_>, beat: usize) -> (String, Vec<AnyView>) {
    let Some(told) = scene.told(beat).next() else { return Default::default() };
    let plainly = || paragraph("", vec![quoted(&scene.words(&told.event))]);
    let (class, mut parts) = match &told.event {
        Event::Said { who, text, suspect, report, .. } => {
            ("speech", speech(scene, who, text, suspect, report))
        }
        Event::Narrated { text } => {
            ("narration", vec![label("tag", tr!("The narrator")), prose(text)])
        }
        Event::Scene { text } | Event::Ended { goal: Some(_), narration: text, .. } => {
            ("scenery", vec![prose(text)])
        }
        Event::Moved { location } => (
            "scenery",
            vec![paragraph("", vec![text(tr!("Now in {0}.", place_name(scene, location)))])],
        ),
        Event::Ballot { secret, .. } => ("count", count(scene, beat, *secret)),
        Event::Tied { among, drawn } => {
            let lot =
                |id: &String| item(if id == drawn { "drawn" } else { "" }, vec![scene.person(id)]);
            let lots = list("lots", among.iter().map(lot).collect());
            ("tie", vec![label("tag", tr!("The tie-break, drawn from the seed")), lots, plainly()])
        }
        Event::Counted { .. } => ("outcome", vec![plainly()]),
        Event::Rolled { dice, success, .. } => {
            let dice = span("dice", dice.iter().map(|&face| die(face)).collect());
            (if *success { "roll success" } else { "roll" }, vec![dice, plainly()])
        }
        Event::Refused { offer, reasons } => ("refusal", refusal(scene, beat, *offer, reasons)),
        _ => ("fact", vec![plainly()]),
    };
    let is_secret = told.to.is_some() && class != "refusal";
    parts.extend(is_secret.then(|| audience(scene, told)));
    parts.extend(reasoning::beside(scene, beat));
    (format!("{class}{}", if is_secret { " secret" } else { "" }), parts)
}

pub fn prose(words: &str) -> AnyView {
    paragraph("prose", vec![quoted(words.trim())])
}

fn audience(scene: &Scene<'_>, told: &Told) -> AnyView {
    let names = Vec::from_iter(told.to.iter().flatten().map(|id| scene.name(id)));
    let words = match names.is_empty() {
        true => tr!("Told to nobody"),
        false => tr!("Known only to {0}", names.join(&tr!(", "))),
    };
    paragraph("audience", vec![quoted(&words)])
}

fn speech(
    scene: &Scene<'_>,
    who: &str,
    words: &str,
    suspect: &Option<String>,
    report: &Option<Report>,
) -> Vec<AnyView> {
    let mut parts = vec![div("who", vec![scene.person(who), scene.role_tag(who)])];
    parts.extend((!words.is_empty()).then(|| prose(words)));
    let report = report.iter().map(|Report { target, shows }| {
        item(
            "claim",
            phrase!(
                "Claims that {a} shows as {b}",
                [scene.mention(target), span("mention", vec![quoted(shows)])]
            ),
        )
    });
    let suspect = suspect.iter().map(|id| item("", phrase!("Suspects {a}", [scene.mention(id)])));
    let stances = Vec::from_iter(report.chain(suspect));
    parts.extend((!stances.is_empty()).then(|| list("stances", stances)));
    parts
}

/// Each target has a bar, which is made of its voters.
fn count(scene: &Scene<'_>, beat: usize, is_secret: bool) -> Vec<AnyView> {
    let row = |(target, voters): (&str, Vec<&str>)| {
        let votes = label("votes", voters.len().to_string());
        let voters = span("voters", voters.iter().map(|id| scene.person(id)).collect());
        item("", vec![scene.person(target), votes, label("spoken", tr!("from")), voters])
    };
    let title = if is_secret { tr!("The hunt") } else { tr!("The count") };
    let rows = tally(scene.events(beat..beat + 1)).into_iter().map(row);
    vec![label("tag", title), list("tally", rows.collect())]
}

fn die(face: i32) -> AnyView {
    let class = if face > 999 { "small" } else { "" };
    let shapes = vec![
        path("face", "M7 1h22a6 6 0 0 1 6 6v22a6 6 0 0 1-6 6H7a6 6 0 0 1-6-6V7a6 6 0 0 1 6-6z"),
        svg_text(class, (18, 18), face.to_string()),
    ];
    figure("die", "0 0 36 36", shapes)
}

fn refusal(scene: &Scene<'_>, beat: usize, offer: u32, reasons: &[Refusal]) -> Vec<AnyView> {
    let chapter = &scene.story.chapters[scene.reading.timeline.beats[beat].turn - 1];
    // Why a reply was unreadable is logged in English. Reading it again gave the fault as data.
    let exchanges = chapter.transcript.iter().flat_map(|transcript| &transcript.exchanges);
    let exchange = exchanges.filter(|it| it.seat as usize == NARRATOR).nth(offer as usize);
    let words = |fault: &Fault| match (fault, exchange.and_then(|it| it.reasons.first())) {
        (Fault::Unreadable { .. }, Some(rebuilt)) => render(rebuilt),
        _ => render(&fault.message()),
    };
    let why = |op: Option<u32>| {
        let own = reasons.iter().filter(move |reason| reason.op == op);
        own.map(|reason| paragraph("why", vec![quoted(&words(&reason.fault))]))
    };
    let mut parts = vec![label("tag", tr!("Refused: the narrator's try {0}", offer + 1))];
    if let Some(Offer::Read(proposal)) = chapter.inputs.offers.get(offer as usize) {
        parts.extend((!proposal.narration.is_empty()).then(|| prose(&proposal.narration)));
        let ops = (0..)
            .zip(&proposal.ops)
            .map(|(index, one)| item("", [op(one)].into_iter().chain(why(Some(index))).collect()));
        parts.extend((!proposal.ops.is_empty()).then(|| list("ops", ops.collect())));
    }
    parts.extend(why(None));
    parts
}

/// An op as its author would write it: its name, then its fields.
pub fn op(op: &Op) -> AnyView {
    let written = gyoji_core::canonical(op);
    let fields: std::collections::BTreeMap<String, serde_json::Value> =
        serde_json::from_str(&written).unwrap_or_default();
    let word = |value: &serde_json::Value| {
        inert(&value.as_str().map_or_else(|| value.to_string(), String::from))
    };
    let mut parts = vec![classed("verb", fields.get("op").map(word).unwrap_or_default())];
    for (name, value) in fields.iter().filter(|(name, _)| *name != "op") {
        parts.extend([label("field", format!(" {name}: ")), classed("", word(value))]);
    }
    span("op", parts)
}
