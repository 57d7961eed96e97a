//! Small pieces that the views of a season share.

use gyoji_core::{Kind, Problem, inert};
pub use gyoji_web_kit::parts::text;
use gyoji_web_kit::{phrase, tr, words::render_problem};
use leptos::prelude::*;

use crate::{
    catalogue::Entry,
    survey::{LeftOut, Status},
};

/// A name from a log or a list, which must not reorder the words around it.
pub fn name(name: &str) -> AnyView {
    // A browser will not wrap "provider/model" or "bot:name" in the middle unless it is told that it may.
    let piece =
        |piece: &str| (piece.to_owned(), piece.ends_with(['/', ':']).then(leptos::html::wbr));
    let pieces: Vec<_> = inert(name).split_inclusive(['/', ':']).map(piece).collect();
    view! { <bdi>{pieces}</bdi> }.into_any()
}

pub fn chip(seat: usize) -> AnyView {
    view! { <span class=format!("chip s{seat}") role="img" aria-label=tr!("seat {0}", seat)>{seat.to_string()}</span> }.into_any()
}

pub fn kind(kind: Kind) -> AnyView {
    let word = match kind {
        Kind::Model => tr!("model"),
        Kind::Bot => tr!("bot"),
        Kind::Human => tr!("human"),
    };
    view! { <span class=format!("kind {}", kind.name())>{word}</span> }.into_any()
}

pub fn link(entry: &Entry) -> AnyView {
    view! { <a href=entry.link() data-inside="">{name(&entry.title)}</a> }.into_any()
}

pub fn status(status: Status) -> String {
    match status {
        Status::Verified => tr!("verified"),
        Status::Incomplete => tr!("in progress"),
        Status::Invalid => tr!("invalid"),
        Status::Unreadable => tr!("unreadable"),
        Status::Unsupported => tr!("unsupported"),
    }
}

/// A problem's message, as a sentence in the reader's language.
pub fn problem(problem: &Problem) -> String {
    render_problem(&problem.message, &problem.data)
}

/// The switch for a list of which season.css shows only the first `shown` items.
pub fn fold(items: usize, shown: usize, words: String) -> AnyView {
    (items > shown)
        .then(|| view! { <label class="fold"><input type="checkbox" />{words}</label> })
        .into_any()
}

/// A caution for a table in which some player's label is more than its name.
pub fn namesakes<'a>(
    mut players: impl Iterator<Item = (&'a String, &'a String)>,
) -> Option<String> {
    players.any(|(name, label)| name != label).then(|| {
        tr!("Players that share a name are kept apart, and the brackets say what played under it.")
    })
}

/// The model that answered for a player, unless its label says that already.
pub fn answered_by(label: &str, model: Option<&str>) -> AnyView {
    let model = model.filter(|model| !label.ends_with(&format!("answered by {model})")));
    let words = model.map(|model| phrase!("answered by {a}", [name(model)]));
    words.map(|words| view! { " " <small class="answered">{words}</small> }).into_any()
}

/// A caution for a table in which some player's answering model is named.
pub fn providers_word<'a>(mut models: impl Iterator<Item = &'a Option<String>>) -> Option<String> {
    models.any(Option::is_some).then(|| {
        tr!("Which model answered is its provider's word, in the games that record it. Nothing checks it.")
    })
}

/// Whether a log that follows the rules is left out for a reason that its own page does not show.
pub fn is_notable(log: &LeftOut) -> bool {
    matches!(log.why.as_str(), "conflict" | "changed") || log.player.is_some()
}

/// The logs that count for nothing, and why.
pub fn left_out<'a>(logs: impl IntoIterator<Item = &'a LeftOut>) -> AnyView {
    let logs = Vec::from_iter(logs);
    let item = |log: &LeftOut| {
        let (other, player) = (log.other.as_deref().map(name), log.player.as_deref().map(name));
        let why = match (log.why.as_str(), other, player) {
            ("copy", Some(other), _) => phrase!("A copy of {a}", [other]),
            ("conflict", Some(other), _) => phrase!(
                "Conflicts with {a}, which has the same seed, and the same seating or the same moves",
                [other]
            ),
            ("changed", _, player) => phrase!(
                "{a} was changed in the middle of the game",
                [player.unwrap_or_else(|| text(tr!("A player")))]
            ),
            ("rerouted", _, Some(player)) => {
                phrase!("More than one model answered for {a}, by its provider's word", [player])
            }
            (_, _, Some(player)) => phrase!("{a} never gave a usable answer", [player]),
            ("unfogged", ..) => vec![text(tr!("A slot saw the whole map"))],
            ("unqualified", ..) => vec![text(tr!("Game did not qualify"))],
            _ => {
                let problem = log.problem.iter().zip(&log.problem_data);
                problem.map(|(english, data)| text(render_problem(english, data))).collect()
            }
        };
        view! { <li><strong>{name(&log.file)}</strong> " " {why}</li> }
    };
    let list = || {
        // A conflict is for the reader to settle, and so must not lie folded away.
        view! {
            <details class="omitted" open=logs.iter().any(|log| log.why == "conflict")>
                <summary>{tr!("{0 log} left out", logs.len())}</summary>
                <ul>{logs.iter().copied().map(item).collect_view()}</ul>
            </details>
        }
    };
    (!logs.is_empty()).then(list).into_any()
}
