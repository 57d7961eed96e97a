//! A picture of the worked examples' border, with its title and caption.

use gyoji_landwars::{Cell, PerSeat, Seat};
use gyoji_web_hexes::{Land, Names, Patterns, Scene};
use gyoji_web_kit::tr;
use leptos::prelude::*;

use crate::stage::{BLUE, RED, VIEW_BOX};

fn name(seat: Seat) -> String {
    if seat == RED { tr!("Red") } else { tr!("Blue") }
}

pub fn names() -> Names {
    PerSeat::from_fn(name).into()
}

#[component]
pub fn CloseUp(title: String, scene: Scene, children: Children) -> impl IntoView {
    let holding = |seat: Seat| {
        let hexes = Cell::all().filter_map(|cell| Some((cell, scene.hexes[cell.index()]?)));
        let own = hexes.filter(|(_, hex)| hex.owner == Some(seat));
        let own: Vec<_> = own.map(|(cell, hex)| tr!("{1} on cell {0}", cell, hex.troops)).collect();
        tr!("{0} has {1}.", name(seat), own.join(", "))
    };
    let about = format!("{} {}", holding(RED), holding(BLUE));
    view! {
        <figure class="close-up">
            <span class="topic">{title}</span>
            <svg viewBox=VIEW_BOX role="img" aria-label=about><Patterns /><Land names=names() scene /></svg>
            <figcaption>{children()}</figcaption>
        </figure>
    }
}
