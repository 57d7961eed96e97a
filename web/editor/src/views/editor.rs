//! The layout of the whole editor.

use gyoji_landwars::{Board, Seat, Sheet};
use gyoji_web_hexes::{BoardTable, Names, Scene};
use gyoji_web_kit::{Fold, tr};
use leptos::prelude::*;

use super::{
    desk::Desk,
    map::Map,
    orders::Orders,
    tools::{Advice, Tools},
};
use crate::draft::Position;

/// Edits the orders of `sheet` for the next turn, on the board as `seat` sees it.
///
/// The sheet's words are left alone. The orders may be left with faults, which the editor shows,
/// so validate the sheet before playing it.
#[component]
pub fn Editor(names: Names, board: Board, seat: Seat, sheet: RwSignal<Sheet>) -> impl IntoView {
    let position = Position::new(board, seat);
    let scene = Scene::of_sight(&position.sight);
    let desk = Desk::new(names.clone(), position, sheet);
    view! {
        <div class="editor">
            <div class="desk">
                <div class="drawing-board"><Tools desk /><Map desk /><Advice desk /></div>
                <Orders desk />
                <Fold title=tr!("The board as a table")><BoardTable names scene /></Fold>
            </div>
        </div>
    }
}
