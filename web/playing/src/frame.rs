//! The outside of a game that a person plays.

use gyoji_web_kit::tr;
use leptos::prelude::*;

/// `catch_up` is called whenever another tab may have changed the saved game.
#[component]
pub fn PlayFrame(catch_up: impl Fn() + Copy + 'static, children: Children) -> impl IntoView {
    // A page that comes back by the Back button may have heard no `storage` event meanwhile.
    let listeners = ["storage", "pageshow"]
        .map(|name| window_event_listener_untyped(name, move |_| catch_up()));
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
    view! { <div class="play">{children()}</div> }
}

/// Starting a game would write over a saved one that cannot be read, so the form needs this ticked.
#[component]
pub fn Consent() -> impl IntoView {
    view! {
        <label class="consent">
            <input type="checkbox" required />
            {tr!("Erase the saved game to start another")}
        </label>
    }
}
