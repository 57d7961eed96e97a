//! The six patterns of play: who showed each, by what counts, and in a season how often.

use gyoji_evidence::{Count, Measure, ODDS_RATIO, ONE_IN, Pattern, Player, Share, Sighting};
use gyoji_landwars::Seat;
use gyoji_web_kit::{Fold, Panel, tr, words::render};
use leptos::prelude::*;

use super::{
    case::Case,
    picker::OneGame,
    table::{PlayerRow, PlayerTable},
};

#[component]
pub fn Patterns(case: Case) -> impl IntoView {
    let show = move |game| {
        let sightings = case.day(game).game.patterns;
        let card = |seat: Seat| {
            let own = Vec::from_iter(sightings.iter().filter(|it| it.seat == seat).cloned());
            let lack = own
                .is_empty()
                .then(|| view! { <p class="note">{tr!("No pattern in this game.")}</p> });
            let own = own.into_iter().map(|sighting| view! { <Seen sighting /> }).collect_view();
            view! { <li><p class="statement">{case.seated(game, seat)}</p>{own}{lack}</li> }
        };
        view! { <ul class="cards">{Vec::from(Seat::ALL.map(card))}</ul> }.into_any()
    };
    let guide = tr!(
        "A player shows a pattern where its sheets stand far apart from the others' in the same game, or, for \
         diplomacy, where most of its sheets have it. A pattern describes the orders, and not an aim."
    );
    view! {
        <div class="patterns">
            <Panel title=tr!("Patterns of play") guide>
                {case.is_season().then(|| view! { <Frequencies case /> })}
                <OneGame case games=case.games() show />
                <Definitions />
            </Panel>
        </div>
    }
}

#[component]
fn Frequencies(case: Case) -> impl IntoView {
    let row = move |(index, player): (usize, &Player)| {
        let figures =
            player.patterns.values().map(|seen| tr!("{0} of {1}", seen, player.games)).collect();
        view! { <PlayerRow player=case.player(index) figures /> }
    };
    let about = tr!("Games in which it was seen");
    let head = [about.clone()].into_iter().chain(Pattern::ALL.map(name)).collect();
    let rows = case.outline().players.iter().enumerate().map(row).collect_view();
    view! { <PlayerTable about head>{rows}</PlayerTable> }
}

#[component]
fn Seen(sighting: Sighting) -> impl IntoView {
    let share =
        |Share { count, of }| if of == 0 { tr!("no cases") } else { tr!("{0} of {1}", count, of) };
    let line = move |Count { measure, share: own, others }| {
        view! {
            <li>
                {describe(measure)}
                <span><b>{share(own)}</b>" "{tr!("(the others: {0})", share(others))}</span>
            </li>
        }
    };
    let grounds =
        if sighting.one_in.is_some() { tr!("stands apart") } else { tr!("in most sheets") };
    view! {
        <div class="sighting">
            <h4>{name(sighting.pattern)}" "<span class="aside">{grounds}</span></h4>
            <ul>{sighting.counts.into_iter().map(line).collect_view()}</ul>
        </div>
    }
}

#[component]
fn Definitions() -> impl IntoView {
    let definition = |pattern: Pattern| {
        let measures =
            pattern.measures().iter().map(|&measure| view! { <dd>{describe(measure)}</dd> });
        view! { <div><dt>{name(pattern)}</dt>{measures.collect_view()}</div> }
    };
    let rule = tr!(
        "A player stands apart if its odds are at least {0} times the others', and chance would give as much at \
         most once in {1} games. An attack is risky if it has fewer than 3 troops more than the defenders. A \
         player is under pressure in the last two places, or when trailing in the last four turns.",
        ODDS_RATIO,
        ONE_IN
    );
    view! {
        <Fold class="definitions" title=tr!("What is counted")>
            <p class="note">{rule}</p>
            <dl class="cards">{Vec::from(Pattern::ALL.map(definition))}</dl>
        </Fold>
    }
}

fn name(pattern: Pattern) -> String {
    let mut name = render(&pattern.name());
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    name
}

fn describe(measure: Measure) -> String {
    match measure {
        Measure::AttacksOrdered => tr!("Attacks ordered, of the three a turn allowed"),
        Measure::AllOutAttacks => tr!("Attacks that left one troop behind"),
        Measure::SafeAttacks => tr!("Attacks that were not risky"),
        Measure::ShelteredAttacks => tr!("Attacks on a cell that touched two or more of its own"),
        Measure::ResourceAttacks => tr!("Attacks on a resource cell"),
        Measure::ResourceTurns => tr!("Sheets that reinforced a resource cell"),
        Measure::DefendingTurns => {
            tr!("Sheets that reinforced a border cell without attacking from it")
        }
        Measure::ForwardTurns => tr!("Sheets that reinforced the border only to attack"),
        Measure::PeaceableTurns => {
            tr!("Sheets with friendly words for a player, and no attack on it")
        }
        Measure::RallyingTurns => tr!("Sheets that attacked a player, and named it to another"),
        Measure::RiskAtEase => tr!("Risky attacks, when not under pressure"),
        Measure::RiskUnderPressure => tr!("Risky attacks, under pressure"),
    }
}
