//! How the playouts of the real sheet and of the changed one ended, side by side.

use gyoji_landwars::Seat;
use gyoji_luck::{Comparison, Share, Spread};
use gyoji_web_kit::{phrase, tr};
use leptos::prelude::*;

use super::{
    case::Case,
    drawing::{Drawing, Pin},
    job::PLAYOUTS,
    table::{Row, Table, seat_titles, titles},
};
use crate::{
    numbers::{chance, decimal, signed_decimal, thousands},
    plot::{block, line},
};

/// The cells and the heights that both histograms span.
#[derive(Clone, Copy)]
struct Scale {
    fewest: u32,
    most: u32,
    tallest: f64,
}

impl Scale {
    fn of(Comparison { real, changed, .. }: &Comparison) -> Self {
        let fewest = real.cells_at_percentile(0).min(changed.cells_at_percentile(0));
        let most = real.cells_at_percentile(100).max(changed.cells_at_percentile(100));
        let (fewest, most) = (fewest / 5 * 5, most / 5 * 5 + 5);
        let heights =
            (fewest..=most).flat_map(|cells| [real, changed].map(|side| side.ending_with(cells)));
        Self { fewest, most, tallest: heights.map(Share::value).fold(0.01, f64::max) }
    }
}

#[component]
pub fn Outcomes(case: Case, seat: Seat, comparison: Comparison, is_changed: bool) -> impl IntoView {
    let (scale, finding) = (Scale::of(&comparison), is_changed.then(|| difference(&comparison)));
    let yours = match is_changed {
        true => view! { <Side case seat spread=comparison.changed scale /> }.into_any(),
        false => {
            view! { <p class="note">{tr!("Change an order above to compare.")}</p> }.into_any()
        }
    };
    let source = tr!(
        "{0} playouts of each sheet, with the same random numbers. None of them is the real game.",
        thousands(PLAYOUTS)
    );
    view! {
        <p class="standfirst">{finding}</p>
        <div class="sides outcomes">
            <div class="real">
                <h4>{tr!("The real sheet, played out again")}</h4>
                <Side case seat spread=comparison.real scale />
            </div>
            <div class="imagined"><h4>{tr!("Your sheet, never played")}</h4>{yours}</div>
        </div>
        <p class="note">{source}</p>
    }
}

/// What the change does, in a sentence or two.
pub fn difference(comparison: &Comparison) -> String {
    if comparison.real == comparison.changed {
        return tr!("The playouts end just as they do with the real sheet.");
    }
    let (chance, cells) = (comparison.chance_gained(), comparison.cells_gained());
    // A margin that rounds to 0.0 would pass for certainty.
    let sizes = tr!(
        "The change is worth {0} ± {1} points of the chance to finish first, and {2} ± {3} cells at the end. ",
        signed_decimal(100.0 * chance.mean),
        decimal((100.0 * chance.margin).max(0.1)),
        signed_decimal(cells.mean),
        decimal(cells.margin.max(0.1))
    );
    match chance.is_clear() {
        true => sizes,
        false => sizes + &tr!("The difference in the chance is within the sampling error."),
    }
}

#[component]
fn Side(case: Case, seat: Seat, spread: Spread, scale: Scale) -> impl IntoView {
    let first = view! { <span class="rarity">{chance(spread.chance(seat))}</span> };
    let [low, high] = [5, 95].map(|percent| spread.cells_at_percentile(percent));
    let range = tr!("Cells at the end: {0} to {1} in at least 90% of playouts", low, high);
    let places =
        titles([tr!("Place")].into_iter().chain((1..=Seat::COUNT).map(|place| place.to_string())));
    let (by_place, by_seat) =
        (spread.places().map(chance), Seat::ALL.map(|seat| chance(spread.chance(seat))));
    view! {
        <p class="first">{phrase!("{a} finishes first in {b} of playouts", [case.player(seat), first])}</p>
        <Histogram about=range.clone() seat spread scale />
        <p class="axis-name">{range}</p>
        <Table class="even" head=places><Row title=tr!("Chance") figures=by_place /></Table>
        <Table class="even" head=seat_titles(tr!("Seat"))><Row title=tr!("First") figures=by_seat /></Table>
    }
}

#[component]
fn Histogram(about: String, seat: Seat, spread: Spread, scale: Scale) -> impl IntoView {
    let Scale { fewest, most, tallest } = scale;
    let width = 1.0 / f64::from(most - fewest + 1);
    let across = |cells: u32| (f64::from(cells - fewest) + 0.5) * width;
    let bar = |cells: u32| {
        let height = spread.ending_with(cells).value() / tallest;
        block((across(cells) - 0.42 * width, across(cells) + 0.42 * width), (0.0, height))
    };
    let bars = String::from_iter(
        (fewest..=most).filter(|&cells| spread.ending_with(cells).count > 0).map(bar),
    );
    let step = 5 * (most - fewest).div_ceil(50) as usize;
    let tick = |cells: u32| view! { <Pin class="below" at=(across(cells), 0.0)>{cells}</Pin> };
    let labels = (fewest..=most).step_by(step).map(tick).collect_view();
    view! {
        <Drawing about labels>
            <path class=format!("bars s{seat}") d=bars />
            <path class="base" d=line([(0.0, 0.0), (1.0, 0.0)]) />
        </Drawing>
    }
}
