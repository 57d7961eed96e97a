//! The events behind one player's three scores toward another, turn by turn.

use gyoji_evidence::{Channel, Pair};
use gyoji_landwars::TURNS;
use gyoji_web_kit::{phrase, tr};
use leptos::prelude::*;

use super::{
    attacks::Attacks,
    case::{Case, TurnLink},
    message::{MarksKey, Message, Reason},
    picker::OneGame,
    scores::{Strand, signed},
    totals::{Total, Totals},
};

#[component]
pub fn Meeting(case: Case, from: usize, to: usize) -> impl IntoView {
    let outline = case.outline();
    let have_met = |&game: &usize| {
        [from, to].iter().all(|player| outline.games[game].seats.0.contains(player))
    };
    let games = Vec::from_iter(case.games().into_iter().filter(have_met));
    let show = move |game| {
        let mut day = case.day(game);
        let pair = day.pair(from, to);
        let turns = (1..=TURNS).map(|number| turn(case, game, pair, number)).collect_view();
        view! { <ul class="turns">{turns}</ul> }.into_any()
    };
    let events = match outline.pair(from, to) {
        None => view! { <p class="note">{tr!("They met in no game that counts.")}</p> }.into_any(),
        Some(pair) => {
            let totals = Strand::ALL.map(|strand| total(strand, pair));
            view! { <Totals totals /><MarksKey /><OneGame case games show /> }.into_any()
        }
    };
    view! {
        <div class="events">
            <h4>{phrase!("{a} toward {b}", [case.player(from), case.player(to)])}</h4>
            {events}
        </div>
    }
}

fn total(strand: Strand, pair: &Pair) -> Total {
    let score = strand.score(pair);
    let figure = score.map_or_else(|| strand.lack(), |score| strand.mean(score));
    Total { figure, meaning: None, support: score.map(|score| strand.support(score)) }
}

fn turn(case: Case, game: usize, pair: &Pair, turn: u32) -> AnyView {
    let Some(declared) = on(&pair.declared, turn) else {
        let why = tr!("The fallback played, so this turn is left out.");
        return view! { <li class="absent"><TurnLink case game turn /><p class="note">{why}</p></li> }.into_any();
    };
    let tone = match on(&pair.tone, turn) {
        None => view! { <p class="note">{tr!("No message")}</p> }.into_any(),
        Some(wording) => view! {
            <span class="value" class:lack=wording.tone.is_none()>
                {wording.tone.map_or_else(|| Strand::Tone.lack(), signed)}
            </span>
            <Message wording />
        }
        .into_any(),
    };
    let did = match on(&pair.did, turn).map(|chance| chance.attacks) {
        None => view! { <p class="note">{tr!("No shared border")}</p> }.into_any(),
        Some(attacks) if attacks.is_empty() => {
            view! { <p class="held">{tr!("Ordered no attack")}</p> }.into_any()
        }
        Some(attacks) => view! { <Attacks case game turn attacks /> }.into_any(),
    };
    view! {
        <li>
            <TurnLink case game turn />
            <Event strand=Strand::Declared>
                <span class="value">{signed(declared.score)}</span>
                <Reason words=declared.reason />
            </Event>
            <Event strand=Strand::Tone>{tone}</Event>
            <Event strand=Strand::Did>{did}</Event>
        </li>
    }
    .into_any()
}

#[component]
fn Event(strand: Strand, children: Children) -> impl IntoView {
    view! {
        <div class=strand.class()>
            <span class="tag">{strand.title()}</span>
            <div class="event">{children()}</div>
        </div>
    }
}

fn on<Event: Clone>(channel: &Channel<Event>, turn: u32) -> Option<Event> {
    channel.events.iter().find(|logged| logged.turn == turn).map(|logged| logged.event.clone())
}
