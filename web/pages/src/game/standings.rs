//! How each seat of a game stands.

use gyoji_core::inert;
use gyoji_summary::{Address, Row, Seat, Standings};
use gyoji_web_kit::{Chip, Name, tr};
use leptos::prelude::*;

use crate::{
    drawing::colour_of,
    links::{Go, Links},
    words::say,
};

#[component]
pub fn StandingsTable(
    standings: Standings,
    seats: Vec<Seat>,
    winners: Vec<usize>,
    eliminated: Option<usize>,
) -> impl IntoView {
    let row = |Row { seat, values }: Row| {
        let name = seats.get(seat).map(|seat| seat.name.clone()).unwrap_or_default();
        let fate = match winners.contains(&seat) {
            true => Some(tr!("Won")),
            false => (eliminated == Some(seat)).then(|| tr!("Eliminated")),
        };
        let sign = match standings.are_seats_numbered {
            true => view! { <Chip seat /> }.into_any(),
            false => {
                view! { <i class=format!("swatch s{}", colour_of(seat, seats.len())) /> }.into_any()
            }
        };
        let player = seats.get(seat).map(Seat::player).unwrap_or_default();
        let to = Links::get().page(&Address::Player(player.into()));
        view! {
            <tr>
                <th scope="row">
                    <span class="who">
                        {sign}
                        <span><Go to><Name name /></Go> " " {fate.map(|fate| view! { <span class="tag">{fate}</span> })}</span>
                    </span>
                </th>
                {values.iter().map(|value| view! { <td>{inert(value)}</td> }).collect_view()}
            </tr>
        }
    };
    let heads = standings
        .columns
        .iter()
        .map(|head| view! { <th scope="col">{say(head)}</th> })
        .collect_view();
    view! {
        <table class="places">
            <caption class="spoken">{tr!("Standings")}</caption>
            <thead><tr><th scope="col">{tr!("Player")}</th>{heads}</tr></thead>
            <tbody>{standings.rows.into_iter().map(row).collect_view()}</tbody>
        </table>
    }
}
