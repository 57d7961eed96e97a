//! The result, and the log.

use gyoji_core::Game;
use gyoji_landwars::{Holdings, Outcome, Seat};
use gyoji_web_hexes::{Board, Names, Scene};
use gyoji_web_kit::{phrase, tr};
use gyoji_web_playing::{LogActions, Title};
use leptos::prelude::*;

use super::table::Table;
use crate::game::Played;

#[component]
pub fn Ending(table: Table, own: Seat, played: Played, outcome: Outcome) -> impl IntoView {
    let names = Names::from(played.names());
    let place = outcome.standings.iter().position(|row| row.seat == own).unwrap_or_default();
    let cells = outcome.standings[place].territories;
    let headline = match outcome.winner {
        Some(winner) if winner == own => tr!("You win, with {0 cell}", cells),
        _ => tr!("You finish No. {0} of {1}, with {2 cell}", place + 1, Seat::COUNT, cells),
    };
    let lede = outcome.winner.zip(outcome.eliminated).map(|(winner, last)| {
        phrase!("{a} wins, and {b} is eliminated.", [names.player(winner), names.player(last)])
    });
    let scene = Scene::of_board(&played.recorder.game().state().board);
    let name = format!("landwars-{:.8}.jsonl", played.recorder.digest());
    let log = played.recorder.log().to_owned();
    let places = view! { <Places names=names.clone() own outcome /> };
    view! {
        <Title takes_focus=table.in_use.get_value() words=headline />
        <p class="lede">{lede}</p>
        <div class="halves">
            <div class="result">{places}<LogActions name log erase=move || table.set(None) /></div>
            <Board about=tr!("The whole board at the end") names scene />
        </div>
    }
}

#[component]
fn Places(names: Names, own: Seat, outcome: Outcome) -> impl IntoView {
    let titles = [tr!("Player"), tr!("Cells"), tr!("Resources"), tr!("Captures"), tr!("Troops")];
    let row = |holdings: &Holdings| {
        let kind = if holdings.seat == own { tr!("you") } else { tr!("bot") };
        view! {
            <tr>
                <th scope="row"><div class="who">{names.player(holdings.seat)}<span class="tag">{kind}</span></div></th>
                {holdings.merit().map(|number| view! { <td>{number.to_string()}</td> })}
            </tr>
        }
    };
    view! {
        <table class="places">
            <thead><tr>{titles.map(|title| view! { <th scope="col">{title}</th> })}</tr></thead>
            <tbody>{outcome.standings.iter().map(row).collect_view()}</tbody>
        </table>
    }
}
