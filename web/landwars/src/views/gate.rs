//! Whether the players themselves played enough of the game for it to count.

use gyoji_core::Standing;
use gyoji_landwars::{Condition, TURNS};
use gyoji_web_kit::{Mark, tr, words::render};
use leptos::prelude::*;

use super::cursor::Cursor;

#[component]
pub fn Gate(cursor: Cursor) -> impl IntoView {
    move || {
        let story = cursor.story();
        let is_over = story.latest.turns_played() == TURNS;
        let title = match &story.outcome {
            Some(outcome) if outcome.qualified => tr!("The game qualifies"),
            Some(_) => tr!("The game does not qualify"),
            None => tr!("To qualify, a game needs"),
        };
        let conditions = story.latest.coverage().conditions();
        let conditions = conditions.map(|condition| view! { <Requirement condition is_over /> });
        view! { <div class="gate"><p class="statement">{title}</p><ul>{Vec::from(conditions)}</ul></div> }
    }
}

#[component]
fn Requirement(condition: Condition, is_over: bool) -> impl IntoView {
    let (standing, word) = match (condition.is_met(), is_over) {
        (true, _) => (Standing::Holds, tr!("Met")),
        (false, true) => (Standing::Fails, tr!("Not met")),
        (false, false) => (Standing::NotChecked, tr!("Not met yet")),
    };
    let found = match condition.needed > 6 {
        true => tr!("{0}: {1}", word, condition.found),
        false => tr!("{0}: {1} for the seat with fewest", word, condition.found),
    };
    let needed = tr!("At least {0} {1}", condition.needed, render(&(condition.what)()));
    view! { <li><Mark standing /><span>{needed}<span class="standing">{found}</span></span></li> }
}
