//! The game, as components.

mod entry;
mod game;
mod library;
mod moves;
mod referee;
mod session;
mod terms;

use gyoji_web_kit::{mount::Brief, tr};
use gyoji_web_pictures::Seated;
use gyoji_web_playing::PlayFrame;
use leptos::prelude::*;
use session::{Screen, Session};

/// The brief may have a log, whose game is then offered.
pub fn page(brief: Brief) -> AnyView {
    let session = Session::open(brief.logs.into_iter().next().map(|log| log.src));
    provide_context(session);
    let screen = move || match session.screen.get() {
        Screen::Opening => ().into_any(),
        Screen::Library => view! { <library::Library /> }.into_any(),
        Screen::Terms(offer) => view! { <terms::TermsForm offer /> }.into_any(),
        Screen::Game => view! { <game::Game /> }.into_any(),
    };
    view! {
        <Seated>
            <PlayFrame catch_up=move || session.catch_up()>{screen}<Stoppage /></PlayFrame>
        </Seated>
    }
    .into_any()
}

/// The way to stop a script that is taking long, and to go on after that.
#[component]
fn Stoppage() -> impl IntoView {
    let session = Session::get();
    let words = move || match (session.referee.is_slow.get(), session.is_halted.get()) {
        (true, _) => tr!("The script is still running."),
        (_, true) => tr!(
            "The script is not running: you stopped it, its engine did not arrive, or this page may not start a worker."
        ),
        _ if session.screen.get() == Screen::Opening => tr!("Loading…"),
        _ => String::new(),
    };
    view! {
        <div class="stoppage" hidden=move || words().is_empty()>
            <p role="status">{words}</p>
            <button type="button" class="action" hidden=move || !session.referee.is_slow.get() on:click=move |_| session.stop()>
                {tr!("Stop it")}
            </button>
            <button type="button" class="action" hidden=move || !session.is_halted.get() on:click=move |_| session.go_on()>
                {tr!("Try again")}
            </button>
        </div>
    }
}
