//! What passed between the referee and one seat on one turn, or why that cannot be shown.

use std::sync::Arc;

use gyoji_landwars::{Input, Seat, Story, transcript::Attempt};
use gyoji_web_hexes::{Names, absence};
use gyoji_web_kit::{
    Fold,
    replay::testimony::{Answer, Exchange, Exhibit, Silence, Testimony, Verbatim, standing},
    tr,
    words::render,
};
use leptos::prelude::*;

#[component]
pub fn SeatTestimony(story: Arc<Story>, names: Names, seat: Seat, turn: usize) -> impl IntoView {
    let chapter = &story.chapters[turn - 1];
    let played = match chapter.inputs[seat] {
        Input::Player(_) => tr!("The player's own sheet was played. "),
        Input::Fallback(why) => tr!("The fallback played: {0}. ", absence(why)),
    };
    let record = chapter.transcript.as_ref().map(|transcript| transcript.seats[seat].clone());
    let state = match &record {
        Some(record) if record.attempts.is_empty() => tr!("No reply is recorded."),
        _ => standing(record.is_some(), chapter.disclosure),
    };
    let exchanges = record.map(|record| {
        let tries = match record.attempts.len() {
            1 => vec![String::new()],
            _ => vec![tr!(", first try"), tr!(", second try")],
        };
        let tries = record.attempts.into_iter().zip(tries);
        view! {
            {tries.map(|(attempt, which)| view! { <Try attempt which /> }).collect_view()}
            <Exchange>
                {record.silence.map(|words| view! { <Silence words /> })}
                <div><Exhibit title=tr!("Memory after the turn") words=record.memory /></div>
            </Exchange>
        }
    });
    view! {
        <Testimony>
            <h3>{names.player(seat)}" "<span class="aside">{tr!("turn {0}", turn)}</span></h3>
            <p>{played + &state}</p>
            {exchanges}
        </Testimony>
    }
}

/// `which` says which of two tries it is.
#[component]
fn Try(attempt: Attempt, which: String) -> impl IntoView {
    let Attempt { prompt, reply, reason, cut, .. } = attempt;
    let [asked, briefing, answered, shortened, rejection] =
        [tr!("Prompt"), tr!("Briefing"), tr!("Reply"), tr!("Cut to the limit"), tr!("Rejection")]
            .map(|title| title + &which);
    view! {
        <Exchange>
            <div>
                <Exhibit title=asked words=prompt.user />
                <Fold title=tr!("The briefing that came before it")>
                    <Verbatim name=briefing words=prompt.system.to_string() />
                </Fold>
            </div>
            <div>
                <Answer title=answered reply />
                {(!cut.is_empty()).then(|| view! { <Exhibit title=shortened words=cut.join("\n") /> })}
                {reason.map(|reason| view! { <Exhibit title=rejection words=render(&reason) /> })}
            </div>
        </Exchange>
    }
}
