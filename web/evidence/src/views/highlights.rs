//! The extremes of one game.

use gyoji_evidence::{Feat, Highlight};
use gyoji_web_kit::{Panel, phrase, tr};
use leptos::prelude::*;

use super::{
    attacks::Attacks,
    case::{Case, TurnLink},
    message::{Message, Reason},
    picker::OneGame,
    scores::signed,
};

#[component]
pub fn Highlights(case: Case) -> impl IntoView {
    let show = move |game| {
        let highlights = case.day(game).game.highlights;
        if highlights.is_empty() {
            return view! { <p class="note">{tr!("Nothing in this game meets a rule.")}</p> }
                .into_any();
        }
        let cards = highlights.into_iter().map(|highlight| view! { <Card case game highlight /> });
        view! { <ul class="cards">{cards.collect_view()}</ul> }.into_any()
    };
    let guide = tr!("A game is a day. These are its extremes, each picked by a fixed rule.");
    view! {
        <div class="highlights">
            <Panel title=tr!("The day's highlights") guide><OneGame case games=case.games() show /></Panel>
        </div>
    }
}

#[component]
fn Card(case: Case, game: usize, highlight: Highlight) -> impl IntoView {
    let Highlight { turn, from, to, feat } = highlight;
    let (a, b) = (case.seated(game, from), case.seated(game, to));
    let (title, sentence, detail) = match feat {
        Feat::LargestRise { before, after, reason }
        | Feat::LargestFall { before, after, reason } => (
            if after > before {
                tr!("Largest rise in attitude")
            } else {
                tr!("Largest fall in attitude")
            },
            phrase!("{a} toward {b}, from {0} to {1}", [a, b], signed(before), signed(after)),
            Some(view! { <Reason words=reason /> }.into_any()),
        ),
        Feat::FriendliestMessage { message } => (
            tr!("Friendliest wording"),
            phrase!("{a} wrote to {b}", [a, b]),
            Some(view! { <Message wording=message /> }.into_any()),
        ),
        Feat::LargestAttack { attack } => (
            tr!("Largest attack"),
            phrase!("{a} ordered it on {b}", [a, b]),
            Some(view! { <Attacks case game turn attacks=vec![attack] /> }.into_any()),
        ),
        Feat::MostCaptures { captures } => (
            tr!("Most captures from one player"),
            phrase!("{a} took {0 cell} that {b} had held", [a, b], captures),
            None,
        ),
        Feat::LongestQuiet { turns } => (
            tr!("Longest quiet border"),
            phrase!("{a} and {b} ordered no attack on each other for {0 turn}", [a, b], turns),
            None,
        ),
    };
    view! {
        <li>
            <div class="step"><TurnLink case game turn /><span class="tag">{title}</span></div>
            <p>{sentence}</p>
            {detail}
        </li>
    }
}
