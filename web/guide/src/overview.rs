//! The board, and how much of it a seat sees.

use gyoji_landwars::{Cell, Seat, TURNS};
use gyoji_web_hexes::{Arrow, Board, Legend, Scene};
use gyoji_web_kit::tr;
use leptos::prelude::*;

use crate::{chapter::Chapter, sample::Sample, slider::Slider};

#[component]
pub fn Overview(sample: StoredValue<Sample>) -> impl IntoView {
    let (start, seat) = (sample.read_value().board_after(0).clone(), Seat::ALL[0]);
    let prose = vec![
        tr!(
            "Each player has a seat, numbered from 0, and starts with a wedge of {0} cells and {1} troops. The number on a cell is its troops. The centre is neutral until someone takes it.",
            start.cells_of(seat).len(),
            start.troops_of(seat)
        ),
        tr!(
            "In each wedge, {0} cells are resources, drawn as diamonds. Each brings its holder one more troop every turn. They are placed at random, but alike in every wedge.",
            start.resources_of(seat).len()
        ),
        tr!(
            "Move the slider to watch a game between the built-in bots, which are scripts and not language models."
        ),
    ];
    let turns = RwSignal::new(0_u32);
    let map = move || {
        let (sample, turns) = (sample.read_value(), turns.get());
        let (board, last) = (sample.board_after(turns), sample.turns[..turns as usize].last());
        let mut scene = Scene::of_board(board);
        scene.arrows.extend(last.iter().flat_map(|(_, events)| events).filter_map(Arrow::of));
        let cells = Seat::ALL.map(|seat| board.cells_of(seat).len().to_string()).join(", ");
        let about = tr!("The board after {0 turn}. The seats' cells number {1}.", turns, cells);
        view! { <Board about names=sample.names.clone().into() scene is_scored=true /> }
    };
    let provenance = tr!(
        "The pictures and worked examples here are played in your browser, by the engine that verifies real games."
    );
    view! {
        <Chapter class="land-at-large" title=tr!("The board") prose>
            {map}
            <Slider title=tr!("Turns played") range=0..=TURNS value=turns />
            <Legend />
            <p class="note">{provenance}</p>
        </Chapter>
    }
}

#[component]
pub fn Sight(sample: StoredValue<Sample>) -> impl IntoView {
    const TURNS_PLAYED: u32 = TURNS / 2;
    let prose = vec![
        tr!(
            "A reader of the log sees everything. A player sees only its own cells, and who holds the cells beside them with how many troops. It cannot tell whether a foreign cell is a resource."
        ),
        tr!(
            "It is also told its place in land and in troops, its last three battles, and all of the last turn's messages. Whatever else it wants to remember, it must write in a short private memory."
        ),
    ];
    let chosen = RwSignal::new(0_u32);
    let sight = move || {
        sample.read_value().board_after(TURNS_PLAYED).sight(Seat::ALL[chosen.get() as usize])
    };
    let map = move || {
        let (sample, sight) = (sample.read_value(), sight());
        let scene = Scene::of_sight(&sight);
        let about = tr!(
            "After turn {0} of that game, seat {1} sees {2} of the {3} cells.",
            TURNS_PLAYED,
            sight.seat,
            scene.hexes.iter().flatten().count(),
            Cell::COUNT
        );
        let caption = about.clone();
        view! { <Board about names=sample.names.clone().into() scene /><p class="note">{caption}</p> }
    };
    let seats = 0..=Seat::COUNT as u32 - 1;
    view! {
        <Chapter class="sight" title=tr!("What a player sees") prose>
            <Slider title=tr!("Seen from seat") range=seats value=chosen />
            {map}
        </Chapter>
    }
}
