//! The cells and arrows of a scene, as SVG.

use gyoji_landwars::{Cell, Seat};
use gyoji_web_kit::tr;
use leptos::prelude::*;

use crate::{
    Arrow, Fate, Hex, Names, Scene,
    geometry::{self, HEX, dot},
};

pub(crate) const RESOURCE: &str = "M0-21 21 0 0 21-21 0z";
/// Each keeps to one side of its line, so that attacks in both directions can be seen.
const ATTACK: &str = "M13 5h13v-6.5L41 8.5 26 18.5V12H13z";
const FORTIFY: &str = "m19-6 6 6-6 6m8-12 6 6-6 6";

/// Each seat has a pattern as well as a colour, which its chip repeats.
/// A tile is 13 by 15, which divides the steps between cells, so that all cells are marked alike.
const PATTERNS: [&str; Seat::COUNT] = [
    "",
    "M-13 15 13-15M0 15 13 0M0 30 26 0",
    "M6.5 7.5h0",
    "M0 7.5h13",
    "M0 0l13 15M0 15 13 0",
    "M6.5 0v15",
];

/// The fills that [`Land`] refers to. They must be in the same page or shadow root.
#[component]
pub fn Patterns() -> impl IntoView {
    let pattern = |seat: Seat| {
        view! {
            <pattern id=format!("s{seat}") class=format!("fill s{seat}") width="13" height="15" patternUnits="userSpaceOnUse">
                <path class="ground" d="M0 0h13v15H0z" />
                <path class="hatch" d=PATTERNS[seat.index()] />
            </pattern>
        }
    };
    Vec::from(Seat::ALL.map(pattern))
}

#[component]
pub fn Land(names: Names, #[prop(into)] scene: Signal<Scene>) -> impl IntoView {
    let hexes = Cell::all().map(|cell| view! { <LandCell cell names=names.clone() scene /> });
    view! {
        <g class="lands">
            {hexes.collect_view()}
            <path class="frontier" d=move || scene.with(|scene| geometry::frontiers(&|cell| scene.owner(cell))) />
            {move || view! { <Moves scene=scene.get() /> }}
        </g>
    }
}

/// All that decides how a cell looks.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    /// `None` if it is out of sight.
    troops: Option<u32>,
    owner: Option<Seat>,
    is_resource: bool,
}

#[component]
fn LandCell(cell: Cell, names: Names, scene: Signal<Scene>) -> impl IntoView {
    // A battle changes two cells of the 127, and only those are drawn again.
    let look = Memo::new(move |_| {
        scene.with(|scene| Look {
            troops: scene.hexes[cell.index()].map(|hex| hex.troops),
            owner: scene.owner(cell),
            is_resource: scene.is_resource(cell),
        })
    });
    move || {
        let look @ Look { troops, owner, is_resource } = look.get();
        let class = match (troops, owner) {
            (None, None) => "hex unseen".into(),
            (None, Some(seat)) => format!("hex distant s{seat}"),
            (Some(_), None) => "hex".into(),
            (Some(_), Some(seat)) => format!("hex s{seat}"),
        };
        let troops = troops.map(abbreviated).unwrap_or_default();
        let weight = match troops.as_bytes() {
            b"1" => "troops lone",
            [] | [_] | [_, _] => "troops",
            _ => "troops many",
        };
        view! {
            <g class=class transform=geometry::on(cell)>
                {leptos::svg::title().child(tr!("Cell {0}: {1}", cell, describe(look, &names)))}
                <path class="land" d=HEX />
                <path class="plate" d=dot((0, 0), 15) />
                {is_resource.then(|| view! { <path class="resource" d=RESOURCE /> })}
                <text class=weight>{troops}</text>
                <text class="number">{cell.to_string()}</text>
            </g>
        }
    }
}

fn abbreviated(troops: u32) -> String {
    match troops {
        ..1000 => troops.to_string(),
        1000..1_000_000 => format!("{}k", troops / 1000),
        _ => format!("{}m", troops / 1_000_000),
    }
}

fn describe(Look { troops, owner, is_resource }: Look, names: &Names) -> String {
    let holder = names.holder(owner);
    match (troops, is_resource) {
        (Some(troops), true) => tr!("{0}, {1 troop}, a resource", holder, troops),
        (Some(troops), false) => tr!("{0}, {1 troop}", holder, troops),
        (None, _) => {
            let unseen =
                if is_resource { tr!("a resource, out of sight") } else { tr!("out of sight") };
            if owner.is_some() { holder + &tr!(", ") + &unseen } else { unseen }
        }
    }
}

/// The arrows, the rings of the attack in focus, and the new troops.
#[component]
fn Moves(scene: Scene) -> impl IntoView {
    let arrows = scene.arrows.iter().map(|&arrow| view! { <ArrowMark arrow /> }).collect_view();
    let focus = scene.focus.map(|arrow| {
        view! {
            <path class="ring source" transform=geometry::on(arrow.from) d=HEX />
            <path class="ring" transform=geometry::on(arrow.to) d=HEX />
            <ArrowMark arrow />
        }
    });
    let badge = |cell: Cell| {
        let Some(Hex { reinforced: troops @ 1.., .. }) = scene.hexes[cell.index()] else {
            return None;
        };
        Some(view! {
            <g class="reinforced" transform=geometry::on(cell)>
                <path d=dot((0, -24), 13) />
                <text y="-24">{format!("+{troops}")}</text>
            </g>
        })
    };
    let badges = Cell::all().filter_map(badge).collect_view();
    view! { <g class=if scene.focus.is_some() { "past" } else { "" }>{arrows}</g>{focus}{badges} }
}

#[component]
pub fn ArrowMark(arrow: Arrow) -> impl IntoView {
    view! {
        <g class=format!("s{}", arrow.seat) transform=geometry::between(arrow.from, arrow.to)>
            <ArrowShape fate=arrow.fate />
        </g>
    }
}

#[component]
pub(crate) fn ArrowShape(fate: Fate) -> impl IntoView {
    let (class, outline) = match fate {
        Fate::Ordered => ("arrow ordered", ATTACK),
        Fate::Captured => ("arrow captured", ATTACK),
        Fate::Repulsed => ("arrow repulsed", ATTACK),
        Fate::Cancelled => ("arrow cancelled", ATTACK),
        Fate::Fortified => ("arrow fortified", FORTIFY),
    };
    view! { <path class=class d=outline /> }
}
