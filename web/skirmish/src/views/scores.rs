//! How the two slots stand at the reader's moment, and the figure that the reader has chosen.

use gyoji_skirmish::{Match, Order, Price, Race, Sample, Score, Slot, Unit};
use gyoji_web_kit::{tr, words::translate};
use leptos::prelude::*;

use super::{player::Player, reader::Reader};
use crate::playback::Playback;

/// One slot's column.
#[derive(Clone, Copy, PartialEq)]
struct Holdings {
    race: Race,
    stock: Price,
    food: [i32; 2],
    counts: Sample,
    score: Score,
}

impl Holdings {
    fn of(game: &Match, slot: Slot) -> Self {
        let (side, race) =
            (&game.world().sides[slot as usize], game.setup().slots[slot as usize].race);
        Self {
            race,
            stock: side.stock,
            food: side.food,
            counts: game.sample(slot),
            score: game.world().score_parts(slot),
        }
    }
}

#[component]
pub fn Scores() -> impl IntoView {
    let reader = Reader::get();
    let both = Memo::new(move |_| {
        reader.read(|playback| Slot::BOTH.map(|slot| Holdings::of(&playback.now, slot)))
    });
    let row = move |class: &'static str, topic: String, value: fn(&Holdings) -> String| {
        let cell = move |seat: usize| view! { <td>{move || value(&both.read()[seat])}</td> };
        view! { <tr class=class><th scope="row">{topic}</th>{cell(0)}{cell(1)}</tr> }
    };
    let race = |it: &Holdings| if it.race == Race::Orc { tr!("Orc") } else { tr!("Human") };
    view! {
        <table class="scores pictured">
            <thead>
                <tr><td /><th scope="col"><Player of=Slot::One /></th><th scope="col"><Player of=Slot::Two /></th></tr>
            </thead>
            <tbody>
                {row("", tr!("Race"), race)}
                {row("", tr!("Gold"), |it| it.stock.gold.to_string())}
                {row("", tr!("Lumber"), |it| it.stock.lumber.to_string())}
                {row("", tr!("Food"), |it| format!("{}/{}", it.food[0], it.food[1]))}
                {row("", tr!("Workers"), |it| it.counts.workers.to_string())}
                {row("", tr!("Soldiers"), |it| it.counts.soldiers.to_string())}
                {row("", tr!("Buildings"), |it| it.counts.buildings.to_string())}
            </tbody>
            <tbody>
                {row("total", tr!("Score"), |it| it.score.total().to_string())}
                {row("part", tr!("from workers"), |it| it.score.workers.to_string())}
                {row("part", tr!("from soldiers"), |it| it.score.soldiers.to_string())}
                {row("part", tr!("from buildings"), |it| it.score.buildings.to_string())}
                {row("part", tr!("from funds"), |it| it.score.funds.to_string())}
            </tbody>
        </table>
        <p class="note scoring pictured">
            {tr!(
                "A unit or a building scores its price, by the share of its health that is left. Gold and lumber in stock, or paid in advance, score half. The score decides only at the time limit: a side with no building loses at once."
            )}
        </p>
    }
}

#[component]
pub fn Chosen() -> impl IntoView {
    let reader = Reader::get();
    let told = Memo::new(move |_| {
        reader.read(|playback| {
            let unit =
                playback.now.world().unit(playback.chosen?).filter(|unit| playback.shows(unit))?;
            let stats = unit.kind.stats();
            Some((format!("{} ({}) ", translate(stats.name), stats.code), facts(playback, unit)))
        })
    });
    let hint = tr!("Choose a figure on the map to see its health and its order.");
    let words = move || match told.get() {
        Some((name, facts)) => view! { <span class="topic">{name}</span>{facts} }.into_any(),
        None => view! { <span class="note">{hint.clone()}</span> }.into_any(),
    };
    view! { <p class="chosen">{words}</p> }
}

fn facts(playback: &Playback, unit: &Unit) -> String {
    let mut facts = vec![tr!("id {0}", unit.id), tr!("health {0}/{1}", unit.hp, unit.hp_max())];
    facts.extend(unit.level().map(|level| tr!("level {0}", level)));
    // A slot does not know the orders of its enemy.
    if !unit.kind.is_building() && playback.fog.is_none_or(|slot| unit.owner == slot.into()) {
        facts.push(match unit.order {
            Order::Idle => tr!("no order"),
            Order::Hold => "hold".into(),
            Order::Move { to } => format!("move {} {}", to.x, to.y),
            Order::AttackMove { to } => format!("attack_move {} {}", to.x, to.y),
            Order::Build { code, .. } => format!("build {}", code.stats().code),
            Order::Attack { target } => format!("attack {target}"),
            Order::Gather { target } => format!("gather {target}"),
            Order::Repair { target } => format!("repair {target}"),
            Order::Cast { spell, .. } => format!("cast {}", spell.name()),
        });
    }
    facts.join(" · ")
}
