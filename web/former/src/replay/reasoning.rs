//! What a player thought, for a reader to open beside what it said, and what its provider reported.

use gyoji_core::{Attempt, ProviderReport, Reply};
use leptos::prelude::*;

use crate::{
    parts::{div, label, note, paragraph, quoted, text},
    phrase,
    tag::Tag,
    tr,
};

/// The reasoning in one player's tries on one turn. `None` if there is none.
///
/// Its title gives the player's `name` only if it `is_among_others`. It stays open while it is drawn
/// again with the same `key`.
pub fn beside<'a, A: Attempt + 'a>(
    name: &str,
    is_among_others: bool,
    key: &str,
    tries: impl IntoIterator<Item = &'a A>,
) -> Option<AnyView> {
    let tries = tries.into_iter().filter_map(|it| Some((it.reply()?, it.rejection().is_some())));
    let tries = Vec::from_iter(tries);
    let mut body = Vec::new();
    for (number, &(reply, is_rejected)) in (1..).zip(&tries) {
        let Some(reasoning) = reply.reasoning() else { continue };
        if is_rejected || tries.len() > 1 {
            let fate =
                if is_rejected { tr!("Try {0}, rejected", number) } else { tr!("Try {0}", number) };
            body.push(label("tag", fate));
        }
        // It takes the focus, so that the keyboard can scroll it. Another reply starts at its top.
        let thought = Tag::html("pre")
            .with("tabindex", "0")
            .with("role", "group")
            .with("aria-label", &tr!("The reasoning of {0}", name))
            .keyed(&reasoning.len().to_string());
        body.push(thought.around(vec![quoted(&reasoning)]));
        body.extend(account(reply));
    }
    if body.is_empty() {
        return None;
    }
    body.push(note(tr!("Reasoning may be a summary, and need not be the real cause of a move.")));
    let title = if is_among_others { tr!("The reasoning of {0}", name) } else { tr!("Reasoning") };
    let summary = Tag::html("summary").around(vec![quoted(&title)]);
    let fold = Tag::html("details").with("class", "reasoning").keyed(key);
    Some(fold.around(vec![summary, div("", body)]))
}

/// The model, host, id and counts that the provider gave for a reply. `None` if it gave none.
pub fn account(reply: &Reply) -> Option<AnyView> {
    let ProviderReport { cached_tokens, host, model, reasoning_tokens, request_id, .. } =
        reply.reported.as_deref()?;
    let facts = [
        model.as_ref().map(|model| phrase!("answered by {a}", [quoted(model)])),
        host.as_ref().map(|host| phrase!("hosted by {a}", [quoted(host)])),
        reasoning_tokens.map(|tokens| vec![text(tr!("{0 token} of reasoning", tokens))]),
        cached_tokens.map(|tokens| vec![text(tr!("{0 token} from its cache", tokens))]),
        request_id.as_ref().map(|id| phrase!("request {a}", [quoted(id)])),
    ];
    let mut listed = Vec::new();
    for fact in facts.into_iter().flatten() {
        listed.push(text(tr!(", ")));
        listed.extend(fact);
    }
    // The first is a separator.
    (!listed.is_empty()).then(|| listed.remove(0))?;
    let words =
        phrase!("By the provider's account, which nothing checks: {a}.", [listed.into_any()]);
    Some(paragraph("note", words))
}
