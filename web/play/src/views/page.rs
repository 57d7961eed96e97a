//! The screen for the game as it stands: its start, a turn, or its end.

use gloo::events::EventListener;
use gyoji_core::Game;
use gyoji_web_editor::Cover;
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::{ending::Ending, erase::Erase, start::Start, table::Table, turn::Turn};
use crate::game::Saved;

#[component]
pub fn Page() -> impl IntoView {
    let table = Table::open();
    // A page that comes back by the Back button may have heard no `storage` event meanwhile.
    let follow = |name| EventListener::new(&window(), name, move |_| _ = table.catch_up());
    StoredValue::new_local(["storage", "pageshow"].map(follow));
    let is_under_way = move || table.saved.read().as_ref().is_some_and(|saved| !saved.is_over());
    view! {
        <div class="play">
            {move || view! { <Screen table saved=table.saved.get() /> }}
            <Show when=is_under_way>
                <Erase
                    table
                    title=tr!("Give up")
                    warning=tr!("The game is erased, and leaves no log.")
                    verb=tr!("Erase this game")
                />
            </Show>
            <Cover shield=table.shield />
        </div>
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
