//! What a player thought, for a reader to open beside what it said, and what its provider reported.

use gyoji_core::{Attempt, ProviderReport, Reply};
use leptos::prelude::*;

use crate::{Quoted, phrase, tr};

/// One of a player's tries on a turn that came with reasoning.
#[derive(Clone, PartialEq)]
pub struct Try {
    /// `None` for the only try, if it was accepted.
    title: Option<String>,
    reasoning: String,
    report: Option<ProviderReport>,
}

pub fn tries<'a, A: Attempt + 'a>(attempts: impl IntoIterator<Item = &'a A>) -> Vec<Try> {
    let replies =
        attempts.into_iter().filter_map(|it| Some((it.reply()?, it.rejection().is_some())));
    let replies = Vec::from_iter(replies);
    let one = |(number, &(reply, is_rejected)): (u32, &(&Reply, bool))| {
        let title = match is_rejected {
            true => Some(tr!("Try {0}, rejected", number)),
            false => (replies.len() > 1).then(|| tr!("Try {0}", number)),
        };
        let report = reply.reported.as_deref().cloned();
        Some(Try { title, reasoning: reply.reasoning()?, report })
    };
    (1..).zip(&replies).filter_map(one).collect()
}

/// It is absent while there are no `tries`, and stays open while they change. Its title gives the
/// player's `name` only if it `is_among_others`.
#[component]
pub fn Reasoning(
    name: String,
    #[prop(optional)] is_among_others: bool,
    tries: impl Fn() -> Vec<Try> + Send + Sync + 'static,
) -> impl IntoView {
    let label = tr!("The reasoning of {0}", name);
    let title = if is_among_others { label.clone() } else { tr!("Reasoning") };
    let tries = Memo::new(move |_| tries());
    // Other tries get new elements, and so are shown from their tops.
    let edition = Memo::new(move |before: Option<&u32>| {
        tries.track();
        before.map_or(0, |before| before + 1)
    });
    let keyed = move || Vec::from_iter((0..).map(|index| (edition.get(), index)).zip(tries.get()));
    let thought = move |(_, Try { title, reasoning, report }): ((u32, u32), Try)| {
        view! {
            {title.map(|title| view! { <span class="tag">{title}</span> })}
            // It takes the focus, so that the keyboard can scroll it.
            <pre tabindex="0" role="group" aria-label=label.clone()><Quoted words=reasoning /></pre>
            {report.map(|report| view! { <Account report /> })}
        }
    };
    view! {
        <Show when=move || !tries.read().is_empty()>
            <details class="reasoning">
                <summary><Quoted words=title.clone() /></summary>
                <div>
                    <For each=keyed key=|(key, _)| *key children=thought.clone() />
                    <p class="note">{tr!("Reasoning may be a summary, and need not be the real cause of a move.")}</p>
                </div>
            </details>
        </Show>
    }
}

/// The model, host, id and counts that the provider gave for a reply, if it gave any.
#[component]
pub(super) fn Account(report: ProviderReport) -> impl IntoView {
    let quoted = |words: String| view! { <Quoted words /> };
    let facts = [
        report.model.map(|model| phrase!("answered by {a}", [quoted(model)])),
        report.host.map(|host| phrase!("hosted by {a}", [quoted(host)])),
        report
            .reasoning_tokens
            .map(|tokens| vec![tr!("{0 token} of reasoning", tokens).into_any()]),
        report.cached_tokens.map(|tokens| vec![tr!("{0 token} from its cache", tokens).into_any()]),
        report.request_id.map(|id| phrase!("request {a}", [quoted(id)])),
    ];
    let mut listed = Vec::new();
    for fact in facts.into_iter().flatten() {
        listed.extend((!listed.is_empty()).then(|| tr!(", ").into_any()));
        listed.extend(fact);
    }
    (!listed.is_empty()).then(|| {
        view! { <p class="note">{phrase!("By the provider's account, which nothing checks: {a}.", [listed])}</p> }
    })
}
