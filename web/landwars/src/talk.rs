//! What the players said on this turn: strategies and messages, and the reasoning behind them.

use gyoji_landwars::{Chapter, Input, Seat, Story};
use gyoji_web_kit::{phrase, replay::reasoning, tr, words::render};
use leptos::prelude::*;

use crate::{
    cursor::Cursor,
    parts::{absence, div, item, label, list, name_of, note, panel, paragraph, player, quoted},
};

pub fn talk(cursor: Cursor, story: &Story) -> AnyView {
    let turn = cursor.turn();
    let Some(chapter) = turn.checked_sub(1).map(|index| &story.chapters[index]) else {
        return panel("panel", tr!("Table talk"), tr!("Nobody has spoken yet."), Vec::new());
    };
    let voices = Seat::ALL.into_iter().map(|seat| voice(story, seat, chapter));
    let guide = tr!(
        "Each player's stated strategy, which no other player sees, then its messages, which all read on the next turn. None of it binds."
    );
    panel("panel", tr!("Table talk, turn {0}", turn), guide, vec![list("voices", voices.collect())])
}

fn voice(story: &Story, seat: Seat, chapter: &Chapter) -> AnyView {
    let kind = render(&story.header.seats[seat.index()].kind.word());
    let mut lines = vec![div("who", vec![player(story, seat), label("tag", kind)])];
    // It comes first, so that it keeps its place, and stays open, from turn to turn.
    let tries = chapter.transcript.iter().flat_map(|transcript| &transcript.seats[seat].attempts);
    lines.push(reasoning::beside(&name_of(story, seat), false, "", tries).into_any());
    match &chapter.inputs[seat] {
        Input::Fallback(why) => {
            lines.push(note(tr!("The fallback played, and it says nothing: {0}.", absence(*why))))
        }
        Input::Player(sheet) => {
            lines.push(paragraph("strategy words", vec![quoted(&sheet.strategy)]));
            for message in &sheet.messages {
                let to = Seat::new(message.to)
                    .map(|to| paragraph("note", phrase!("To {a}", [player(story, to)])));
                let words = paragraph("words", vec![quoted(&message.text)]);
                lines.push(div("message", to.into_iter().chain([words]).collect()));
            }
        }
    }
    item("", lines)
}
