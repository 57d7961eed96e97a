//! Who really played each of the 72 inputs, and whether that is enough for the game to count.

use gyoji_core::Standing;
use gyoji_landwars::{Absence, Input, Seat, Story, TURNS};
use gyoji_web_kit::{replay::verdict::mark, tr, words::render};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use crate::{
    cursor::Cursor,
    parts::{
        Button, absence, cell, div, head_cell, item, label, list, panel, paragraph, player, row,
        span, table, text,
    },
    testimony::testimony,
};

fn letter(why: Absence) -> &'static str {
    match why {
        Absence::Missing => "M",
        Absence::Unavailable => "U",
        Absence::Invalid => "I",
    }
}

pub fn provenance(cursor: Cursor, story: &Story) -> AnyView {
    let guide = tr!(
        "When a player gives no legal sheet, a fixed fallback plays in its place. Choose a cell to read the prompt and the reply behind it."
    );
    let chosen = cursor.opened().witness.filter(|_| cursor.turn() > 0);
    let behind = chosen.map(|seat| testimony(story, seat, cursor.turn()));
    let parts = vec![
        div("", vec![grid(cursor, story), key()]),
        div("testimony", behind.unwrap_or_default()),
        gate(story),
    ];
    panel("panel", tr!("Who really played"), guide, vec![div("provenance", parts)])
}

/// The grid's one stop for the Tab key.
fn tab_stop(cursor: Cursor) -> (Seat, usize) {
    (cursor.opened().witness.unwrap_or(Seat::ALL[0]), cursor.turn().max(1))
}

/// Chooses the next cell in the direction of an arrow key, if there is one.
pub fn step(cursor: Cursor, grid: &Element, arrow: &str) {
    let (seat, turn) = tab_stop(cursor);
    let (row, column) = (seat.index() + 1, turn + 1);
    let (row, column) = match arrow {
        "ArrowUp" => (row - 1, column),
        "ArrowDown" => (row + 1, column),
        "ArrowLeft" => (row, column - 1),
        _ => (row, column + 1),
    };
    let selector = format!("tr:nth-child({row}) td:nth-child({column}) button");
    if let Ok(Some(button)) = grid.query_selector(&selector) {
        let button: HtmlElement = button.unchecked_into();
        button.focus().ok();
        button.click();
    }
}

fn grid(cursor: Cursor, story: &Story) -> AnyView {
    let (current, turns) = (cursor.turn(), 1..=TURNS as usize);
    let entry = |seat: Seat, turn: usize| {
        let Some(chapter) = story.chapters.get(turn - 1) else { return cell("blank", Vec::new()) };
        let (class, face, about) = match &chapter.inputs[seat] {
            Input::Player(_) => (format!("authored s{seat}"), "", tr!("the player's own sheet")),
            Input::Fallback(why) => {
                ("fallback".into(), letter(*why), tr!("the fallback, {0}", absence(*why)))
            }
        };
        let button = Button {
            in_tab_order: (seat, turn) == tab_stop(cursor),
            pressed: Some(turn == current && cursor.opened().witness == Some(seat)),
            ..Button::new(class, tr!("Seat {0}, turn {1}: {2}", seat, turn, about))
        };
        let choose = move || {
            cursor.open(&|opened| opened.witness = Some(seat));
            if cursor.excerpt().is_some_and(|(first, last)| !(first..=last).contains(&turn)) {
                cursor.show_all_turns();
            }
            cursor.go_to_turn(turn);
        };
        cell("", vec![button.draw(text(face), choose)])
    };
    let titles = turns
        .clone()
        .map(|turn| label(if turn == current { "current" } else { "" }, turn.to_string()));
    let head =
        [text(tr!("Turn"))].into_iter().chain(titles).map(|title| head_cell("col", vec![title]));
    let rows = Seat::ALL.map(|seat| {
        row([head_cell("row", vec![player(story, seat)])]
            .into_iter()
            .chain(turns.clone().map(|turn| entry(seat, turn)))
            .collect())
    });
    table("grid inputs", head.collect(), rows.into())
}

fn key() -> AnyView {
    let mut keys = vec![item("", vec![label("authored", ""), text(tr!("The player's own sheet"))])];
    for (why, meaning) in [
        (Absence::Missing, tr!("Missing")),
        (Absence::Unavailable, tr!("Unavailable")),
        (Absence::Invalid, tr!("Invalid")),
    ] {
        keys.push(item("", vec![label("fallback", letter(why)), text(meaning)]));
    }
    list("legend", keys)
}

fn gate(story: &Story) -> AnyView {
    let is_over = story.latest.turns_played() == TURNS;
    let conditions = story.latest.coverage().conditions().map(|condition| {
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
        let words = vec![text(needed), label("standing", found)];
        item("", vec![mark(standing), span("", words)])
    });
    let title = match &story.outcome {
        Some(outcome) if outcome.qualified => tr!("The game qualifies"),
        Some(_) => tr!("The game does not qualify"),
        None => tr!("To qualify, a game needs"),
    };
    div("gate", vec![paragraph("statement", vec![text(title)]), list("", conditions.into())])
}
