//! The logs that count for nothing, and why.

use gyoji_core::Status;
use gyoji_research::Reason;
use gyoji_summary::page::{Few, LeftOut};
use gyoji_web_kit::{Name, phrase, tr};
use leptos::prelude::*;

use crate::{folded, words::say};

#[component]
pub fn LeftOutLogs(logs: Few<LeftOut>) -> impl IntoView {
    // A conflict is for the reader to settle, and so must not lie folded away.
    let is_open = logs.first.iter().any(|log| log.why == Reason::Conflict);
    let title = tr!("{0 log} left out", logs.total);
    let item =
        |log: LeftOut| view! { <strong><Name name=log.file.clone() /></strong> " " {why(log)} };
    folded::list(logs, usize::MAX, item)
        .map(|list| view! { <details class="omitted" open=is_open><summary>{title}</summary>{list}</details> })
}

fn why(LeftOut { why, problem, other, player, .. }: LeftOut) -> AnyView {
    let [other, player] =
        [other, player].map(|name| name.map(|name| view! { <Name name /> }.into_any()));
    match (why, other, player) {
        (Reason::Copy, Some(other), _) => phrase!("A copy of {a}", [other]).into_any(),
        (Reason::Conflict, Some(other), _) => phrase!(
            "Conflicts with {a}, which has the same seed, and the same seating or the same moves",
            [other]
        )
        .into_any(),
        (Reason::Changed, _, player) => {
            let player = player.unwrap_or_else(|| tr!("A player").into_any());
            phrase!("{a} was changed in the middle of the game", [player]).into_any()
        }
        (Reason::Rerouted, _, Some(player)) => {
            phrase!("More than one model answered for {a}, by its provider's word", [player])
                .into_any()
        }
        (_, _, Some(player)) => phrase!("{a} never gave a usable answer", [player]).into_any(),
        (Reason::Unverified(Status::Incomplete), ..) => tr!("It has no result yet").into_any(),
        (Reason::Unfogged, ..) => tr!("A slot saw the whole map").into_any(),
        (Reason::Unqualified, ..) => tr!("Game did not qualify").into_any(),
        (Reason::Narrated, ..) => tr!("A narrator played the other characters").into_any(),
        (Reason::Sideless, ..) => tr!("The game has no fixed sides").into_any(),
        (Reason::Unpaired, ..) => {
            tr!("Its deal was to be played from each seat, and one of those games does not count")
                .into_any()
        }
        (Reason::Aborted, ..) => {
            tr!("Aborted. {0}", problem.as_ref().map(say).unwrap_or_default()).into_any()
        }
        _ => problem.as_ref().map(say).into_any(),
    }
}
