//! The last turn, as far as it touched the person's seat.

use gyoji_landwars::{Battle, Cancellation, Event, PublicMessage, Seat, View};
use gyoji_web_hexes::{Arrow, Board, Legend, Names, Scene};
use gyoji_web_kit::{Fold, Panel, Quoted, phrase, tr};
use leptos::prelude::*;

/// The seat's own marches, and the battles fought against it.
pub fn own_events(events: &[Event], own: Seat) -> Vec<Event> {
    let is_own = |event: &Event| match *event {
        Event::Battle(battle) => battle.seat == own || battle.defender == Some(own),
        Event::Cancelled { seat, .. }
        | Event::Fortified { seat, .. }
        | Event::FortifyCancelled { seat, .. } => seat == own,
        Event::Reinforced { .. } => false,
    };
    events.iter().copied().filter(is_own).collect()
}

pub fn in_brief(view: &View, events: &[Event]) -> String {
    let seat = view.sight.seat;
    let captures = |by_us: bool| {
        let counts = |battle: &Battle| battle.captured && (battle.seat == seat) == by_us;
        events
            .iter()
            .filter(|event| matches!(event, Event::Battle(battle) if counts(battle)))
            .count()
    };
    let letters = view.messages.iter().filter(|message| message.to == seat).count();
    tr!(
        "Last turn you captured {0 cell}, lost {1}, and were sent {2 message}.",
        captures(true),
        captures(false),
        letters
    )
}

#[component]
pub fn Battles(names: Names, own: Seat, scene: Scene, events: Vec<Event>) -> impl IntoView {
    let mut scene = scene;
    scene.arrows.extend(events.iter().filter_map(Arrow::of));
    let lines = events.iter().map(|event| told(event, &names, own)).collect_view();
    let body = match events[..] {
        [] => view! { <p>{tr!("You fought no battle.")}</p> }.into_any(),
        _ => view! {
            <ul class="events">{lines}</ul>
            <div class="inset"><Board about=tr!("Where the last turn's battles were") names scene /><Legend /></div>
        }
        .into_any(),
    };
    let guide = tr!("Your own battles, in the order in which they were fought.");
    view! { <Panel title=tr!("Last turn") guide>{body}</Panel> }
}

fn told(event: &Event, names: &Names, own: Seat) -> AnyView {
    let words = match *event {
        Event::Battle(battle) => return fought(&battle, names, own),
        Event::Cancelled { from, to, why: Cancellation::SourceLost, .. } => {
            tr!("Your attack on cell {1} was cancelled: you had lost cell {0}.", from, to)
        }
        Event::Cancelled { to, why: Cancellation::TargetOwned, .. } => {
            tr!("Another attack on cell {0} was cancelled: it was yours already.", to)
        }
        Event::Cancelled { from, to, why: Cancellation::NoTroops, .. } => {
            tr!("Your attack on cell {1} was cancelled: cell {0} had no troop to spare.", from, to)
        }
        Event::Fortified { from, to, troops, .. } => {
            tr!("You moved {2 troop} from cell {0} to cell {1}.", from, to, troops)
        }
        Event::FortifyCancelled { from, to, .. } => {
            tr!("Your move from cell {0} to cell {1} was cancelled.", from, to)
        }
        Event::Reinforced { .. } => return ().into_any(),
    };
    view! { <li>{words}</li> }.into_any()
}

fn fought(battle: &Battle, names: &Names, own: Seat) -> AnyView {
    let attacker = names.player(battle.seat);
    let defender = battle
        .defender
        .map_or_else(|| tr!("the neutral centre").into_any(), |seat| names.player(seat));
    let (class, upshot) = match (battle.seat == own, battle.captured) {
        (true, true) => ("gain", phrase!("You took cell {0} from {a}.", [defender], battle.to)),
        (true, false) => {
            ("", phrase!("You failed to take cell {0} from {a}.", [defender], battle.to))
        }
        (false, true) => ("loss", phrase!("You lost cell {0} to {a}.", [attacker], battle.to)),
        (false, false) => ("", phrase!("You held cell {0} against {a}.", [attacker], battle.to)),
    };
    let ([attack_roll, defence_roll], [attack, defence]) = (battle.rolls, battle.sums());
    let dice = tr!(
        "Attack: {0 troop} + a roll of {1} = {2}. Defence: {3} + {4} = {5}.",
        battle.troops,
        attack_roll,
        attack,
        battle.defenders,
        defence_roll,
        defence
    );
    view! { <li class=class><p>{upshot}</p><p class="note">{dice}</p></li> }.into_any()
}

#[component]
pub fn Talk(names: Names, own: Seat, messages: Vec<PublicMessage>) -> impl IntoView {
    let letter = |PublicMessage { from, to, text, .. }| {
        view! {
            <li>
                <p class="note">{phrase!("{a} to {b}", [names.player(from), names.player(to)])}</p>
                <p class="words"><Quoted words=text /></p>
            </li>
        }
    };
    let (ours, others): (Vec<_>, Vec<_>) =
        messages.into_iter().partition(|message| message.to == own);
    let [ours, others] =
        [ours, others].map(|messages| messages.into_iter().map(letter).collect_view());
    let silence = ours.is_empty().then(|| view! { <p>{tr!("Nobody wrote to you.")}</p> });
    let title = tr!("{0 message} to the other seats", others.len());
    let others = (!others.is_empty())
        .then(|| view! { <Fold title><ul class="letters">{others}</ul></Fold> });
    let guide = tr!(
        "Every message is public. The bots' lines are scripted, and they may break their word."
    );
    view! { <Panel title=tr!("Talk") guide>{silence}<ul class="letters">{ours}</ul>{others}</Panel> }
}
