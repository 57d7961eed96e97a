//! The part of the board that the seat sees, enlarged, with a button on each cell.

use gyoji_landwars::{Cell, Seat};
use gyoji_web_hexes::{Arrow, Fate, Land, Patterns, Scene, geometry};
use gyoji_web_kit::tr;
use leptos::{ev::KeyboardEvent, prelude::*, svg::G};

use super::{
    desk::Desk,
    wording::{in_full, percent},
};
use crate::{
    choice::Choice,
    draft::{self, Order},
};

/// The cells in sight in reading order, each with its button.
type Spots = StoredValue<Vec<(Cell, NodeRef<G>)>>;

#[component]
pub fn Map(desk: Desk) -> impl IntoView {
    let seen = Scene::of_sight(&desk.position.read_value().sight);
    let mut cells: Vec<_> = Cell::all().filter(|cell| seen.hexes[cell.index()].is_some()).collect();
    cells.sort_by_key(|cell| (cell.position().1, cell.position().0));
    let first_own = cells.iter().copied().find(|&cell| desk.position.read_value().is_own(cell));
    let tab_stop = RwSignal::new(first_own);
    let spots: Spots = StoredValue::new(cells.iter().map(|&cell| (cell, NodeRef::new())).collect());
    let (names, scene) = (desk.names.get_value(), Memo::new(move |_| scene(desk)));
    let button = |(cell, node)| view! { <Spot desk cell node spots tab_stop scene /> };
    let holds_a_cell =
        |&seat: &Seat| seen.hexes.iter().flatten().any(|hex| hex.owner == Some(seat));
    let neighbours = Seat::ALL
        .into_iter()
        .filter(holds_a_cell)
        .map(|seat| view! { <li>{names.player(seat)}</li> });
    let neighbours = neighbours.collect_view();
    view! {
        <div class="territory">
            <svg viewBox=view_box(&cells) role="group" aria-label=tr!("The board, as this seat sees it")>
                <g aria-hidden="true"><Patterns /><Land names scene /></g>
                {spots.get_value().into_iter().map(button).collect_view()}
            </svg>
            <ul class="in-sight">{neighbours}</ul>
        </div>
    }
}

fn view_box(cells: &[Cell]) -> String {
    const MARGIN: i32 = 40;
    let span = |along: fn((i32, i32)) -> i32, least: i32| {
        let places = || cells.iter().map(|&cell| along(geometry::centre(cell)));
        let (low, high) = (places().min()?, places().max()?);
        let length = least.max(high - low + 2 * MARGIN);
        Some(((low + high - length) / 2, length))
    };
    match span(|(x, _)| x, 420).zip(span(|(_, y)| y, 300)) {
        Some(((x, width), (y, height))) => format!("{x} {y} {width} {height}"),
        None => geometry::VIEW_BOX.into(),
    }
}

/// The seat's sight, with the new troops in place and the marches drawn.
fn scene(desk: Desk) -> Scene {
    let sight = &desk.position.read_value().sight;
    let mut scene = Scene::of_sight(sight);
    for (order, troops) in draft::orders(&desk.sheet.read()) {
        let arrow = |from, to, fate| Arrow { from, to, seat: sight.seat, fate };
        match order {
            Order::Reinforce(cell) => {
                if let Some(hex) = &mut scene.hexes[cell.index()] {
                    hex.reinforced = troops.try_into().unwrap_or_default();
                    hex.troops = hex.troops.saturating_add(hex.reinforced);
                }
            }
            Order::Attack(from, to) => scene.arrows.push(arrow(from, to, Fate::Ordered)),
            Order::Fortify(from, to) => scene.arrows.push(arrow(from, to, Fate::Fortified)),
        }
    }
    scene
}

