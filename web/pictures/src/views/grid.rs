//! A board: a table for a screen reader, and for a person who plays also its buttons.

use gyoji_script::{
    Data,
    picture::{Cell, Color, Grid, GridStyle},
};
use gyoji_web_kit::{Quoted, isolated, tr};
use leptos::prelude::*;

use super::{
    paint,
    piece::{self, Figurine},
};
use crate::picking::{At, Offer, Picking};

/// A cell is never drawn smaller than this. A board that then has no room scrolls.
const CELL_PIXELS_MIN: usize = 20;
/// Nor larger than lets the board be about this tall.
const BOARD_PIXELS: usize = 460;
const CELL_PIXELS_MAX: usize = 72;
/// Cells with longer texts than this are wide, and not square.
const SQUARE_CHARACTERS: usize = 3;

#[derive(Clone, Copy)]
struct Picker {
    picking: RwSignal<Picking>,
    play: Callback<Data>,
}

fn length(text: &str) -> usize {
    text.chars().map(|letter| if letter.len_utf8() > 2 { 2 } else { 1 }).sum()
}

/// The least and the most that a cell is wide, in pixels, and whether it is square.
fn cell_size(grid: &Grid) -> (usize, usize, bool) {
    let texts = || {
        grid.cells.iter().flatten().filter_map(|cell| cell.text.as_ref()).chain(&grid.column_labels)
    };
    let word = texts().flat_map(|text| text.split_whitespace()).map(length).max().unwrap_or(0);
    let least = (6 + 7 * word.min(12)).max(CELL_PIXELS_MIN);
    if texts().any(|text| length(text) > SQUARE_CHARACTERS) {
        return (least.max(48), 140, false);
    }
    let most = if grid.cells.len() > 2 { BOARD_PIXELS / grid.cells.len() } else { 48 };
    (least, most.clamp(least.max(28), CELL_PIXELS_MAX), true)
}

#[component]
pub fn Board(grid: Grid, play: Option<Callback<Data>>) -> impl IntoView {
    let (least, most, is_square) = cell_size(&grid);
    let Grid { cells, style, mut column_labels, row_labels, picks } = grid;
    let columns = cells.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let picking = Picking::new(picks);
    let pickable = picking.cells();
    let picker = play.map(|play| Picker { picking: RwSignal::new(picking), play });
    let label = |role: &'static str, words: Option<&String>| {
        let words: String = words.cloned().unwrap_or_default();
        view! { <div class="label" role=role><Quoted words /></div> }
    };
    let has_gutter = !row_labels.is_empty();
    let row = |(row, mut cells): (usize, Vec<Cell>)| {
        cells.resize(columns, Cell::default());
        let square = |(column, cell): (usize, Cell)| {
            let place = match (column_labels.get(column), row_labels.get(row)) {
                (Some(column), Some(row)) => format!("{column} {row}"),
                (own, _) => tr!(
                    "row {0}, column {1}",
                    row + 1,
                    own.cloned().unwrap_or((column + 1).to_string())
                ),
            };
            let at: At = [row, column];
            view! { <Square cell at place picker=picker.filter(|_| pickable.contains(&at)) /> }
        };
        let squares = cells.into_iter().enumerate().map(square).collect_view();
        view! { <div role="row">{has_gutter.then(|| label("rowheader", row_labels.get(row)))}{squares}</div> }
    };
    let rows = cells.into_iter().enumerate().map(row).collect_view();
    let foot = (!column_labels.is_empty()).then(|| {
        column_labels.resize(columns, String::new());
        let labels =
            column_labels.iter().map(|words| label("columnheader", Some(words))).collect_view();
        view! { <div role="row">{has_gutter.then(|| view! { <div role="cell" /> })}{labels}</div> }
    });
    let class = match style {
        GridStyle::Lines => "squares lined",
        GridStyle::Checkered => "squares checkered",
        GridStyle::Holes => "squares holed",
    };
    let gutter = if has_gutter { "fit-content(7em) " } else { "" };
    let tracks = format!("{gutter}repeat({columns}, minmax({least}px, {most}px))");
    view! {
        <div class=class class:wide=!is_square>
            <div role="table" aria-label=tr!("Board") style:grid-template-columns=tracks>{rows}{foot}</div>
            {picker.map(|picker| view! { <Choices picker /> })}
        </div>
    }
}

/// `place` names it in words.
#[component]
fn Square(cell: Cell, at: At, place: String, picker: Option<Picker>) -> impl IntoView {
    let Cell { text, piece, color, fill, highlight } = cell;
    let text = text.filter(|text| !text.is_empty());
    let unseen = [
        piece.map(|piece| piece::label(piece, color)),
        color.filter(|_| piece.is_none() && text.is_some()).map(paint::name),
        fill.map(|fill| tr!("on {0}", paint::name(fill))),
        highlight.then(|| tr!("marked")),
    ];
    let unseen = Vec::from_iter(unseen.into_iter().flatten());
    let about =
        [isolated(&place)].into_iter().chain(text.as_deref().map(isolated)).chain(unseen.clone());
    let about = Vec::from_iter(about).join(", ");
    // Any colour of text must be legible on any fill, so some get a ground of their own.
    let lettering = match (piece, fill, color) {
        (Some(_), ..) | (None, None, Some(Color::Black | Color::White)) => {
            format!("letters token {}", paint::class(color))
        }
        (None, Some(_), None | Some(Color::Black | Color::White)) => "letters".into(),
        (None, Some(_), _) => format!("letters label-on {}", paint::class(color)),
        (None, None, _) => format!("letters own {}", paint::class(color)),
    };
    let ground =
        fill.map(|fill| format!(" filled {}", paint::class(Some(fill)))).unwrap_or_default();
    let parity = if (at[0] + at[1]) % 2 == 1 { " dark" } else { "" };
    view! {
        <div class=format!("square{parity}{ground}") class:lit=highlight role="cell">
            <span class="hole"><span class="socket" /></span>
            {highlight.then(|| view! { <span class="glow" /> })}
            {piece.map(|piece| view! { <Figurine piece color /> })}
            {text.map(|words| view! { <span class=lettering><Quoted words /></span> })}
            {(!unseen.is_empty()).then(|| view! { <span class="spoken">{unseen.join(", ")}</span> })}
            {picker.map(|picker| view! { <Target at about picker /> })}
        </div>
    }
}

#[component]
fn Target(at: At, about: String, picker: Picker) -> impl IntoView {
    let offer = Memo::new(move |_| picker.picking.read().offer(at));
    let pick = move |_| {
        if let Some(chosen) = picker.picking.try_update(|picking| picking.pick(at)).flatten() {
            picker.play.run(chosen);
        }
    };
    view! {
        <button
            type="button"
            class="target"
            class:next=move || offer.get() == Offer::Next
            aria-label=about
            aria-pressed=move || (offer.get() == Offer::Picked).to_string()
            disabled=move || offer.get() == Offer::None
            on:click=pick
        />
    }
}

#[component]
fn Choices(picker: Picker) -> impl IntoView {
    let button = move |chosen: Data| {
        let words = chosen.to_words();
        view! { <button type="button" on:click=move |_| picker.play.run(chosen.clone())><Quoted words /></button> }
    };
    move || {
        let choices = picker.picking.read().choices();
        (!choices.is_empty()).then(|| {
            view! {
                <div class="tools" role="group" aria-label=tr!("Which move?")>
                    <span role="status">{tr!("Which move?")}</span>
                    {choices.into_iter().map(button).collect_view()}
                </div>
            }
        })
    }
}
