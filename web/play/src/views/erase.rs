//! The way to erase the game, which always takes a second press, in another place.

use gyoji_web_kit::Fold;
use leptos::prelude::*;

use super::table::Table;

/// `title` opens it, `warning` says what is lost, and `verb` is the button that erases.
#[component]
pub fn Erase(table: Table, title: String, warning: String, verb: String) -> impl IntoView {
    view! {
        <Fold class="erase" title>
            <p class="note">{warning}</p>
            <button type="button" class="action" on:click=move |_| table.set(None)>{verb}</button>
        </Fold>
    }
}
