//! A table with a row of small buttons for each seat.

use gyoji_landwars::Seat;
use gyoji_web_hexes::Names;
use leptos::prelude::*;

/// `columns` has a title for the seats too. `row` gives a seat's cells.
#[component]
pub fn SeatGrid(
    class: &'static str,
    names: Names,
    columns: Vec<AnyView>,
    row: impl Fn(Seat) -> AnyView,
) -> impl IntoView {
    let rows = Seat::ALL
        .map(|seat| view! { <tr><th scope="row">{names.short(seat)}</th>{row(seat)}</tr> });
    view! {
        <table class=format!("grid {class}")>
            <thead><tr>{columns.into_iter().map(|title| view! { <th scope="col">{title}</th> }).collect_view()}</tr></thead>
            <tbody>{Vec::from(rows)}</tbody>
        </table>
    }
}
