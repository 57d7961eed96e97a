//! The map.

pub mod geometry;
mod scene;
mod table;

use gyoji_landwars::{Cell, Seat};
use leptos::prelude::*;

use crate::{
    parts::{Names, div, dot, figure, group, item, list, name_of, path, roll_call, svg_text, text},
    tag::Tag,
    tr,
};
use geometry::{HEX, VIEW_BOX};
pub use scene::{Arrow, Fate, Hex, Scene};
pub use table::table;

const RESOURCE: &str = "M0-21 21 0 0 21-21 0z";
/// Each keeps to one side of its line, so that attacks in both directions can be seen.
const ATTACK: &str = "M13 5h13v-6.5L41 8.5 26 18.5V12H13z";
const FORTIFY: &str = "m19-6 6 6-6 6m8-12 6 6-6 6";

/// Each seat has a pattern as well as a colour. The chips in seats.css repeat them.
/// A tile is 13 by 15, which divides the steps between cells, so that all cells are marked alike.
const PATTERNS: [&str; Seat::COUNT] = [
    "",
    "M-13 15 13-15M0 15 13 0M0 30 26 0",
    "M6.5 7.5h0",
    "M0 7.5h13",
    "M0 0l13 15M0 15 13 0",
    "M6.5 0v15",
];

/// A board that does not change.
pub fn still(about: String, names: &dyn Names, scene: &Scene) -> AnyView {
    frame(about, picture(names, scene), roll_call("names", names))
}

/// `around` lies over and beside the picture, as the players' names do.
pub fn frame(about: String, picture: AnyView, around: AnyView) -> AnyView {
    let map =
        Tag::svg("svg").with("viewBox", VIEW_BOX).with("role", "img").with("aria-label", &about);
    div("board", vec![map.around(vec![patterns(), picture]), around])
}

/// The fills of the seats' land, which a picture refers to.
pub fn patterns() -> AnyView {
    Vec::from(Seat::ALL.map(pattern)).into_any()
}

fn pattern(seat: Seat) -> AnyView {
    let shapes = vec![path("ground", "M0 0h13v15H0z"), path("hatch", PATTERNS[seat.index()])];
    let name = format!("s{seat}");
    Tag::svg("pattern")
        .with("id", &name)
        .with("class", &name)
        .with("width", "13")
        .with("height", "15")
        .with("patternUnits", "userSpaceOnUse")
        .around(shapes)
}

pub fn picture(names: &dyn Names, scene: &Scene) -> AnyView {
    let mut layers: Vec<_> = Cell::all().map(|cell| hex(names, cell, scene)).collect();
    layers.push(path("frontier", geometry::frontiers(&|cell| scene.owner(cell))));
    let arrows = scene.arrows.iter().map(arrow).collect();
    layers.push(group(
        if scene.focus.is_some() { "past" } else { "" }.into(),
        String::new(),
        arrows,
    ));
    if let Some(focus) = scene.focus {
        let ring = |class: &str, cell| group(class.into(), geometry::on(cell), vec![path("", HEX)]);
        layers.extend([ring("ring source", focus.from), ring("ring", focus.to), arrow(&focus)]);
    }
    for cell in Cell::all() {
        if let Some(Hex { reinforced: troops @ 1.., .. }) = scene.hexes[cell.index()] {
            let badge =
                vec![path("", dot((0, -24), 13)), svg_text("", (0, -24), format!("+{troops}"))];
            layers.push(group("reinforced".into(), geometry::on(cell), badge));
        }
    }
    layers.into_any()
}

fn hex(names: &dyn Names, cell: Cell, scene: &Scene) -> AnyView {
    let (hex, resource) = (scene.hexes[cell.index()], scene.is_resource(cell));
    let (class, about) = match hex {
        None => {
            let about =
                if resource { tr!("a resource, out of sight") } else { tr!("out of sight") };
            match scene.owner(cell) {
                None => ("hex unseen".into(), about),
                owner @ Some(seat) => {
                    (format!("hex distant s{seat}"), holder(names, owner) + &tr!(", ") + &about)
                }
            }
        }
        Some(Hex { owner, troops, .. }) => {
            let holder = holder(names, owner);
            let about = match resource {
                true => tr!("{0}, {1 troop}, a resource", holder, troops),
                false => tr!("{0}, {1 troop}", holder, troops),
            };
            (owner.map_or("hex".into(), |seat| format!("hex s{seat}")), about)
        }
    };
    let troops = match hex.map(|hex| hex.troops) {
        None => String::new(),
        Some(troops @ ..1000) => troops.to_string(),
        Some(troops @ ..1_000_000) => format!("{}k", troops / 1000),
        Some(troops) => format!("{}m", troops / 1_000_000),
    };
    let weight = match troops.as_bytes() {
        b"1" => "troops lone",
        [] | [_] | [_, _] => "troops",
        _ => "troops many",
    };
    let shapes = vec![
        Tag::svg("title").around(vec![text(tr!("Cell {0}: {1}", cell, about))]),
        path("land", HEX),
        path("plate", dot((0, 0), 15)),
        path("resource", if resource { RESOURCE } else { "" }),
        svg_text(weight, (0, 0), troops),
        svg_text("number", (0, 0), cell.to_string()),
    ];
    group(class, geometry::on(cell), shapes)
}

pub(crate) fn arrow_shape(fate: Fate) -> AnyView {
    match fate {
        Fate::Ordered => path("arrow ordered", ATTACK),
        Fate::Captured => path("arrow captured", ATTACK),
        Fate::Repulsed => path("arrow repulsed", ATTACK),
        Fate::Cancelled => path("arrow cancelled", ATTACK),
        Fate::Fortified => path("arrow fortified", FORTIFY),
    }
}

pub fn arrow(arrow: &Arrow) -> AnyView {
    group(
        format!("s{}", arrow.seat),
        geometry::between(arrow.from, arrow.to),
        vec![arrow_shape(arrow.fate)],
    )
}

pub fn legend() -> AnyView {
    let key = |view_box, shape, meaning: String| {
        item("", vec![figure("key", view_box, vec![shape]), text(meaning)])
    };
    let attack = |fate, meaning| key("11 -7 32 32", arrow_shape(fate), meaning);
    let keys = vec![
        attack(Fate::Captured, tr!("Captured")),
        attack(Fate::Repulsed, tr!("Beaten back")),
        attack(Fate::Cancelled, tr!("Cancelled")),
        key("11 -15 30 30", arrow_shape(Fate::Fortified), tr!("Troops moved")),
        key("-25 -25 50 50", path("resource", RESOURCE), tr!("Resource")),
    ];
    list("legend", keys)
}

fn holder(names: &dyn Names, owner: Option<Seat>) -> String {
    owner.map_or_else(|| tr!("neutral"), |seat| tr!("{0} (seat {1})", name_of(names, seat), seat))
}
