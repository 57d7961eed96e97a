//! Who wins, and what carries over to the next game.

use gyoji_core::Game;
use gyoji_landwars::{Holdings, Seat, TURNS};
use gyoji_web_hexes::{Board, Names, Scene};
use gyoji_web_kit::{phrase, tr};
use leptos::prelude::*;

use crate::{chapter::Chapter, sample::Sample};

#[component]
pub fn Winning(sample: StoredValue<Sample>) -> impl IntoView {
    let sample = sample.read_value();
    let game = sample.after(TURNS);
    let outcome = game.outcome().expect("the sample is a whole game");
    let [in_all, by_each, ..] = game.coverage().conditions();
    let prose = vec![
        tr!(
            "After turn {0} the seats are ranked by cells. Ties go to resources, then to captures, then to troops, and last to a draw by lot.",
            TURNS
        ),
        tr!(
            "A game that the fallback mostly played does not qualify, and has no winner. Of its {0} sheets, at least {1} must be the players' own, and every seat must give {2}, with one or more in each half of the game.",
            TURNS as usize * Seat::COUNT,
            in_all.needed,
            by_each.needed
        ),
    ];
    let names = Names::from(sample.names.clone());
    let row = |holdings: &Holdings| {
        let numbers = holdings.merit().map(|number| view! { <td>{number.to_string()}</td> });
        view! { <tr><th scope="row">{names.player(holdings.seat)}</th>{numbers}</tr> }
    };
    let rows = outcome.standings.iter().map(row).collect_view();
    let titles = [tr!("Player"), tr!("Cells"), tr!("Resources"), tr!("Captures"), tr!("Troops")];
    let verdict = outcome.winner.zip(outcome.eliminated).map(|(winner, last)| {
        phrase!(
            "In the bots' game, {a} wins and {b} is eliminated.",
            [names.player(winner), names.player(last)]
        )
    });
    view! {
        <Chapter class="result" title=tr!("Who wins") prose>
            <div class="narrow">
                <p class="topic">{verdict}</p>
                <table class="places">
                    <thead><tr>{titles.map(|title| view! { <th scope="col">{title}</th> })}</tr></thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
        </Chapter>
    }
}

#[component]
pub fn Season(sample: StoredValue<Sample>) -> impl IntoView {
    let prose = vec![
        tr!(
            "In a season, each game starts where the last one ended. The last seat is eliminated, and a newcomer, drawn by lot, takes over its cells. The newcomer gets the survivors' average of troops and resources, though no more than two resources."
        ),
        tr!(
            "The winner is immune for one game: should it come last, the seat above it goes instead."
        ),
        tr!(
            "If a seat ended with no cells, the next game starts on a fresh board. So does the one after a game that did not qualify, with the same six players."
        ),
    ];
    view! { <Chapter class="season" title=tr!("From one game to the next") prose><NextStart sample /></Chapter> }
}

#[component]
fn NextStart(sample: StoredValue<Sample>) -> impl IntoView {
    let sample = sample.read_value();
    let setup = sample.after(TURNS).next_setup(Vec::new())?;
    let (seat, before) = (setup.newcomer?.seat, sample.board_after(TURNS));
    let board = gyoji_landwars::Board::try_from(&setup.board?).ok()?;
    let mut names = sample.names.clone();
    names[seat] = tr!("newcomer");
    let about = tr!(
        "How the bots' next game would start. Seat {0} ended with {1 troop} on {2 cell}, and its newcomer has {3}.",
        seat,
        before.troops_of(seat),
        before.cells_of(seat).len(),
        board.troops_of(seat)
    );
    let caption = about.clone();
    Some(
        view! { <Board about names=names.into() scene=Scene::of_board(&board) /><p class="note">{caption}</p> },
    )
}
