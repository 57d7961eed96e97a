//! What moved each seat's chance, and the numbers behind the graph.

use gyoji_landwars::{Seat, TURNS};
use gyoji_luck::Course;
use gyoji_web_kit::{Fold, tr};
use leptos::prelude::*;

use super::{
    case::Case,
    job::Job,
    table::{Row, Table, seat_titles, titles},
};
use crate::numbers::{chance, chance_after, margin, points, signed};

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

#[component]
pub fn Accounts(case: Case, course: Job<Course>) -> impl IntoView {
    move || {
        let course = course.tally.get()?;
        Some(
            view! { <div class="accounts"><Causes case course=course.clone() /><Numbers course /></div> },
        )
    }
}

#[component]
fn Causes(case: Case, course: Course) -> impl IntoView {
    let last = course.turns();
    let row = |seat: Seat| {
        let Account { sheets, dice, margin, .. } = Account::new(&course, seat);
        let (start, end) =
            (chance(course.chance(0, seat)), chance_after(last, course.chance(last, seat)));
        let figures = [start, signed(sheets), signed(dice), format!("±{margin}"), end];
        view! { <Row title=case.player(seat) figures /> }
    };
    let rows = Vec::from(Seat::ALL.map(row));
    let end = if last == TURNS { tr!("End") } else { tr!("Now") };
    let head = titles([tr!("Player"), tr!("Start"), tr!("Sheets"), tr!("Dice"), tr!("Error"), end]);
    view! {
        <h4>{tr!("What moved each seat's chance")}</h4>
        <Table class="causes" head>{rows}</Table>
        <p class="note">{tr!("In points, summed over the turns. Other seats' sheets and dice count too.")}</p>
    }
}

#[component]
fn Numbers(course: Course) -> impl IntoView {
    let row = |turn: u32| {
        let title = if turn == 0 { tr!("Start") } else { turn.to_string() };
        let figures = Seat::ALL.map(|seat| chance_after(turn, course.chance(turn, seat)));
        view! { <Row title figures /> }
    };
    let rows = (0..=course.turns()).map(row).collect_view();
    view! {
        <Fold title=tr!("The graph's numbers")>
            <Table class="by-turn" head=seat_titles(tr!("After turn"))>{rows}</Table>
        </Fold>
    }
}
