//! The top of a replay: how the log stands, and what is wrong with it.

use gyoji_core::{Kind, Player, Standing, Status, Verdict};
use leptos::prelude::*;

use crate::{
    parts::{div, label, paragraph, text},
    tag::Tag,
    tr,
    words::render,
};

/// The page of a log of which not even the header holds.
pub fn refusal(verdict: &Verdict) -> AnyView {
    let (title, deck) = (vec![text(trouble(verdict))], vec![text(problem(verdict))]);
    let parts = headline(vec![stamp(verdict, false)], title, deck);
    div("frame", vec![div("replay", vec![div("headline", parts)])])
}

pub fn headline(kicker: Vec<AnyView>, title: Vec<AnyView>, deck: Vec<AnyView>) -> Vec<AnyView> {
    vec![paragraph("kicker", kicker), Tag::html("h2").around(title), paragraph("deck", deck)]
}

pub fn stamp(verdict: &Verdict, live: bool) -> AnyView {
    let (class, status) = match verdict.status {
        Status::Verified => ("stamp holds", tr!("Verified in this browser")),
        Status::Incomplete if live => ("stamp live", tr!("In progress")),
        Status::Incomplete => ("stamp open", tr!("Incomplete")),
        Status::Invalid => ("stamp fails", tr!("Invalid")),
        Status::Unreadable => ("stamp open", tr!("Unreadable")),
        Status::Unsupported => ("stamp open", tr!("Unsupported")),
    };
    label(class, status)
}

/// "2 models, 4 bots".
pub fn cast(seats: &[Player]) -> String {
    let mut groups = Vec::new();
    for kind in [Kind::Model, Kind::Human, Kind::Bot] {
        match (kind, seats.iter().filter(|player| player.kind == kind).count()) {
            (_, 0) => {}
            (Kind::Model, seats) => groups.push(tr!("{0 model}", seats)),
            (Kind::Human, seats) => groups.push(tr!("{0 human}", seats)),
            (Kind::Bot, seats) => groups.push(tr!("{0 bot}", seats)),
        }
    }
    groups.join(&tr!(", "))
}

/// The title for a log that does not hold.
pub fn trouble(verdict: &Verdict) -> String {
    let record = verdict.problem.as_ref().map_or(1, |problem| problem.record);
    let is_another = verdict.claims.header.as_ref().is_some_and(|it| it.status == Standing::Fails);
    match verdict.status {
        Status::Invalid if is_another => tr!("This is not the game that was pinned"),
        Status::Invalid if verdict.digest.is_some() => tr!("This is not the log that was pinned"),
        Status::Invalid => tr!("This log breaks at record {0}", record),
        Status::Unsupported => tr!("This log needs a newer Gyoji"),
        Status::Incomplete if verdict.game.is_none() => tr!("This game is not shown yet"),
        _ => tr!("This cannot be read as a game log"),
    }
}

/// Why a log is not verified, as a sentence.
pub fn problem(verdict: &Verdict) -> String {
    verdict.problem.as_ref().map(|problem| render(&problem.data.to_sentence())).unwrap_or_default()
}
