//! One channel, from the player of each row toward the player of each column.

use gyoji_evidence::Score;
use gyoji_landwars::Seat;
use gyoji_web_kit::{Chip, tr};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::{
    case::Case,
    scores::{Strand, plain},
};
use crate::grid::{self, Place};

const SIDE: usize = Seat::COUNT;
/// In a season, these stand for the players of the rows.
pub const LETTERS: [&str; SIDE] = ["A", "B", "C", "D", "E", "F"];
/// A score's colour deepens by a step with each so many points.
const SHADE_STEP: u32 = 25;

/// What the three matrices share.
#[derive(Clone, Copy)]
pub struct Selection {
    /// The player in each row and column.
    pub shown: RwSignal<Vec<usize>>,
    /// The players, from and to, whose events are open.
    pub chosen: RwSignal<Option<(usize, usize)>>,
    pub open: Callback<(usize, usize)>,
}

#[component]
pub fn Matrix(case: Case, strand: Strand, selection: Selection) -> impl IntoView {
    // Only this square is a stop for the Tab key. The arrow keys reach the others.
    let cursor = RwSignal::new((0, 1));
    let head = move |scope: &'static str, row: usize| {
        let name = move || case.name(selection.shown.read()[row]);
        view! { <th scope=scope><Symbol case row /><span class="spoken">{name}</span></th> }
    };
    let cell = move |place: Place| match place.0 == place.1 {
        true => view! { <td class="self" /> }.into_any(),
        false => view! { <td><Square case strand selection place cursor /></td> }.into_any(),
    };
    let line = move |row| view! { <tr>{head("row", row)}{(0..SIDE).map(|to| cell((row, to))).collect_view()}</tr> };
    let meaning = match strand {
        Strand::Declared => tr!("The mean attitude that it declared, from −100 to +100."),
        Strand::Tone => tr!("The words of its messages, from −100 (hostile) to +100 (friendly)."),
        Strand::Did => {
            tr!("The share of turns with a shared border on which it ordered an attack.")
        }
    };
    view! {
        <div class=format!("channel {}", strand.class())>
            <h4>{strand.title()}</h4>
            <p class="note">{meaning}</p>
            <table class="matrix" on:keydown=move |event| _ = follow_arrow(&event, cursor.get_untracked())>
                <thead><tr><td />{(0..SIDE).map(|column| head("col", column)).collect_view()}</tr></thead>
                <tbody>{(0..SIDE).map(line).collect_view()}</tbody>
            </table>
        </div>
    }
}

/// What stands for the player of a row: its seat, or in a season a letter.
#[component]
pub fn Symbol(case: Case, row: usize) -> impl IntoView {
    match case.is_season() {
        true => view! { <span class="chip">{LETTERS[row]}</span> }.into_any(),
        false => view! { <Chip seat=row /> }.into_any(),
    }
}

#[component]
fn Square(
    case: Case,
    strand: Strand,
    selection: Selection,
    place: Place,
    cursor: RwSignal<Place>,
) -> impl IntoView {
    let pair = Memo::new(move |_| selection.shown.with(|shown| (shown[place.0], shown[place.1])));
    // Without a score, it has the words that stand in its place.
    let score = Memo::new(move |_| {
        let (outline, (from, to)) = (case.outline(), pair.get());
        let pair = outline.pair(from, to).ok_or_else(|| Strand::Declared.lack())?;
        strand.score(pair).ok_or_else(|| strand.lack())
    });
    let purpose = move || {
        let words = score
            .get()
            .map_or_else(|lack| lack, |it| tr!("{0} ({1})", strand.mean(it), strand.support(it)));
        let (from, to) = pair.get();
        tr!("{0} toward {1}. {2}: {3}", case.name(from), case.name(to), strand.title(), words)
    };
    let shade = move |it: Score| {
        format!("{} depth{}", strand.hue(it), it.mean.unsigned_abs().div_ceil(SHADE_STEP))
    };
    let face = move || match score.get() {
        Ok(score @ Score { interval: [low, high], n, .. }) => view! {
            <span class="mean">{strand.mean(score)}</span>
            <span class="interval">{format!("{}, {}", plain(low), plain(high))}</span>
            <span class="sample">{format!("n={n}")}</span>
        }
        .into_any(),
        Err(lack) => view! { <span class="lack">{lack}</span> }.into_any(),
    };
    view! {
        <button
            type="button"
            class=move || score.get().map(shade).unwrap_or_default()
            title=purpose
            aria-label=purpose
            aria-pressed=move || (selection.chosen.get() == Some(pair.get())).to_string()
            data-place=format!("{}{}", place.0, place.1)
            tabindex=move || if cursor.get() == place { "0" } else { "-1" }
            on:focus=move |_| cursor.set(place)
            on:click=move |_| selection.open.run(pair.get_untracked())
        >
            {face}
        </button>
    }
}

fn follow_arrow(event: &KeyboardEvent, from: Place) -> Option<()> {
    let (row, column) =
        grid::step(from, &event.key(), SIDE).filter(|_| !event.alt_key() && !event.meta_key())?;
    event.prevent_default();
    let matrix = event_target::<HtmlElement>(event).closest("table").ok()??;
    let square = matrix.query_selector(&format!("[data-place='{row}{column}']")).ok()??;
    square.unchecked_into::<HtmlElement>().focus().ok()
}
