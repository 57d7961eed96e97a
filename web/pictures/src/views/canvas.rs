//! The frame, which nothing that a script draws can leave.

use gyoji_script::Data;
use gyoji_web_kit::{Quoted, tr, words::render};
use leptos::{ev::KeyboardEvent, prelude::*, web_sys::Element};

use super::{block::Painter, seats::Names};
use crate::Drawn;

/// With `play`, a grid's cells can be picked to make a move.
#[component]
pub fn Canvas(
    #[prop(into)] drawn: Signal<Drawn>,
    names: Names,
    #[prop(optional, into)] play: Signal<Option<Callback<Data>>>,
) -> impl IntoView {
    let blocks =
        move || Painter { names: names.clone(), play: play.get() }.blocks(drawn.get().picture);
    let fault = move || {
        let words = render(&drawn.read().fault.as_ref()?.0.to_sentence());
        Some(view! {
            <p class="note undrawn">{tr!("The script's own picture cannot be shown.") + " "}<Quoted words /></p>
        })
    };
    view! {
        // It takes the focus, so that the keyboard can scroll it.
        <div class="canvas" tabindex="0" role="group" aria-label=tr!("The script's picture of the game") on:keydown=keep_arrows>
            {blocks}
        </div>
        {fault}
    }
}

/// In a picture that is wider than its frame, the arrows scroll it, and do not move the replay.
fn keep_arrows(key: KeyboardEvent) {
    let target: Element = event_target(&key);
    if key.key().starts_with("Arrow") && target.scroll_width() > target.client_width() {
        key.stop_propagation();
    }
}
