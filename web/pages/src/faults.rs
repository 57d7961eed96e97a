//! Gaps, forks, conflicts and broken logs. They stand above all results.

use gyoji_summary::page::{Fault, FaultKind, Few};
use gyoji_web_kit::{Name, phrase, tr};
use leptos::prelude::*;

use crate::{
    folded,
    links::{Go, Links},
    words::{self, say},
};

const SHOWN: usize = 3;

#[component]
pub fn Faults(faults: Few<Fault>) -> impl IntoView {
    folded::list(faults, SHOWN, fault).map(|list| view! { <div class="faults">{list}</div> })
}

fn fault(Fault { game, kind }: Fault) -> impl IntoView {
    let to = Links::get().game(&game);
    let log = view! { <Go to><Name name=game.title /></Go> };
    let (title, words) = match kind {
        FaultKind::Gap(previous) => (
            tr!("Gap."),
            phrase!(
                "{a} follows a game that is not here, {0}…, so its start is taken on trust.",
                [log],
                format!("{previous:.16}")
            ),
        ),
        FaultKind::Conflict => (
            tr!("Conflict."),
            phrase!("Another log gives a different account of {a}, so neither counts.", [log]),
        ),
        FaultKind::Unsound { status, is_fork, problem } => (
            if is_fork { tr!("Fork.") } else { tr!("Broken.") },
            phrase!(
                "{a} is {0}, and does not count. {1}",
                [log],
                words::status(status),
                say(&problem)
            ),
        ),
    };
    view! { <strong>{title}</strong> " " {words} }
}
