//! A table of figures.

use gyoji_landwars::Seat;
use gyoji_web_kit::Chip;
use leptos::prelude::*;

#[component]
pub fn Table(class: &'static str, head: Vec<AnyView>, children: Children) -> impl IntoView {
    let head = head.into_iter().map(|title| view! { <th scope="col">{title}</th> }).collect_view();
    view! {
        <table class=format!("figures {class}")>
            <thead><tr>{head}</tr></thead>
            <tbody>{children()}</tbody>
        </table>
    }
}

#[component]
pub fn Row(title: impl IntoView + 'static, #[prop(into)] figures: Vec<String>) -> impl IntoView {
    let cells = figures.into_iter().map(|figure| view! { <td>{figure}</td> }).collect_view();
    view! { <tr><th scope="row">{title}</th>{cells}</tr> }
}

pub fn titles(words: impl IntoIterator<Item = String>) -> Vec<AnyView> {
    words.into_iter().map(IntoAny::into_any).collect()
}

/// The head of a table with a column for each seat.
pub fn seat_titles(corner: String) -> Vec<AnyView> {
    let seats = Seat::ALL.map(|seat| view! { <Chip seat=seat.index() /> }.into_any());
    [corner.into_any()].into_iter().chain(seats).collect()
}
