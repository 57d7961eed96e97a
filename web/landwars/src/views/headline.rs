//! The top of the replay: how the log stands, and the result if there is one to tell.

use gyoji_core::{Status, Verdict};
use gyoji_landwars::{Cell, Outcome, TURNS, ViewKind};
use gyoji_web_hexes::Names;
use gyoji_web_kit::{
    Phrases, phrase,
    replay::{self, Headline, Host},
    tr,
};
use leptos::prelude::*;

use super::cursor::Cursor;

#[component]
pub fn GameHeadline(cursor: Cursor) -> impl IntoView {
    let host = Host::get();
    move || {
        let story = cursor.story();
        let [title, deck] = match &story.outcome {
            Some(outcome) => result(&cursor.names(), outcome),
            None => trouble(&host.verdict(), host.is_live()).map(phrases),
        };
        let cast = replay::cast(&story.header.seats);
        let about = match story.header.setup.view {
            ViewKind::Narrow => tr!("Land Wars · {0}", cast),
            ViewKind::Full => tr!("Land Wars · full view · {0}", cast),
        };
        view! { <Headline about title deck /> }
    }
}

fn phrases(words: String) -> AnyView {
    view! { <Phrases words /> }.into_any()
}

fn result(names: &Names, outcome: &Outcome) -> [AnyView; 2] {
    let Some((winner, eliminated)) = outcome.winner.zip(outcome.eliminated) else {
        let why = tr!(
            "Too many turns were played by the fallback, not by the players. Nobody is eliminated."
        );
        return [tr!("No winner: the game does not qualify"), why].map(phrases);
    };
    let [first, second, ..] = outcome.standings;
    let (runner_up, last) = (names.player(second.seat), names.player(eliminated));
    let deck = match first.merit().iter().zip(second.merit()).position(|(&a, b)| a != b) {
        Some(0) => {
            let margin = first.territories - second.territories;
            phrase!(
                "{a} finishes {0 cell} behind, and {b} is eliminated.",
                [runner_up, last],
                margin
            )
        }
        tie => {
            let by = match tie {
                Some(1) => tr!("resource cells"),
                Some(2) => tr!("captures"),
                Some(_) => tr!("troops"),
                None => tr!("the drawing of lots"),
            };
            phrase!(
                "{a} holds as many, but is second on {0}; {b} is eliminated.",
                [runner_up, last],
                by
            )
        }
    };
    let title = phrase!(
        "{a} wins with {0} of {1} cells",
        [names.player(winner)],
        first.territories,
        Cell::COUNT
    );
    [title, deck].map(IntoAny::into_any)
}

fn trouble(verdict: &Verdict, is_live: bool) -> [String; 2] {
    let title = match (verdict.status, verdict.turns) {
        (Status::Incomplete, 0) if is_live => tr!("The game has just begun"),
        (Status::Incomplete, turns) => tr!("No result yet, after {0} of {1} turns", turns, TURNS),
        _ => replay::trouble(verdict),
    };
    let shown = match verdict.turns {
        _ if verdict.status.is_sound() => String::new(),
        0 => tr!(" Only the starting board is shown."),
        turns => tr!(" The replay below stops after turn {0}, and names no result.", turns),
    };
    [title, replay::problem(verdict, is_live) + &shown]
}