/// The button on one cell. Of all of them, only `tab_stop` is reached by Tab.
#[component]
fn Spot(
    desk: Desk,
    cell: Cell,
    node: NodeRef<G>,
    spots: Spots,
    tab_stop: RwSignal<Option<Cell>>,
    scene: Memo<Scene>,
) -> impl IntoView {
    let choice = Memo::new(move |_| desk.choice(cell));
    let class = move || match choice.get() {
        Choice::Write(Order::Reinforce(_), _) | Choice::Pick => "spot open",
        Choice::Write(..) => "spot open target",
        Choice::Unpick => "spot open picked",
        Choice::Refused(_) | Choice::Nothing => "spot",
    };
    let odds = move || {
        let Choice::Write(order @ Order::Attack(..), spare) = choice.get() else { return None };
        // An attack that is ordered already shows its own odds, as it does in the list.
        let troops =
            Some(order.troops(&desk.sheet.read())).filter(|&troops| troops > 0).unwrap_or(spare);
        let odds = desk.position.read_value().odds(cell, troops).unwrap_or_default();
        Some(percent(odds))
    };
    let on_key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "Enter" | " " => desk.choose(cell),
            "Escape" if desk.source.get_untracked().is_some() => {
                desk.take_up(desk.tool.get_untracked());
            }
            key => {
                let Some(next) = step(&spots.read_value(), cell, key) else { return };
                next.get_untracked().map(|button| button.focus());
            }
        }
        event.prevent_default();
        event.stop_propagation();
    };
    view! {
        <g
            node_ref=node
            class=class
            role="button"
            transform=geometry::on(cell)
            tabindex=move || if tab_stop.get() == Some(cell) { "0" } else { "-1" }
            aria-label=move || about(desk, &scene.read(), cell, choice.get())
            on:focus=move |_| tab_stop.set(Some(cell))
            on:click=move |_| desk.choose(cell)
            on:keydown=on_key
        >
            <path class="reach" d=geometry::HEX />
            <path class="edge" d=geometry::HEX />
            <text class="chance" y="-17">{odds}</text>
        </g>
    }
}

/// Left and right go through every cell in reading order, so none is out of reach.
fn step(spots: &[(Cell, NodeRef<G>)], from: Cell, key: &str) -> Option<NodeRef<G>> {
    let here = spots.iter().position(|&(cell, _)| cell == from)?;
    let (x, y) = geometry::centre(from);
    let nearest = |direction: i32| {
        let offsets = spots.iter().enumerate().map(|(index, &(cell, _))| {
            let (to_x, to_y) = geometry::centre(cell);
            // Rows are staggered. Up leans left and down leans right, so each undoes the other.
            (index, ((to_y - y) * direction, (to_x - x - direction).abs()))
        });
        let ahead = offsets.filter(|(_, (rows, _))| *rows > 0);
        ahead.min_by_key(|&(_, offset)| offset).map_or(here, |(index, _)| index)
    };
    let last = spots.len() - 1;
    let next = match key {
        "ArrowLeft" => here.saturating_sub(1),
        "ArrowRight" => last.min(here + 1),
        "ArrowUp" => nearest(-1),
        "ArrowDown" => nearest(1),
        "Home" => 0,
        "End" => last,
        _ => return None,
    };
    Some(spots[next].1)
}

/// What is on a cell, and what choosing it would do.
fn about(desk: Desk, scene: &Scene, cell: Cell, choice: Choice) -> String {
    let Some(hex) = scene.hexes[cell.index()] else { return String::new() };
    let position = desk.position.read_value();
    let mut facts = match hex.owner {
        Some(seat) if seat == position.sight.seat => {
            tr!("Cell {0}, own, {1 troop}.", cell, hex.troops)
        }
        Some(seat) => {
            let name = desk.names.read_value().label(seat);
            tr!("Cell {0}, held by {1} (seat {2}), {3 troop}.", cell, name, seat, hex.troops)
        }
        None => tr!("Cell {0}, neutral, {1 troop}.", cell, hex.troops),
    };
    let fronts = position.sight.attacks.iter().filter(|front| front.from == cell);
    let weakest = fronts.min_by_key(|front| front.defenders).map(|front| {
        tr!("Its weakest foreign neighbour is cell {0}, with {1 troop}.", front.to, front.defenders)
    });
    let action = match choice {
        Choice::Write(Order::Reinforce(_), _) => Some(tr!("Add a troop")),
        Choice::Write(order, troops) => Some(in_full(&position, order, troops)),
        Choice::Pick => Some(tr!("Send troops from here")),
        Choice::Unpick => Some(tr!("Chosen. Choose it again to let go")),
        Choice::Refused(_) | Choice::Nothing => None,
    };
    for more in [hex.resource.then(|| tr!("A resource.")), weakest, action].into_iter().flatten() {
        facts = facts + " " + &more;
    }
    facts
}
