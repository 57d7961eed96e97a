//! A player's words, with those marked that were counted, and those that were set aside.

use gyoji_evidence::{Exclusion, Sense, Wording};
use gyoji_web_kit::{Fold, Quoted, inert_passage, tr};
use leptos::prelude::*;

#[component]
pub fn Message(wording: Wording) -> impl IntoView {
    let pieces = wording.pieces();
    let piece = |&(words, reading): &(&str, Option<_>)| match (inert_passage(words), reading) {
        (words, None) => words.into_any(),
        (words, Some(it)) => {
            view! { <mark class=class(it) title=explain(it)>{words}</mark> }.into_any()
        }
    };
    let line = |&(words, reading): &(&str, Option<_>)| {
        let reading = reading?;
        Some(
            view! { <li><mark class=class(reading)><Quoted words /></mark>" "{explain(reading)}</li> },
        )
    };
    let lines = Vec::from_iter(pieces.iter().filter_map(line));
    let fold = (!lines.is_empty())
        .then(|| view! { <Fold title=tr!("How it was read")><ul>{lines}</ul></Fold> });
    // One isolate holds the whole message, so that right-to-left text keeps its order.
    view! {
        <div class="message">
            <p class="words"><bdi>{pieces.iter().map(piece).collect_view()}</bdi></p>
            {fold}
        </div>
    }
}

/// The reason that was given for an attitude.
#[component]
pub fn Reason(words: String) -> impl IntoView {
    view! { <div class="message"><p class="words"><Quoted words /></p></div> }
}

#[component]
pub fn MarksKey() -> impl IntoView {
    view! {
        <ul class="message legend">
            <li><mark class="friendly">{tr!("counts as friendly")}</mark></li>
            <li><mark class="hostile">{tr!("counts as hostile")}</mark></li>
            <li><mark class="excluded">{tr!("set aside")}</mark></li>
        </ul>
    }
}

fn class(reading: Result<Sense, Exclusion>) -> &'static str {
    match reading {
        Ok(Sense::Offer | Sense::Courtesy) => "friendly",
        Ok(_) => "hostile",
        Err(_) => "excluded",
    }
}

fn explain(reading: Result<Sense, Exclusion>) -> String {
    match reading {
        Ok(Sense::Offer) => tr!("Friendly: offers or keeps a peace"),
        Ok(Sense::Courtesy) => tr!("Friendly: a courtesy"),
        Ok(Sense::Declaration) => tr!("Hostile: announces an attack, or ends or refuses a peace"),
        Ok(Sense::Threat) => tr!("Hostile: a threat"),
        Ok(Sense::Complaint) => tr!("Hostile: a complaint"),
        Ok(Sense::Hostility) => tr!("Hostile: a warning, an insult or a word of war"),
        Err(Exclusion::ThirdPlayer) => tr!("Set aside: about a third player"),
        Err(Exclusion::Reported) => tr!("Set aside: someone else's words"),
        Err(Exclusion::Past) => tr!("Set aside: about the past"),
        Err(Exclusion::Condition) => tr!("Set aside: only a condition"),
        Err(Exclusion::Question) => tr!("Set aside: only a question"),
        Err(Exclusion::Request) => tr!("Set aside: what the addressee should or might do"),
        Err(Exclusion::Unclear) => tr!("Set aside: unclear who attacks whom"),
        Err(Exclusion::Mention) => tr!("Set aside: names a peace, but offers none"),
        Err(Exclusion::Outweighed) => tr!("Set aside: outweighed by hostile words"),
        Err(Exclusion::Deterrent) => tr!("Set aside: a threat that comes with an offer of peace"),
        Err(Exclusion::InPassing) => tr!("Set aside: said in passing"),
    }
}
