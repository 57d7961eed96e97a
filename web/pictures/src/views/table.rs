//! A script's table, or one that was made from a view.

use gyoji_script::picture::TableCell;
use gyoji_web_kit::Quoted;
use leptos::prelude::*;

use super::seats::Names;

/// A shorter text is never wrapped.
const SHORT_CHARACTERS: usize = 14;

fn is_number(cell: &TableCell) -> bool {
    match cell {
        TableCell::Text(text) => text.is_empty() || text == "–" || text.parse::<i64>().is_ok(),
        TableCell::Number(_) => true,
        TableCell::Seat { .. } => false,
    }
}

#[component]
pub fn Table(head: Vec<TableCell>, rows: Vec<Vec<TableCell>>, names: Names) -> impl IntoView {
    let columns = rows.iter().chain([&head]).map(Vec::len).max().unwrap_or(0);
    let has_numbers = |column| rows.iter().filter_map(|row| row.get(column)).all(is_number);
    let are_numbers = Vec::from_iter((0..columns).map(|column| column > 0 && has_numbers(column)));
    // A table of names and values has its headings down its side.
    let is_of_facts = head.is_empty() && columns == 2;
    let row = |mut cells: Vec<TableCell>, is_head: bool| {
        cells.resize(columns, TableCell::Text(String::new()));
        let cell = |(column, cell): (usize, TableCell)| {
            let (is_long, content) = match cell {
                TableCell::Seat { seat } => {
                    (names.of(seat).chars().count() > SHORT_CHARACTERS, names.player(seat))
                }
                TableCell::Number(number) => (false, number.to_string().into_any()),
                TableCell::Text(words) => (
                    words.chars().count() > SHORT_CHARACTERS,
                    view! { <Quoted words /> }.into_any(),
                ),
            };
            let class = match (is_long, are_numbers[column]) {
                (true, true) => "long figures",
                (true, false) => "long",
                (false, true) => "figures",
                (false, false) => "",
            };
            match is_head || (is_of_facts && column == 0) {
                true => view! { <th class=class scope=if is_head { "col" } else { "row" }>{content}</th> }.into_any(),
                false => view! { <td class=class>{content}</td> }.into_any(),
            }
        };
        view! { <tr>{cells.into_iter().enumerate().map(cell).collect_view()}</tr> }
    };
    let head = (!head.is_empty()).then(|| view! { <thead>{row(head, true)}</thead> });
    let body = rows.into_iter().map(|cells| row(cells, false)).collect_view();
    view! { <table class="ledger" class:facts=is_of_facts>{head}<tbody>{body}</tbody></table> }
}
