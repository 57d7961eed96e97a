//! The log of a game that has ended.

use gyoji_web_kit::tr;
use leptos::prelude::*;

use crate::{browser, erase::PlayAgain};

/// `name` is that of its file.
#[component]
pub fn LogActions(name: String, log: String, erase: impl Fn() + Send + 'static) -> impl IntoView {
    let src = browser::address_of(&log).unwrap_or_default();
    let watch = {
        let (name, src) = (name.clone(), src.clone());
        move |_| drop(browser::announce(&name, &src))
    };
    let limits = tr!(
        "Anyone can check that this log follows the rules. But your own browser was the referee and held the seed, so the log is unsigned, and does not prove that you played fair."
    );
    view! {
        <div class="keeping">
            <div class="actions">
                <button type="button" class="action main" on:click=watch>{tr!("Watch the game")}</button>
                <a class="action" href=src download=name>{tr!("Download the log")}</a>
            </div>
            <p class="note">{limits}</p>
            <PlayAgain erase />
        </div>
    }
}
