//! The three kinds of order, and the line that says what to do next.

use gyoji_landwars::limits;
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::desk::{Desk, News};
use crate::choice::Tool;

#[component]
pub fn Tools(desk: Desk) -> impl IntoView {
    let button = move |tool: Tool, name: String| {
        let is_held = move || (desk.tool.get() == tool).to_string();
        view! {
            <button type="button" aria-pressed=is_held on:click=move |_| desk.take_up(tool)>
                <span class="topic">{name}</span>
                <span class="tally">{move || tally(desk, tool)}</span>
            </button>
        }
    };
    view! {
        <div class="kinds" role="group" aria-label=tr!("Kind of order")>
            {button(Tool::Reinforce, tr!("Reinforce"))}
            {button(Tool::Attack, tr!("Attack"))}
            {button(Tool::Fortify, tr!("Fortify"))}
        </div>
    }
}

fn tally(desk: Desk, tool: Tool) -> String {
    let sheet = desk.sheet.read();
    match tool {
        Tool::Reinforce => {
            tr!("{0} of {1} left", desk.budget_left(), desk.position.read_value().sight.budget)
        }
        Tool::Attack => tr!("{0} of {1} ordered", sheet.attacks.len(), limits::ATTACKS),
        Tool::Fortify if sheet.fortify.is_some() => tr!("ordered"),
        Tool::Fortify => tr!("not ordered"),
    }
}

#[component]
pub fn Advice(desk: Desk) -> impl IntoView {
    let news = move || match desk.news.get() {
        News::None => None,
        News::Done(words) => Some(("spoken", words)),
        News::Refused(words) => Some(("refusal", words)),
    };
    let hint = Memo::new(move |_| hint(desk));
    view! {
        <div class="advice">
            <p role="status" aria-atomic="false">
                {move || news().map(|(class, words)| view! { <span class=class>{words}</span> })}
                <span class="hint">{move || hint.get()}</span>
            </p>
            <p class="note key-help">{tr!("On the board, the arrow keys move between cells and Enter chooses one.")}</p>
        </div>
    }
}

fn hint(desk: Desk) -> String {
    if desk.position.read_value().sight.cells.is_empty() {
        return tr!("This seat holds no cell, so it has no orders to give.");
    }
    match (desk.tool.get(), desk.source.get()) {
        (Tool::Reinforce, _) if desk.budget_left() <= 0 => {
            tr!(
                "Every new troop is placed. Take some back in the list of orders to place them elsewhere."
            )
        }
        (Tool::Reinforce, _) => tr!("Choose a cell of this seat to add one troop to it."),
        (Tool::Attack, None) => {
            tr!("Choose a cell to attack, or first the cell to attack it from.")
        }
        (Tool::Attack, Some(from)) => tr!("Choose the cell to attack from cell {0}.", from),
        (Tool::Fortify, None) => tr!("Choose the cell that troops are to leave."),
        (Tool::Fortify, Some(from)) => tr!("Choose where the troops of cell {0} are to go.", from),
    }
}
