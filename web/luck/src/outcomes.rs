//! How the playouts of the real sheet and of the changed one ended, side by side.

use gyoji_landwars::Seat;
use gyoji_luck::{Comparison, Share, Spread};
use gyoji_web_kit::{
    parts::{div, head_cell, label, note, paragraph, path, row, table, text},
    phrase, tr,
};
use leptos::prelude::*;

use crate::{
    Case,
    chances::by_seat,
    figures::{chance, decimal, signed_decimal, thousands},
    pieces::{block, column, datum, drawing, line, pinned, subheading},
    worker_pool::PLAYOUTS,
};

/// The cells and the heights that both histograms span.
#[derive(Clone, Copy)]
struct Scale {
    fewest: u32,
    most: u32,
    tallest: f64,
}

pub fn outcomes(case: Case, seat: Seat, comparison: &Comparison, is_changed: bool) -> AnyView {
    let Comparison { real, changed, .. } = comparison;
    let fewest = real.cells_at_percentile(0).min(changed.cells_at_percentile(0));
    let most = real.cells_at_percentile(100).max(changed.cells_at_percentile(100));
    let (fewest, most) = (fewest / 5 * 5, most / 5 * 5 + 5);
    let heights =
        (fewest..=most).flat_map(|cells| [real, changed].map(|side| side.ending_with(cells)));
    let scale = Scale { fewest, most, tallest: heights.map(Share::value).fold(0.01, f64::max) };

    let title = subheading(tr!("Your sheet, never played"));
    let (yours, finding) = match is_changed {
        true => (side(case, seat, changed, scale), vec![text(difference(comparison))]),
        false => (note(tr!("Change an order above to compare.")), Vec::new()),
    };
    let sides = vec![
        div(
            "real",
            vec![
                subheading(tr!("The real sheet, played out again")),
                side(case, seat, real, scale),
            ],
        ),
        div("imagined", vec![title, yours]),
    ];
    let source = tr!(
        "{0} playouts of each sheet, with the same random numbers. None of them is the real game.",
        thousands(PLAYOUTS)
    );
    vec![paragraph("standfirst", finding), div("sides", sides), note(source)].into_any()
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

fn side(case: Case, seat: Seat, spread: &Spread, scale: Scale) -> AnyView {
    let first = label("rarity", chance(spread.chance(seat)));
    let [low, high] = [5, 95].map(|percent| spread.cells_at_percentile(percent));
    let range = tr!("Cells at the end: {0} to {1} in at least 90% of playouts", low, high);
    let shares = |name: String, shares: [Share; Seat::COUNT]| {
        let shares = shares.map(|share| datum(chance(share)));
        vec![row([head_cell("row", vec![text(name)])].into_iter().chain(shares).collect())]
    };
    let places = [tr!("Place")].into_iter().chain((1..=Seat::COUNT).map(|place| place.to_string()));
    let firsts = Seat::ALL.map(|seat| spread.chance(seat));
    vec![
        paragraph(
            "first",
            phrase!("{a} finishes first in {b} of playouts", [case.player(seat), first]),
        ),
        histogram(range.clone(), seat, spread, scale),
        paragraph("axis-name", vec![text(range)]),
        table("figures even", places.map(column).collect(), shares(tr!("Chance"), spread.places())),
        table("figures even", by_seat(tr!("Seat")), shares(tr!("First"), firsts)),
    ]
    .into_any()
}

fn histogram(about: String, seat: Seat, spread: &Spread, scale: Scale) -> AnyView {
    let Scale { fewest, most, tallest } = scale;
    let width = 1.0 / f64::from(most - fewest + 1);
    let across = |cells: u32| (f64::from(cells - fewest) + 0.5) * width;
    let bar = |cells: u32| {
        let height = spread.ending_with(cells).value() / tallest;
        block((across(cells) - 0.42 * width, across(cells) + 0.42 * width), (0.0, height))
    };
    let seen = (fewest..=most).filter(|&cells| spread.ending_with(cells).count > 0);
    let shapes = vec![
        path(format!("bars s{seat}"), seen.map(bar).collect::<String>()),
        path("base", line([(0.0, 0.0), (1.0, 0.0)])),
    ];
    let tick = |cells: u32| pinned("pin below", (across(cells), 0.0), text(cells.to_string()));
    let step = 5 * (most - fewest).div_ceil(50) as usize;
    drawing(about, shapes, (fewest..=most).step_by(step).map(tick).collect())
}
