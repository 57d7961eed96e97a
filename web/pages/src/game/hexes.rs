//! A board of hexes, as the replay draws it.

use gyoji_landwars::{Cell, PerSeat, Seat};
use gyoji_web_hexes::{Board, Names, Scene};
use gyoji_web_kit::tr;
use leptos::prelude::*;

#[component]
pub fn HexBoard(
    owners: String,
    troops: Vec<u32>,
    resources: Vec<usize>,
    seats: Vec<gyoji_summary::Seat>,
) -> impl IntoView {
    let mut scene = Scene::empty();
    for ((cell, owner), troops) in Cell::all().zip(owners.chars()).zip(troops) {
        let owner = owner.to_digit(10).and_then(|seat| Seat::new(seat.into()));
        scene.reveal(cell, owner, troops, resources.contains(&cell.index()));
    }
    let name =
        |seat: Seat| seats.get(seat.index()).map(|seat| seat.name.clone()).unwrap_or_default();
    let names = Names::from(PerSeat::from_fn(name));
    view! {
        <Board about=tr!("The board. The standings give each player's share of it.") names scene is_scored=true />
        <p class="note board-key">{tr!("A number is a cell's troops, and a diamond is a resource.")}</p>
    }
}
