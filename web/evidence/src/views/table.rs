//! A table of figures with a row for each player, which scrolls if it is wider or longer than its place.

use leptos::prelude::*;

#[component]
pub fn PlayerTable(about: String, head: Vec<String>, children: Children) -> impl IntoView {
    let head = head.into_iter().map(|title| view! { <th scope="col">{title}</th> }).collect_view();
    view! {
        <div class="figures" role="group" aria-label=about tabindex="0">
            <table>
                <thead><tr>{head}</tr></thead>
                <tbody>{children()}</tbody>
            </table>
        </div>
    }
}

#[component]
pub fn PlayerRow(player: AnyView, figures: Vec<String>) -> impl IntoView {
    let cells = figures.into_iter().map(|figure| view! { <td>{figure}</td> }).collect_view();
    view! { <tr><th scope="row">{player}</th>{cells}</tr> }
}
