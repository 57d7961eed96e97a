//! The graph of chances. Each line carries its seat's number, and one seat is picked out.

use gyoji_landwars::{Seat, TURNS};
use gyoji_luck::Course;
use gyoji_web_kit::{Chip, tr};
use leptos::prelude::*;

use super::{
    case::Case,
    drawing::{Drawing, Pin},
};
use crate::{
    numbers::chance_after,
    plot::{Place, block, label_turns, line},
};

const GRID_PERCENTS: [u32; 5] = [0, 25, 50, 75, 100];

/// The name of a turning point. Digits are seats, and letters are often players.
#[component]
pub fn Numeral(index: usize) -> impl IntoView {
    view! { <span class="numeral">{"I".repeat(index + 1)}</span> }
}

#[component]
pub fn Graph(case: Case, course: Course) -> impl IntoView {
    let latest = |&seat: &Seat| course.chance(course.turns(), seat).count;
    let chosen = RwSignal::new(Seat::ALL.into_iter().max_by_key(latest).unwrap_or(Seat::ALL[0]));
    let choice = |seat: Seat| {
        let pressed = move || (chosen.get() == seat).to_string();
        view! {
            <li>
                <button type="button" class=format!("s{seat}") aria-pressed=pressed on:click=move |_| chosen.set(seat)>
                    {case.player(seat)}
                </button>
            </li>
        }
    };
    view! {
        <div class="course">
            <ul class="choices">{Vec::from(Seat::ALL.map(choice))}</ul>
            {move || view! { <Lines case course=course.clone() chosen=chosen.get() /> }}
            <p class="axis-name">{tr!("After turn")}</p>
        </div>
    }
}

fn across(turn: u32) -> f64 {
    f64::from(turn) / f64::from(TURNS)
}

fn place(course: &Course, turn: u32, seat: Seat) -> Place {
    (across(turn), course.chance(turn, seat).value())
}

#[component]
fn Lines(case: Case, course: Course, chosen: Seat) -> impl IntoView {
    let turns = || 0..=course.turns();
    let shade = |turn| view! { <path class="turning" d=block((across(turn - 1), across(turn)), (0.0, 1.0)) /> };
    let shades = course.turning_points().iter().map(|swing| shade(swing.turn)).collect_view();
    let rule = |percent: &u32| line([0.0, 1.0].map(|x| (x, f64::from(*percent) / 100.0)));
    let (base, grid) = (rule(&0), String::from_iter(GRID_PERCENTS[1..].iter().map(rule)));
    let trace = |seat: Seat| {
        let class = format!("trace s{seat}{}", if seat == chosen { " chosen" } else { "" });
        view! { <path class=class d=line(turns().map(|turn| place(&course, turn, seat))) /> }
    };
    let traces = chosen.others().chain([chosen]).map(trace).collect_view();
    let error = error_band(&course, chosen);

    let told = Vec::from_iter(turns().map(|turn| chance_after(turn, course.chance(turn, chosen))));
    let name = case.names.read_value().label(chosen);
    let about =
        tr!("The chance of {0} (seat {1}), from the start: {2}", name, chosen, told.join(", "));
    let labels = view! { <Labels course chosen /> };
    view! {
        <Drawing about labels>
            {shades}
            <path class="grid" d=grid />
            <path class="base" d=base />
            <path class=format!("error s{chosen}") d=error />
            {traces}
        </Drawing>
    }
}

fn error_band(course: &Course, seat: Seat) -> String {
    let bounds = |turn| match (course.chance(turn, seat), turn) {
        (known, TURNS) => (known.value(), known.value()),
        (estimated, _) => estimated.interval(),
    };
    let lows = (0..=course.turns()).map(|turn| (across(turn), bounds(turn).0));
    line(lows.chain((0..=course.turns()).rev().map(|turn| (across(turn), bounds(turn).1))))
}

#[component]
fn Labels(course: Course, chosen: Seat) -> impl IntoView {
    let numerals = course.turning_points().into_iter().enumerate().map(|(index, swing)| {
        let at = (across(swing.turn - 1).midpoint(across(swing.turn)), 1.0);
        view! { <Pin class="above" at><Numeral index /></Pin> }
    });
    let percents = GRID_PERCENTS.map(|percent| {
        view! { <Pin class="beside" at=(0.0, f64::from(percent) / 100.0)>{format!("{percent}%")}</Pin> }
    });
    let turns =
        (0..=TURNS).map(|turn| view! { <Pin class="below" at=(across(turn), 0.0)>{turn}</Pin> });
    let named = label_turns(course.turns(), chosen, |turn, seat| place(&course, turn, seat).1);
    let seats = named.into_iter().map(|(seat, turn)| {
        let at = place(&course, turn, seat);
        view! { <Pin at><Chip seat=seat.index() /></Pin> }
    });
    (numerals.collect_view(), Vec::from(percents), turns.collect_view(), seats.collect_view())
}
