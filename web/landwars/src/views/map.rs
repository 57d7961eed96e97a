//! The board at the reader's moment.

use gyoji_core::Game;
use gyoji_landwars::{Cell, CellSet, Seat, Story};
use gyoji_web_hexes::{
    Arrow, Board, Fate, Scene,
    geometry::{self, HEX},
};
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::timeline::{Moment, Step};

/// The cells that are named by the message under the pointer, and by the one that has the focus.
#[derive(Clone, Copy, Default)]
pub struct Lit {
    pub pointed: CellSet,
    pub focused: CellSet,
}

impl Lit {
    fn cells(self) -> CellSet {
        if self.pointed.is_empty() { self.focused } else { self.pointed }
    }
}

#[component]
pub fn Map(cursor: Cursor, lit: RwSignal<Lit>) -> impl IntoView {
    let about = tr!(
        "The board. The caption gives its news, and the button “Board as a table” gives every cell."
    );
    let light = |cell: Cell| {
        view! { <g class="lit" transform=geometry::on(cell)><path d=HEX /><text>{cell.to_string()}</text></g> }
    };
    view! {
        <Board about names=cursor.names() scene=Memo::new(move |_| scene(cursor)) is_scored=true>
            {move || lit.get().cells().iter().map(light).collect_view()}
        </Board>
    }
}

pub fn scene(cursor: Cursor) -> Scene {
    let (story, (moment, eyes)) = (cursor.story(), cursor.place());
    eyes.map_or_else(|| whole(&story, moment), |seat| seen_by(seat, &story, moment))
}

fn whole(story: &Story, moment: Moment) -> Scene {
    let mut scene = Scene::of_board(&moment.state(story).board);
    let Some(chapter) = moment.chapter(story) else { return scene };
    match moment.step {
        Step::End => scene.arrows.extend(chapter.events.iter().filter_map(Arrow::of)),
        Step::Attacks(0) => {
            for (seat, orders) in chapter.orders.iter() {
                scene.add_orders(seat, orders);
            }
        }
        Step::Attacks(attacks) => {
            scene.arrows.extend(chapter.attacks().take(attacks).filter_map(Arrow::of));
            scene.focus = scene.arrows.pop();
        }
    }
    scene
}

/// Drawn from the seat's own view alone, with the orders that it then gave.
fn seen_by(seat: Seat, story: &Story, moment: Moment) -> Scene {
    let game = story.after(moment.turn.saturating_sub(1));
    let told = game.view(seat, "");
    let mut scene = match told.board {
        Some(_) => Scene::of_board(&game.state().board),
        None => Scene::of_sight(&told.sight),
    };
    told.resources.iter().flatten().for_each(|&cell| scene.mark_resource(cell));
    for known in told.full.iter().flat_map(|full| &full.map) {
        scene.owners[known.cell.index()] = known.owner;
    }
    if let Some(chapter) = moment.chapter(story) {
        let orders = &chapter.orders[seat];
        scene.add_orders(seat, orders);
        scene
            .arrows
            .extend(orders.fortify().map(|march| Arrow::along(march, seat, Fate::Fortified)));
    }
    scene
}
