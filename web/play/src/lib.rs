//! A person plays a seat against the bots.
#![cfg(target_arch = "wasm32")]

mod browser;
mod ending;
mod erase;
mod game;
mod news;
mod start;
mod table;
mod turn;
mod version_1;
mod words;

use gloo::events::EventListener;
use gyoji_core::Game;
use gyoji_web_kit::parts::div;
use leptos::prelude::*;

use crate::{game::Saved, table::Table};

gyoji_web_kit::export_panel!(|_| play());

fn play() -> AnyView {
    let table = Table::open();
    // A page that comes back by the Back button may have heard no `storage` event meanwhile.
    let follow = |name| EventListener::new(&window(), name, move |_| _ = table.catch_up());
    StoredValue::new_local(["storage", "pageshow"].map(follow));
    let screen = move || {
        let saved = table.saved.get();
        untrack(|| screen(table, saved))
    };
    div("play", vec![screen.into_any(), table.shield.draw()])
}

fn screen(table: Table, saved: Option<Saved>) -> AnyView {
    let Some((played, saved)) = saved.and_then(|saved| Some((saved.resume()?, saved))) else {
        return start::start(table);
    };
    match played.recorder.game().outcome() {
        Some(outcome) => ending::ending(table, &saved, &played, &outcome),
        None => turn::turn(table, saved, &played),
    }
}
