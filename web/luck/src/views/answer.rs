//! The reader's question, answered in a few sentences.

use gyoji_landwars::{Seat, TURNS};
use gyoji_luck::{Course, Rolls};
use gyoji_web_kit::{Phrases, phrase, tr};
use leptos::prelude::*;

use super::{accounts::Account, case::Case, job::Job};
use crate::numbers::{decimal, percent, signed};

#[component]
pub fn Answer(case: Case, course: Job<Course>) -> impl IntoView {
    let Some(winner) = case.winner() else {
        return view! {
            <div class="answer">
                <h2><Phrases words=tr!("How much was luck?") /></h2>
                <p class="standfirst">{no_winner(case)}</p>
            </div>
        }
        .into_any();
    };
    let rolls = case.study.read_value().rolls(winner);
    let weighed = move || course.tally.read().as_ref().map(|course| weight(course, winner));
    view! {
        <div class="answer">
            <h2><Phrases words=tr!("Did the winner just roll well?") /></h2>
            <p class="standfirst">{count(case, winner, &rolls)}{rarity(&rolls)}</p>
            <p class="standfirst weighed">{weighed}</p>
        </div>
    }
    .into_any()
}

/// Why a game has none.
pub fn no_winner(case: Case) -> String {
    match case.study.read_value().first() {
        Some(_) => tr!(
            "This game did not qualify, so nobody won it. The chances below are only of finishing first."
        ),
        None => tr!(
            "This game is unfinished, so it has no winner. What follows covers {0} of its {1} turns.",
            case.turns(),
            TURNS
        ),
    }
}

fn count(case: Case, winner: Seat, rolls: &Rolls) -> Vec<AnyView> {
    phrase!(
        "{a} won {0} of {1 battle}, in attack and defence, against {2} expected from the odds. ",
        [case.player(winner)],
        rolls.won(),
        rolls.attack.fought + rolls.defence.fought,
        decimal(rolls.expected())
    )
}

fn rarity(rolls: &Rolls) -> String {
    let often = percent(rolls.as_extreme());
    match (rolls.gap() >= 0.0, rolls.is_unusual()) {
        (true, true) => {
            tr!("That is unusually lucky: fair dice do this well or better {0} of the time.", often)
        }
        (true, false) => {
            tr!("That is not unusual: fair dice do this well or better {0} of the time.", often)
        }
        (false, true) => tr!(
            "That is unusually unlucky: fair dice do this badly or worse {0} of the time.",
            often
        ),
        (false, false) => {
            tr!("That is not unusual: fair dice do this badly or worse {0} of the time.", often)
        }
    }
}

fn weight(course: &Course, winner: Seat) -> String {
    let Account { start, sheets, dice, margin } = Account::new(course, winner);
    tr!(
        "That counts only its own battles, and each alike. Weighing every roll of the game, its rivals' too, can give another answer. In playouts by a simple script, the winner began with a chance of {0}%. All the game's dice moved it by {1} points, and the six seats' sheets by {2}, each ±{3}.",
        start,
        signed(dice),
        signed(sheets),
        margin
    )
}
