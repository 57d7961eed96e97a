//! A Land Wars sheet, written on the board.
#![cfg(target_arch = "wasm32")]

mod desk;
mod draft;
mod map;
mod orders;
mod shield;
mod tools;
mod undo;
mod wording;

use gyoji_core::Game;
use gyoji_landwars::{LandWars, PerSeat, Seat, Sheet};
use gyoji_web_kit::parts::div;
use leptos::prelude::*;

use crate::desk::Desk;
pub use crate::{
    shield::Shield,
    wording::{explain, percent},
};

/// Edits the orders of `sheet` for the next turn of `game`, on the board as `seat` sees it.
///
/// The sheet's words are left alone. The orders may be left with faults, which the editor shows,
/// so validate the sheet before playing it.
pub fn editor(
    names: PerSeat<String>,
    game: LandWars,
    seat: Seat,
    sheet: RwSignal<Sheet>,
) -> AnyView {
    let desk = Desk::new(names, game.state().board.clone(), seat, sheet);
    let table = div("drawing-board", vec![tools::tools(desk), map::map(desk), tools::advice(desk)]);
    div("editor", vec![div("desk", vec![table, orders::orders(desk), map::in_words(desk)])])
}
