//! The board in words, for a reader who cannot see it.

use gyoji_landwars::Cell;
use leptos::prelude::*;

use super::{Hex, Scene, holder};
use crate::{
    parts::{self, Names, cell, head_cell, row, text},
    tr,
};

/// One row for each cell of which anything is known.
pub fn table(names: &dyn Names, scene: &Scene) -> AnyView {
    let mut rows = Vec::new();
    for place in Cell::all() {
        let Some(Hex { owner, troops, resource, .. }) = scene.hexes[place.index()] else {
            let (owner, resource) = (scene.owner(place), scene.is_resource(place));
            if owner.is_some() || resource {
                let held = owner.map_or_else(|| tr!("out of sight"), |_| holder(names, owner));
                let resource = if resource { tr!("yes") } else { String::new() };
                let facts = [held, String::new(), resource, String::new()];
                rows.push(row_of(place, facts));
            }
            continue;
        };
        let mut borders = Vec::new();
        for beside in place.neighbours().iter() {
            if scene.hexes[beside.index()].is_some_and(|hex| hex.owner != owner) {
                borders.push(beside.to_string());
            }
        }
        let resource = if resource { tr!("yes") } else { tr!("no") };
        let facts = [holder(names, owner), troops.to_string(), resource, borders.join(", ")];
        rows.push(row_of(place, facts));
    }
    let titles = [
        tr!("Cell"),
        tr!("Held by"),
        tr!("Troops"),
        tr!("Resource"),
        tr!("Foreign cells beside it"),
    ];
    parts::table(
        "cells",
        titles.into_iter().map(|title| head_cell("col", vec![text(title)])).collect(),
        rows,
    )
}

fn row_of(place: Cell, facts: [String; 4]) -> AnyView {
    let mut cells = vec![head_cell("row", vec![text(place.to_string())])];
    cells.extend(facts.map(|words| cell("", vec![text(words)])));
    row(cells)
}
