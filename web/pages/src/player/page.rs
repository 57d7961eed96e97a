//! Its record, its cost, its words and its games.

use gyoji_core::Kind;
use gyoji_summary::{
    Address, Quote,
    page::{Card, Career, Few, Link, PlayerPage, Spending},
};
use gyoji_web_kit::{Name, phrase, tr};
use leptos::prelude::*;

use super::career::{CareerView, Figures};
use crate::{
    CheckStatus, Part,
    faults::Faults,
    front::PlanNotes,
    game::{Fixtures, Quotation},
    links::{Go, Links},
    part::piece,
    words::{self, name_of, thousands},
};

#[component]
pub fn PlayerView(#[prop(into)] page: Signal<PlayerPage>) -> impl IntoView {
    let heading = |(name, kind): (String, Kind)| {
        let caution = (kind == Kind::Bot).then(|| tr!("Bots are programs, not language models."));
        view! {
            <p class="kicker">{tr!("Player")} " · " {words::kind(kind)}</p>
            <h1><Name name /></h1>
            {caution.map(|words| view! { <p class="note">{words}</p> })}
        }
    };
    let careers = |careers: Vec<Career>| {
        match careers.is_empty() {
        true => view! { <p class="unrated">{tr!("None of its games counts yet, so it has no rating.")}</p> }.into_any(),
        false => careers.into_iter().map(|career| view! { <CareerView career /> }).collect_view().into_any(),
    }
    };
    view! {
        <article class="player-page">
            <header>{piece(page, |it| (it.name.clone(), it.kind), heading)}<CheckStatus has_word=true /></header>
            {piece(page, |it| it.faults.clone(), |faults| view! { <Faults faults /> })}
            {piece(page, |it| it.plans.clone(), |plans| view! { <PlanNotes plans /> })}
            {piece(page, |it| it.careers.clone(), careers)}
            {piece(page, |it| it.words.clone(), own_words)}
            {piece(page, |it| (it.spending, it.kind), cost)}
            {piece(page, |it| it.games.clone(), games)}
        </article>
    }
}

fn own_words(words: Vec<(Link, Quote, Option<String>)>) -> impl IntoView {
    let item = |(link, Quote { character, turn, text, .. }, to): (Link, Quote, Option<String>)| {
        let target = Links::get().game(&link).at(&format!("turn={turn}"));
        let place = view! { <Go to=target>{tr!("{0}, turn {1}", name_of(&link), turn)}</Go> };
        let place = match (character, to) {
            (Some(name), _) => phrase!("{a}, as {b}", [place, view! { <Name name /> }]).into_any(),
            (_, Some(name)) => phrase!("{a}, to {b}", [place, view! { <Name name /> }]).into_any(),
            _ => place.into_any(),
        };
        view! { <li><Quotation text>{place}</Quotation></li> }
    };
    (!words.is_empty()).then(|| {
        let (items, guide) = (words.into_iter().map(item).collect_view(), tr!("The longest message of each of its latest games."));
        view! { <Part class="own-words" title=tr!("In its own words") guide><ul>{items}</ul></Part> }
    })
}

/// Millionths, to four decimal places.
fn money(micros: u64) -> String {
    let parts = (micros + 50) / 100;
    format!("{}.{:04}", thousands(parts / 10_000), parts % 10_000)
}

fn cost((spending, kind): (Spending, Kind)) -> impl IntoView {
    let Spending { priced_games, micros, counted_games, tokens } = spending;
    let mut figures = Vec::new();
    if priced_games > 0 {
        figures.push((tr!("Cost of {0 game}", priced_games), money(micros)));
        figures.push((tr!("Cost a game"), money(micros / u64::from(priced_games))));
    }
    figures.extend(
        (counted_games > 0)
            .then(|| (tr!("Tokens a game"), thousands(tokens / u64::from(counted_games)))),
    );
    let guide = match figures.is_empty() {
        true => tr!(
            "These logs do not show it. A cost is recorded with each reply, and a publisher may withhold those."
        ),
        false => tr!(
            "By the referee's and the provider's account, in the currency of the referee's prices. Nothing checks it."
        ),
    };
    (kind == Kind::Model)
        .then(|| view! { <Part class="cost" title=tr!("Cost") guide><Figures figures /></Part> })
}

fn games(Few { first: cards, total }: Few<(Card, Option<u32>)>) -> impl IntoView {
    let earlier = total.saturating_sub(cards.len());
    let rest = (earlier > 0).then(|| {
        let archive = view! { <Go to=Links::get().page(&Address::Archive(1))>{tr!("the archive")}</Go> };
        view! { <p class="guide earlier">{phrase!("Its {0 earlier game} can be found in {a}.", [archive], earlier)}</p> }
    });
    view! { <Fixtures title=tr!("Its games") cards>{rest}</Fixtures> }
}

#[cfg(test)]
mod tests {
    #[test]
    fn money_is_rounded_to_four_places() {
        assert_eq!([49, 50, 1_234_567_890].map(super::money), ["0.0000", "0.0001", "1,234.5679"]);
    }
}
