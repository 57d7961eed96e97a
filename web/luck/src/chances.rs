//! Each seat's chance, turn by turn: the graph, its turning points, and its numbers.

use gyoji_landwars::{Seat, TURNS};
use gyoji_luck::{Course, Share, Swing};
use gyoji_web_kit::{
    parts::{
        cell, chip, div, head_cell, item, label, list, note, panel, paragraph, row, table, text,
    },
    phrase, tr,
};
use leptos::prelude::*;

use crate::{
    Case,
    figures::{chance, decimal, margin, points, signed, thousands},
    graph::{graph, letter},
    pieces::{announcement, button, column, datum, folded, subheading},
    worker_pool::{Job, PLAYOUTS},
};

/// How a seat came from its first chance to its latest, in whole points that add up.
pub struct Account {
    pub start: i32,
    pub sheets: i32,
    pub dice: i32,
    pub margin: i32,
}

impl Account {
    pub fn new(course: &Course, seat: Seat) -> Self {
        let [start, end] =
            [0, course.turns()].map(|turn| points(course.chance(turn, seat).value()));
        let dice = points(course.owed_to_dice(seat).mean);
        let widest = margin(course.owed_to_dice(seat)).max(margin(course.owed_to_sheets(seat)));
        Self { start, sheets: end - start - dice, dice, margin: widest }
    }
}

pub fn chances(case: Case, course: Job<Course>) -> AnyView {
    let title = match case.winner() {
        Some(_) => tr!("Chance to win"),
        None => tr!("Chance to finish first"),
    };
    let guide = tr!(
        "How often each seat finished first in {0} playouts from the end of each turn, with one simple script playing all six. The sampling error is at most ±{1} points, and is shaded for the chosen seat.",
        thousands(PLAYOUTS),
        decimal(100.0 * Share::widest_margin(PLAYOUTS))
    );
    let findings = move || {
        course.tally.get().map(|course| {
            let sides = div("sides", vec![turning_points(case, &course), accounts(case, &course)]);
            let numbers = folded(tr!("The graph's numbers"), numbers(&course));
            vec![graph(case, course), sides, numbers].into_any()
        })
    };
    let news = move || course.tally.read().iter().map(|_| tr!("The graph is ready.")).collect();
    let body = vec![course.progress(), announcement(Box::new(news)), findings.into_any()];
    panel("panel chances", title, guide, body)
}

/// The end of the game is a fact, and no estimate.
pub fn chance_after(turn: u32, share: Share) -> String {
    if turn == TURNS { format!("{}%", points(share.value())) } else { chance(share) }
}

fn turning_points(case: Case, course: &Course) -> AnyView {
    let point = |(index, swing): (usize, Swing)| {
        let Swing { turn, seat, before, ordered, after } = swing;
        let [start, middle, end] = [before, ordered, after].map(|share| points(share.value()));
        let rise = phrase!(
            "{a} rose from {0} to {1}.",
            [case.player(seat)],
            chance(before),
            chance_after(turn, after)
        );
        let causes = tr!(
            "The turn's sheets were worth {0} points, and its dice {1}.",
            signed(middle - start),
            signed(end - middle)
        );
        let go = Box::new(move || case.visit(turn, None));
        let link = button("link", vec![text(tr!("Turn {0}", turn))], go);
        let words = div("", vec![paragraph("", vec![link, rise.into_any()]), note(causes)]);
        item("", vec![label("letter", letter(index)), words])
    };
    let points: Vec<_> = course.turning_points().into_iter().enumerate().map(point).collect();
    let found = match points.is_empty() {
        true => note(tr!("No turn raised a seat's chance by 10 points or more.")),
        false => list("turning-points", points),
    };
    div("", vec![subheading(tr!("Turning points")), found])
}

fn accounts(case: Case, course: &Course) -> AnyView {
    let last = course.turns();
    let account = |seat: Seat| {
        let Account { sheets, dice, margin, .. } = Account::new(course, seat);
        row(vec![
            head_cell("row", vec![case.player(seat)]),
            datum(chance(course.chance(0, seat))),
            datum(signed(sheets)),
            cell("strong", vec![text(signed(dice))]),
            cell("soft", vec![text(format!("±{margin}"))]),
            datum(chance_after(last, course.chance(last, seat))),
        ])
    };
    let end = if last == TURNS { tr!("End") } else { tr!("Now") };
    let head = [tr!("Player"), tr!("Start"), tr!("Sheets"), tr!("Dice"), tr!("Error"), end];
    let rows = table("figures accounts", head.map(column).into(), Seat::ALL.map(account).into());
    let guide = tr!("In points, summed over the turns. Other seats' sheets and dice count too.");
    div("", vec![subheading(tr!("What moved each seat's chance")), rows, note(guide)])
}

/// The head of a table with a column for each seat.
pub fn by_seat(corner: String) -> Vec<AnyView> {
    let seats = Seat::ALL.map(|seat| head_cell("col", vec![chip(seat)]));
    [column(corner)].into_iter().chain(seats).collect()
}

fn numbers(course: &Course) -> AnyView {
    let turn = |turn: u32| {
        let name = if turn == 0 { tr!("Start") } else { turn.to_string() };
        let chances = Seat::ALL.map(|seat| datum(chance_after(turn, course.chance(turn, seat))));
        row([head_cell("row", vec![text(name)])].into_iter().chain(chances).collect())
    };
    table("figures by-turn", by_seat(tr!("After turn")), (0..=course.turns()).map(turn).collect())
}
