//! The board in words, for a reader who cannot see it.

use gyoji_landwars::Cell;
use gyoji_web_kit::tr;
use leptos::prelude::*;

use crate::{Hex, Names, Scene};

/// One row for each cell of which anything is known.
#[component]
pub fn BoardTable(names: Names, scene: Scene) -> impl IntoView {
    let titles = vec![
        tr!("Cell"),
        tr!("Held by"),
        tr!("Troops"),
        tr!("Resource"),
        tr!("Foreign cells beside it"),
    ];
    let row = |cell: Cell| {
        let facts = facts(cell, &names, &scene)?.map(|fact| view! { <td>{fact}</td> });
        Some(view! { <tr><th scope="row">{cell.to_string()}</th>{Vec::from(facts)}</tr> })
    };
    view! {
        <table class="cells">
            <thead><tr>{titles.into_iter().map(|title| view! { <th scope="col">{title}</th> }).collect_view()}</tr></thead>
            <tbody>{Cell::all().filter_map(row).collect_view()}</tbody>
        </table>
    }
}

fn facts(cell: Cell, names: &Names, scene: &Scene) -> Option<[String; 4]> {
    let Some(Hex { owner, troops, resource, .. }) = scene.hexes[cell.index()] else {
        let (owner, is_resource) = (scene.owner(cell), scene.is_resource(cell));
        let held = owner.map_or_else(|| tr!("out of sight"), |_| names.holder(owner));
        let resource = if is_resource { tr!("yes") } else { String::new() };
        return (owner.is_some() || is_resource).then_some([
            held,
            String::new(),
            resource,
            String::new(),
        ]);
    };
    let is_foreign =
        |beside: &Cell| scene.hexes[beside.index()].is_some_and(|it| it.owner != owner);
    let borders = cell.neighbours().iter().filter(is_foreign).map(|beside| beside.to_string());
    let resource = if resource { tr!("yes") } else { tr!("no") };
    Some([names.holder(owner), troops.to_string(), resource, Vec::from_iter(borders).join(", ")])
}
