//! Who really played each of the 72 inputs.

use gyoji_landwars::{Absence, Input, Seat, TURNS};
use gyoji_web_hexes::absence;
use gyoji_web_kit::{Panel, tr};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

use super::{cursor::Cursor, gate::Gate, seat_grid::SeatGrid, testimony::SeatTestimony};
use crate::timeline::Moment;

const ALL_TURNS: std::ops::RangeInclusive<usize> = 1..=TURNS as usize;

fn letter(why: Absence) -> &'static str {
    match why {
        Absence::Missing => "M",
        Absence::Unavailable => "U",
        Absence::Invalid => "I",
    }
}

#[component]
pub fn Provenance(cursor: Cursor) -> impl IntoView {
    // The seat whose prompts and replies are shown.
    let witness = RwSignal::new(None::<Seat>);
    let guide = tr!(
        "When a player gives no legal sheet, a fixed fallback plays in its place. Choose a cell to read the prompt and the reply behind it."
    );
    let title = move |turn: usize| {
        let class = move || String::from(if cursor.turn() == turn { "current" } else { "" });
        view! { <span class=class>{turn.to_string()}</span> }.into_any()
    };
    let columns = Vec::from_iter([tr!("Turn").into_any()].into_iter().chain(ALL_TURNS.map(title)));
    let row = move |seat| {
        ALL_TURNS
            .map(|turn| view! { <Played cursor witness seat turn /> })
            .collect_view()
            .into_any()
    };
    let testimony = move || {
        let (seat, turn) = (witness.get()?, Some(cursor.turn()).filter(|&turn| turn > 0)?);
        Some(
            view! { <SeatTestimony story=untrack(|| cursor.story()) names=cursor.names() seat turn /> },
        )
    };
    view! {
        <Panel title=tr!("Who really played") guide>
            <div class="provenance">
                <div on:keydown=move |key| _ = step(&key, tab_stop(cursor, witness))>
                    <SeatGrid class="inputs" names=cursor.names() columns row />
                    <Key />
                </div>
                {testimony}
                <Gate cursor />
            </div>
        </Panel>
    }
}

/// The grid's one stop for the Tab key.
fn tab_stop(cursor: Cursor, witness: RwSignal<Option<Seat>>) -> (Seat, usize) {
    (witness.get().unwrap_or(Seat::ALL[0]), cursor.turn().max(1))
}

/// Chooses the next cell in the direction of an arrow key, if there is one.
fn step(key: &KeyboardEvent, (seat, turn): (Seat, usize)) -> Option<()> {
    let (row, column) = (seat.index() + 1, turn + 1);
    let (row, column) = match key.key().as_str() {
        _ if key.ctrl_key() || key.alt_key() || key.meta_key() => return None,
        "ArrowUp" => (row - 1, column),
        "ArrowDown" => (row + 1, column),
        "ArrowLeft" => (row, column - 1),
        "ArrowRight" => (row, column + 1),
        _ => return None,
    };
    key.prevent_default();
    key.stop_propagation();
    let grid: Element = key.current_target()?.unchecked_into();
    let selector = format!("tr:nth-child({row}) td:nth-child({column}) button");
    let button: HtmlElement = grid.query_selector(&selector).ok()??.unchecked_into();
    button.click();
    button.focus().ok()
}

#[component]
fn Played(
    cursor: Cursor,
    witness: RwSignal<Option<Seat>>,
    seat: Seat,
    turn: usize,
) -> impl IntoView {
    let moment = Moment::new(turn, None);
    let choose = move |_| {
        witness.set(Some(seat));
        cursor.visit(moment);
    };
    let button = move || {
        let (class, face, about) = match moment.chapter(&cursor.story())?.inputs[seat] {
            Input::Player(_) => (format!("authored s{seat}"), "", tr!("the player's own sheet")),
            Input::Fallback(why) => {
                ("fallback".into(), letter(why), tr!("the fallback, {0}", absence(why)))
            }
        };
        let purpose = tr!("Seat {0}, turn {1}: {2}", seat, turn, about);
        Some(view! {
            <button
                type="button"
                class=class
                title=purpose.clone()
                aria-label=purpose
                aria-pressed=move || (witness.get() == Some(seat) && cursor.turn() == turn).to_string()
                tabindex=move || String::from(if tab_stop(cursor, witness) == (seat, turn) { "0" } else { "-1" })
                on:click=choose
            >
                {face}
            </button>
        })
    };
    view! { <td>{button}</td> }
}

#[component]
fn Key() -> impl IntoView {
    let fallback = |why, meaning: String| view! { <li><span class="fallback">{letter(why)}</span>{meaning}</li> };
    view! {
        <ul class="legend">
            <li><span class="authored" />{tr!("The player's own sheet")}</li>
            {fallback(Absence::Missing, tr!("Missing"))}
            {fallback(Absence::Unavailable, tr!("Unavailable"))}
            {fallback(Absence::Invalid, tr!("Invalid"))}
        </ul>
    }
}
