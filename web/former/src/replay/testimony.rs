//! Prompts and replies, word for word.

use gyoji_core::{Disclosure, Finish, Reply, Usage};
use leptos::prelude::*;

use super::reasoning;
use crate::{
    parts::{div, label, note, paragraph, quoted, text},
    tag::Tag,
    tr,
};

/// That a turn's prompts and replies were checked, or why they cannot be shown.
pub fn standing(is_checked: bool, disclosure: Disclosure) -> String {
    match disclosure {
        _ if is_checked => tr!(
            "Your browser built each prompt again and read each reply again, and they agree with the log."
        ),
        Disclosure::Absent => tr!("The prompts and replies were not recorded."),
        Disclosure::Withheld => tr!(
            "The prompts and replies are withheld. The log holds only their hash, so they can be disclosed and checked later."
        ),
        Disclosure::Disclosed => tr!(
            "This turn's private part could not be checked, and so is not shown: it is of a version that this release does not know, or an earlier part is withheld."
        ),
    }
}

pub fn answer(title: String, reply: &Reply) -> Vec<AnyView> {
    let finish = match reply.finish {
        Finish::Complete => tr!("complete"),
        Finish::CutOff => tr!("cut off at a limit on its length"),
        Finish::Refused => tr!("refused, or blocked by a filter"),
    };
    // Reasoning that came between tags is in the text already.
    let thought = reply.reported.as_ref().and_then(|report| report.reasoning.as_ref());
    let thought = thought.map(|words| {
        exhibit(tr!("{0}: the reasoning that came with it", title), String::new(), words)
    });
    let mut answered = Vec::from(exhibit(title, finish, &reply.text));
    answered.push(note(usage(reply.usage)));
    answered.extend(reasoning::account(reply));
    answered.extend(thought.into_iter().flatten());
    answered
}

pub fn silence(words: &str) -> AnyView {
    let (title, aside) =
        (tr!("Why the referee stopped waiting"), tr!("its own account, unchecked"));
    div("", exhibit(title, aside, words).into())
}

pub fn exhibit(title: String, aside: String, words: &str) -> [AnyView; 2] {
    [
        paragraph("topic", vec![text(&*title), text(" "), label("aside", aside)]),
        verbatim(title, words),
    ]
}

/// It takes the focus, so that the keyboard can scroll it.
pub fn verbatim(name: String, words: &str) -> AnyView {
    if words.is_empty() {
        return note(tr!("Empty."));
    }
    Tag::html("pre")
        .with("tabindex", "0")
        .with("role", "group")
        .with("aria-label", &name)
        .around(vec![quoted(words)])
}

fn usage(Usage { cost_micros, input_tokens, milliseconds, output_tokens }: Usage) -> String {
    let mut facts = Vec::new();
    facts.extend(input_tokens.map(|tokens| tr!("{0 token} in", tokens)));
    facts.extend(output_tokens.map(|tokens| tr!("{0 token} out", tokens)));
    facts.push(match milliseconds {
        ..1000 => format!("{milliseconds} ms"),
        _ => format!("{}.{} s", milliseconds / 1000, milliseconds % 1000 / 100),
    });
    facts.extend(cost_micros.map(|micros| {
        let cost = format!("{}.{:06}", micros / 1_000_000, micros % 1_000_000);
        tr!("a cost of {0} in the roster's currency", cost)
    }));
    tr!("By the referee's account, which nothing checks: {0}.", facts.join(&tr!(", ")))
}
