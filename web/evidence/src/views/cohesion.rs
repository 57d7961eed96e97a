//! The table as a whole, in each channel, and the turns behind each figure.

use gyoji_evidence::{Channel, Share};
use gyoji_landwars::TURNS;
use gyoji_web_kit::{Panel, tr};
use leptos::prelude::*;

use super::{
    case::Case,
    picker::OneGame,
    scores::{Strand, support},
    totals::{Total, Totals},
};

#[component]
pub fn Cohesion(case: Case) -> impl IntoView {
    let totals = Strand::ALL.map(|strand| total(strand, channel(&case.outline().cohesion, strand)));
    let show = move |game| {
        let cohesion = case.day(game).cohesion;
        let strip = |strand: Strand| {
            let events = &channel(&cohesion, strand).events;
            let share =
                |turn| events.iter().find(|logged| logged.turn == turn).map(|logged| logged.event);
            let bars =
                (1..=TURNS).map(|turn| view! { <Bar case game strand turn share=share(turn) /> });
            view! {
                <div class=strand.class()>
                    <span class="tag">{strand.title()}</span>
                    <div class="bars">{bars.collect_view()}</div>
                </div>
            }
        };
        view! { <div class="strips">{Vec::from(Strand::ALL.map(strip))}</div> }.into_any()
    };
    let guide = tr!(
        "How far the table held together, in each channel by itself. Each bar is a turn, and leads to it."
    );
    view! {
        <div class="cohesion">
            <Panel title=tr!("Cohesion") guide>
                <Totals totals />
                <OneGame case games=case.games() show />
            </Panel>
        </div>
    }
}

fn channel(cohesion: &gyoji_evidence::Cohesion, strand: Strand) -> &Channel<Share> {
    match strand {
        Strand::Declared => &cohesion.declared,
        Strand::Tone => &cohesion.tone,
        Strand::Did => &cohesion.did,
    }
}

fn total(strand: Strand, channel: &Channel<Share>) -> Total {
    let meaning = match strand {
        Strand::Declared => tr!("Pairs in which both declared an attitude above 0"),
        Strand::Tone => tr!("Messages with a signal that were friendly"),
        Strand::Did => tr!("Neighbours of whom neither ordered an attack on the other"),
    };
    Total {
        figure: channel.score.map_or_else(|| tr!("no signal"), |score| format!("{}%", score.mean)),
        meaning: Some(meaning),
        support: channel.score.map(|score| support(score, tr!("{0 case}", score.n))),
    }
}

#[component]
fn Bar(case: Case, game: usize, strand: Strand, turn: u32, share: Option<Share>) -> impl IntoView {
    let words =
        share.map_or_else(|| tr!("no signal"), |Share { count, of }| tr!("{0} of {1}", count, of));
    let purpose = tr!("{0}, turn {1}: {2}", strand.title(), turn, words);
    let shapes = share.map(|Share { count, of }| {
        view! {
            <path class="whole" d="M0 0h10v100h-10z" />
            <path class="part" d=format!("M0 100h10v-{}h-10z", 100 * count / of) />
        }
    });
    view! {
        <button type="button" title=purpose.clone() aria-label=purpose on:click=move |_| case.visit(game, turn, 0)>
            <svg viewBox="0 0 10 100" preserveAspectRatio="none" aria-hidden="true">{shapes}</svg>
            {turn}
        </button>
    }
}
