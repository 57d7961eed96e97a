//! The result, and the log.

use gyoji_core::Game;
use gyoji_landwars::{Holdings, Outcome, Seat};
use gyoji_web_hexes::{Board, Names, Scene};
use gyoji_web_kit::{phrase, tr};
use leptos::prelude::*;

use super::{browser, erase::Erase, table::Table, title::Title};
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
    let places = view! { <Places names=names.clone() own outcome /> };
    view! {
        <Title table words=headline />
        <p class="lede">{lede}</p>
        <div class="halves">
            <div class="result">{places}<Log table played /></div>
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

#[component]
fn Log(table: Table, played: Played) -> impl IntoView {
    let name = format!("landwars-{:.8}.jsonl", played.recorder.digest());
    let src = browser::address_of(played.recorder.log()).unwrap_or_default();
    let watch = {
        let (name, src) = (name.clone(), src.clone());
        move |_| drop(browser::announce(&name, &src))
    };
    let limits = tr!(
        "Anyone can check that this log follows the rules. But your own browser was the referee and held the seed, so the log is unsigned, and does not prove that you played fair."
    );
    view! {
        <div class="actions">
            <button type="button" class="action main" on:click=watch>{tr!("Watch the game")}</button>
            <a class="action" href=src download=name>{tr!("Download the log")}</a>
        </div>
        <p class="note">{limits}</p>
        <Erase
            table
            title=tr!("Play again")
            warning=tr!("This browser keeps one game. Download the log first if you want to keep it.")
            verb=tr!("Erase it and play again")
        />
    }
}
