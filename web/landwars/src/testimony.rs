//! What passed between the referee and one seat on one turn, or why that cannot be shown.

use gyoji_landwars::{Input, Seat, Story, transcript::Attempt};
use gyoji_web_kit::{
    replay::testimony::{answer, exhibit, silence, standing, verbatim},
    tr,
    words::render,
};
use leptos::prelude::*;

use crate::parts::{absence, div, fold, heading, label, paragraph, player, text};

pub fn testimony(story: &Story, seat: Seat, turn: usize) -> Vec<AnyView> {
    let chapter = &story.chapters[turn - 1];
    let played = match chapter.inputs[seat] {
        Input::Player(_) => tr!("The player's own sheet was played. "),
        Input::Fallback(why) => tr!("The fallback played: {0}. ", absence(why)),
    };
    let record = chapter.transcript.as_ref().map(|transcript| &transcript.seats[seat]);
    let state = match (record, chapter.disclosure) {
        (Some(record), _) if record.attempts.is_empty() => tr!("No reply is recorded."),
        _ => standing(record.is_some(), chapter.disclosure),
    };
    let mut parts = vec![
        heading(vec![player(story, seat), text(" "), label("aside", tr!("turn {0}", turn))]),
        paragraph("", vec![text(played + &state)]),
    ];
    let Some(record) = record else { return parts };
    let tries = match record.attempts.len() {
        1 => vec![String::new()],
        _ => vec![tr!(", first try"), tr!(", second try")],
    };
    parts.extend(record.attempts.iter().zip(tries).map(|(own, which)| attempt(own, &which)));
    let memory = exhibit(tr!("Memory after the turn"), String::new(), &record.memory);
    let mut last = vec![div("", memory.into())];
    if let Some(words) = &record.silence {
        last.insert(0, silence(words));
    }
    parts.push(div("attempt", last));
    parts
}

fn attempt(Attempt { prompt, reply, reason, cut, .. }: &Attempt, which: &str) -> AnyView {
    let mut asked = Vec::from(exhibit(tr!("Prompt") + which, String::new(), &prompt.user));
    let briefing = verbatim(tr!("Briefing") + which, &prompt.system);
    asked.push(fold("", tr!("The briefing that came before it"), briefing));
    let mut answered = answer(tr!("Reply") + which, reply);
    if !cut.is_empty() {
        answered.extend(exhibit(tr!("Cut to the limit") + which, String::new(), &cut.join("\n")));
    }
    if let Some(reason) = reason {
        answered.extend(exhibit(tr!("Rejection") + which, String::new(), &render(reason)));
    }
    div("attempt", vec![div("", asked), div("", answered)])
}
