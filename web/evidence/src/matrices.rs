//! The three channels, side by side, from each of six players toward each other one.

use gyoji_evidence::Score;
use gyoji_landwars::Seat;
use gyoji_web_kit::{
    parts::{cell, chip, div, head_cell, item, label, list, note, panel, row, table, text},
    tr,
    words::render,
};
use leptos::{html::Div, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{FocusOptions, HtmlElement, KeyboardEvent};

use crate::{
    case::Case,
    meeting,
    pieces::{picker, subheading},
    scores::{Strand, plain},
};

const SIDE: usize = Seat::COUNT;
const LETTERS: [&str; SIDE] = ["A", "B", "C", "D", "E", "F"];
/// A score's colour deepens by a step with each so many points.
const SHADE_STEP: u32 = 25;

#[derive(Clone, Copy)]
struct Matrices {
    case: Case,
    /// The player in each row and column.
    shown: RwSignal<Vec<usize>>,
    /// The players, from and to, whose events are open.
    chosen: RwSignal<Option<(usize, usize)>>,
    events: NodeRef<Div>,
}

pub fn matrices(case: Case) -> AnyView {
    let shown = RwSignal::new(case.outline().regulars.clone());
    let all = Matrices { case, shown, chosen: RwSignal::new(None), events: NodeRef::new() };
    let events = move || all.chosen.get().map(|(from, to)| meeting::meeting(case, from, to));
    let body = vec![
        list("cast", (0..SIDE).map(|place| item("", all.member(place))).collect()),
        div("matrices", Strand::ALL.map(|strand| all.matrix(strand)).into()),
        view! { <div class="meeting" tabindex="-1" node_ref=all.events>{events}</div> }.into_any(),
    ];
    let guide = tr!(
        "Each row is one player, toward the player in each column. Under a score are the ends of its 95% \
         interval, and its sample size, n. Choose a score to see the events behind it."
    );
    panel("panel channels", tr!("Three channels, kept apart"), guide, body)
}

impl Matrices {
    /// Says who has a row, or lets the reader choose if there are more players than rows.
    fn member(self, place: usize) -> Vec<AnyView> {
        let Self { case, shown, .. } = self;
        let players = case.outline().players.len();
        if players > SIDE {
            let names = (0..players).map(|player| (player, case.name(player))).collect();
            let seat = move |player| {
                let mut shown = shown.write();
                match shown.iter().position(|&other| other == player) {
                    Some(other) => shown.swap(place, other),
                    None => shown[place] = player,
                }
            };
            let current = Signal::derive(move || shown.read()[place]);
            return vec![picker(LETTERS[place].into(), names, current, Box::new(seat))];
        }
        let kind = label("tag", render(&case.outline().players[place].kind.word()));
        vec![case.is_season().then(|| self.mark(place)).into_any(), case.player(place), kind]
    }

    fn mark(self, place: usize) -> AnyView {
        if self.case.is_season() { label("chip", LETTERS[place]) } else { chip(Seat::ALL[place]) }
    }

    fn matrix(self, strand: Strand) -> AnyView {
        // Only this square is a stop for the Tab key. The arrow keys reach the others.
        let cursor = RwSignal::new((0, 1));
        let grid = move || {
            let shown = self.shown.get();
            let head = |scope, place: usize| {
                head_cell(
                    scope,
                    vec![self.mark(place), label("spoken", self.case.name(shown[place]))],
                )
            };
            let square = |place: (usize, usize)| match place.0 == place.1 {
                true => cell("self", Vec::new()),
                false => {
                    let pair = (shown[place.0], shown[place.1]);
                    cell("", vec![self.square(strand, pair, place, cursor)])
                }
            };
            let line = |from| {
                let squares = (0..SIDE).map(|to| square((from, to)));
                row([head("row", from)].into_iter().chain(squares).collect())
            };
            let columns = (0..SIDE).map(|place| head("col", place));
            let columns = [cell("", Vec::new())].into_iter().chain(columns).collect();
            table("matrix", columns, (0..SIDE).map(line).collect())
        };
        let meaning = match strand {
            Strand::Declared => tr!("The mean attitude that it declared, from −100 to +100."),
            Strand::Tone => {
                tr!("The words of its messages, from −100 (hostile) to +100 (friendly).")
            }
            Strand::Did => {
                tr!("The share of turns with a shared border on which it ordered an attack.")
            }
        };
        view! {
            <div class=strand.class() on:keydown=move |event| step(&event, cursor.get_untracked()).unwrap_or_default()>
                {subheading(vec![text(strand.title())])}
                {note(meaning)}
                {grid}
            </div>
        }
        .into_any()
    }

    fn square(
        self,
        strand: Strand,
        (from, to): (usize, usize),
        place: (usize, usize),
        cursor: RwSignal<(usize, usize)>,
    ) -> AnyView {
        let outline = self.case.outline();
        let found = outline.pair(from, to).map(|pair| strand.score(pair));
        let (face, words) = match found {
            Some(Some(score @ Score { interval: [low, high], n, .. })) => (
                vec![
                    label("mean", strand.mean(score)),
                    label("interval", format!("{}, {}", plain(low), plain(high))),
                    label("sample", format!("n={n}")),
                ],
                tr!("{0} ({1})", strand.mean(score), strand.support(score)),
            ),
            _ => {
                let lack = found.map_or(Strand::Declared, |_| strand).lack();
                (vec![label("lack", &lack)], lack)
            }
        };
        let (writer, addressee) = (self.case.name(from), self.case.name(to));
        let purpose = tr!("{0} toward {1}. {2}: {3}", writer, addressee, strand.title(), words);
        view! {
            <button
                type="button"
                class=found.flatten().map(|score| shade(strand, score)).unwrap_or_default()
                title=purpose.clone()
                aria-label=purpose
                aria-pressed=move || (self.chosen.get() == Some((from, to))).to_string()
                data-place=format!("{}{}", place.0, place.1)
                tabindex=move || if cursor.get() == place { "0" } else { "-1" }
                on:focus=move |_| cursor.set(place)
                on:click=move |_| self.open(from, to)
            >
                {face}
            </button>
        }
        .into_any()
    }

    fn open(self, from: usize, to: usize) {
        self.chosen.set(Some((from, to)));
        let Some(events) = self.events.get_untracked() else { return };
        request_animation_frame(move || {
            let options = FocusOptions::new();
            options.set_prevent_scroll(true);
            events.focus_with_options(&options).ok();
            events.scroll_into_view();
        });
    }
}

fn shade(strand: Strand, Score { mean, .. }: Score) -> String {
    let hue = match strand {
        Strand::Did => "active",
        _ if mean > 0 => "friendly",
        _ => "hostile",
    };
    format!("{hue} depth{}", mean.unsigned_abs().div_ceil(SHADE_STEP))
}

/// Moves the focus by an arrow key, over the diagonal.
fn step(event: &KeyboardEvent, (from, to): (usize, usize)) -> Option<()> {
    let (down, across) = match event.key().as_str() {
        _ if event.alt_key() || event.meta_key() => return None,
        "ArrowUp" => (-1, 0),
        "ArrowDown" => (1, 0),
        "ArrowLeft" => (0, -1),
        "ArrowRight" => (0, 1),
        _ => return None,
    };
    event.prevent_default();
    let matrix = event_target::<HtmlElement>(event).closest("table").ok()??;
    let square = |steps: isize| {
        let (from, to) = (from as isize + steps * down, to as isize + steps * across);
        matrix.query_selector(&format!("[data-place='{from}{to}']")).ok()?
    };
    square(1).or_else(|| square(2))?.unchecked_into::<HtmlElement>().focus().ok()
}
