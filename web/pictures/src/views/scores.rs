//! The players, with their scores once the game is over.

use gyoji_core::Kind;
use gyoji_web_kit::{tr, words::render};
use leptos::prelude::*;

use super::seats::Names;

/// The lists are by seat. The players stand in the order of their `scores`, if there are any.
#[component]
pub fn Scores(names: Names, kinds: Vec<Kind>, scores: Option<Vec<i64>>) -> impl IntoView {
    let score = |seat: usize| scores.as_ref()?.get(seat).copied();
    let best = scores.iter().flatten().copied().max();
    let mut seats = Vec::from_iter(0..kinds.len());
    seats.sort_by_key(|&seat| std::cmp::Reverse(score(seat)));
    let row = |seat: usize| {
        let (kind, is_first) = (render(&kinds[seat].word()), best.is_some() && score(seat) == best);
        view! {
            <tr class:first=is_first>
                <th scope="row"><div class="who">{names.player(seat)}<span class="tag">{kind}</span></div></th>
                {score(seat).map(|score| view! { <td>{score.to_string().replace('-', "−")}</td> })}
            </tr>
        }
    };
    let score_head = best.map(|_| view! { <th scope="col">{tr!("Final score")}</th> });
    view! {
        <table class="scores">
            <thead><tr><th scope="col">{tr!("Player")}</th>{score_head}</tr></thead>
            <tbody>{seats.into_iter().map(row).collect_view()}</tbody>
        </table>
    }
}
