//! The result, and the log.

use gyoji_core::Game;
use gyoji_landwars::{Holdings, Outcome, PerSeat, Seat};
use gyoji_web_kit::{
    board::{self, Scene},
    parts::{self, Button, cell, div, head_cell, label, note, paragraph, player, row, text},
    phrase, tr,
};
use leptos::prelude::*;

use crate::{
    browser,
    erase::erase,
    game::{Played, Saved},
    table::Table,
};

pub fn ending(table: Table, saved: &Saved, played: &Played, outcome: &Outcome) -> AnyView {
    let (names, own) = (played.names(), saved.seat);
    let place = outcome.standings.iter().position(|row| row.seat == own).unwrap_or_default();
    let cells = outcome.standings[place].territories;
    let headline = match outcome.winner {
        Some(winner) if winner == own => tr!("You win, with {0 cell}", cells),
        _ => tr!("You finish No. {0} of {1}, with {2 cell}", place + 1, Seat::COUNT, cells),
    };
    let lede = outcome.winner.zip(outcome.eliminated).map(|(winner, last)| {
        phrase!("{a} wins, and {b} is eliminated.", [player(&names, winner), player(&names, last)])
    });
    let scene = Scene::of_board(&played.recorder.game().state().board);
    let map = board::still(tr!("The whole board at the end"), &names, &scene);
    let side = div("result", vec![standings(&names, own, outcome), log(table, played)]);
    let parts = vec![
        table.headline(vec![text(headline)]),
        paragraph("lede", lede.unwrap_or_default()),
        div("halves", vec![side, map]),
    ];
    div("", parts)
}

fn standings(names: &PerSeat<String>, own: Seat, outcome: &Outcome) -> AnyView {
    let titles = [tr!("Player"), tr!("Cells"), tr!("Resources"), tr!("Captures"), tr!("Troops")];
    let line = |holdings: &Holdings| {
        let kind = if holdings.seat == own { tr!("you") } else { tr!("bot") };
        let who = div("who", vec![player(names, holdings.seat), label("tag", kind)]);
        let numbers = holdings.merit().map(|number| cell("", vec![text(number.to_string())]));
        row([head_cell("row", vec![who])].into_iter().chain(numbers).collect())
    };
    let head = titles.map(|title| head_cell("col", vec![text(title)]));
    parts::table("places", head.into(), outcome.standings.iter().map(line).collect())
}

fn log(table: Table, played: &Played) -> AnyView {
    let digest = played.recorder.digest();
    let name = format!("landwars-{digest:.8}.jsonl");
    let src = browser::address_of(played.recorder.log()).unwrap_or_default();
    let download = view! {
        <a class="action" href=src.clone() download=name.clone()>{tr!("Download the log")}</a>
    };
    let watch = Button::new("action main", tr!("Watch the game"))
        .draw(text(tr!("Watch the game")), move || drop(browser::announce(&name, &src)));
    let warning =
        tr!("This browser keeps one game. Download the log first if you want to keep it.");
    let again = erase(table, "again", [tr!("Play again"), warning, tr!("Erase it and play again")]);
    let limits = tr!(
        "Anyone can check that this log follows the rules. But your own browser was the referee and held the seed, so the log is unsigned, and does not prove that you played fair."
    );
    div("", vec![div("actions", vec![watch, download.into_any()]), note(limits), again])
}
