//! Prompts and replies, word for word.

use gyoji_core::{Disclosure, Finish, Reply, Usage};
use leptos::prelude::*;

use super::reasoning::Account;
use crate::{Quoted, tr};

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

/// The box around what passed between the referee and a seat.
#[component]
pub fn Testimony(children: Children) -> impl IntoView {
    view! { <div class="testimony">{children()}</div> }
}

/// One try. Its two children stand side by side where there is room.
#[component]
pub fn Exchange(children: Children) -> impl IntoView {
    view! { <div class="attempt">{children()}</div> }
}

#[component]
pub fn Answer(title: String, reply: Reply) -> impl IntoView {
    let aside = match reply.finish {
        Finish::Complete => tr!("complete"),
        Finish::CutOff => tr!("cut off at a limit on its length"),
        Finish::Refused => tr!("refused, or blocked by a filter"),
    };
    let report = reply.reported.map(|report| *report);
    // Reasoning that came between tags is in the text already.
    let thought = report.as_ref().and_then(|report| report.reasoning.clone()).map(|words| {
        view! { <Exhibit title=tr!("{0}: the reasoning that came with it", title) words /> }
    });
    view! {
        <Exhibit title aside words=reply.text />
        <p class="note">{usage(reply.usage)}</p>
        {report.map(|report| view! { <Account report /> })}
        {thought}
    }
}

#[component]
pub fn Silence(words: String) -> impl IntoView {
    let (title, aside) =
        (tr!("Why the referee stopped waiting"), tr!("its own account, unchecked"));
    view! { <div><Exhibit title aside words /></div> }
}

#[component]
pub fn Exhibit(title: String, #[prop(optional)] aside: String, words: String) -> impl IntoView {
    let name = title.clone();
    view! {
        <p class="topic">{title + " "}<span class="aside">{aside}</span></p>
        <Verbatim name words />
    }
}

/// It takes the focus, so that the keyboard can scroll it.
#[component]
pub fn Verbatim(name: String, words: String) -> impl IntoView {
    if words.is_empty() {
        return view! { <p class="note">{tr!("Empty.")}</p> }.into_any();
    }
    view! { <pre class="verbatim" tabindex="0" role="group" aria-label=name><Quoted words /></pre> }
        .into_any()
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
