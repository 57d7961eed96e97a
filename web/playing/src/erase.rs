//! The ways to erase the game, which always take a second press, in another place.

use gyoji_web_kit::{Fold, tr};
use leptos::prelude::*;

#[component]
pub fn GiveUp(erase: impl Fn() + Send + 'static) -> impl IntoView {
    let warning = tr!("The game is erased, and leaves no log.");
    view! { <Erase erase title=tr!("Give up") warning verb=tr!("Erase this game") /> }
}

#[component]
pub fn PlayAgain(erase: impl Fn() + Send + 'static) -> impl IntoView {
    let warning =
        tr!("This browser keeps one game. Download the log first if you want to keep it.");
    view! { <Erase erase title=tr!("Play again") warning verb=tr!("Erase it and play again") /> }
}

/// `title` opens it, `warning` says what is lost, and `verb` is the button that erases.
#[component]
fn Erase(
    erase: impl Fn() + Send + 'static,
    title: String,
    warning: String,
    verb: String,
) -> impl IntoView {
    view! {
        <Fold class="erase" title>
            <p class="note">{warning}</p>
            <button type="button" class="action" on:click=move |_| erase()>{verb}</button>
        </Fold>
    }
}
