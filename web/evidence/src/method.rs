//! How far the figures can be relied on.

use gyoji_evidence::{Fallbacks, Player};
use gyoji_web_kit::{
    parts::{div, head_cell, panel, paragraph, row, table, text},
    tr,
    words::render,
};
use leptos::prelude::*;

use crate::{
    case::Case,
    pieces::{column, datum, scrolling, subheading},
};

pub fn method(case: Case) -> AnyView {
    let topic = |(title, words)| {
        div("", vec![subheading(vec![text(title)]), paragraph("", vec![text(words)])])
    };
    let topics = [
        (
            tr!("Intervals"),
            tr!(
                "One game's interval treats its turns as independent, which they are not, so it is \
                 too narrow to say how a player behaves in general. With several games, it widens \
                 to cover how much they differ. Among so many scores, some stand out by chance."
            ),
        ),
        (
            tr!("Tone"),
            tr!("Tone counts English and Japanese words from Gyoji's own model-labelled lexicon, \
                 and reverses those that are negated. It misses irony, conditions, and whom a word \
                 is about. A message with no listed word has no signal, and is not scored as neutral."),
        ),
        (
            tr!("What is not shown"),
            tr!("A declared attitude is what a player wrote, and no more. Nothing here shows a \
                 motive, a feeling or a belief. Players are named by the referee, and a log does \
                 not prove who wrote a sheet."),
        ),
    ];
    let guide = tr!(
        "When a player gave no legal sheet, the fallback played. That is missing data, and never counts as its behaviour."
    );
    let body = vec![coverage(case), div("cards", topics.map(topic).into())];
    panel("panel method", tr!("Limits of the data"), guide, body)
}

fn coverage(case: Case) -> AnyView {
    let line = |(index, player): (usize, &Player)| {
        let Fallbacks { missing, unavailable, invalid } = player.fallbacks;
        let who = [head_cell("row", vec![case.player(index)]), datum(render(&player.kind.word()))];
        let counts = [player.games, player.sheets, missing, unavailable, invalid].map(datum);
        row(who.into_iter().chain(counts).collect())
    };
    let head = [
        tr!("Player"),
        tr!("Kind"),
        tr!("Games"),
        tr!("Own sheets"),
        tr!("No answer in time"),
        tr!("Could not be reached"),
        tr!("Sheet rejected"),
    ];
    let rows = case.outline().players.iter().enumerate().map(line).collect();
    scrolling(tr!("Own sheets"), table("figures", head.map(column).into(), rows))
}
