//! The screen for the game as it stands: its start, a turn, or its end.

use gyoji_core::Game;
use gyoji_web_editor::Cover;
use gyoji_web_playing::{GiveUp, PlayFrame};
use leptos::prelude::*;

use super::{ending::Ending, start::Start, table::Table, turn::Turn};
use crate::game::Saved;

#[component]
pub fn Page() -> impl IntoView {
    let table = Table::open();
    let catch_up = move || _ = table.catch_up();
    let is_under_way = move || table.saved.read().as_ref().is_some_and(|saved| !saved.is_over());
    view! {
        <PlayFrame catch_up>
            {move || view! { <Screen table saved=table.saved.get() /> }}
            <Show when=is_under_way><GiveUp erase=move || table.set(None) /></Show>
            <Cover shield=table.shield />
        </PlayFrame>
    }
}

#[component]
fn Screen(table: Table, saved: Option<Saved>) -> impl IntoView {
    let Some((played, saved)) = saved.and_then(|saved| Some((saved.resume()?, saved))) else {
        return view! { <Start table /> }.into_any();
    };
    match played.recorder.game().outcome() {
        Some(outcome) => view! { <Ending table own=saved.seat played outcome /> }.into_any(),
        None => view! { <Turn table saved played /> }.into_any(),
    }
}
