//! The rest of a sheet: its words, and what becomes of one that breaks a rule.

use gyoji_landwars::{Board, LegalOrders, Seat, Sheet, limits};
use gyoji_web_hexes::Names;
use gyoji_web_kit::{Quoted, phrase, tr, words::render};
use leptos::prelude::*;

use crate::{
    chapter::Chapter,
    close_up::CloseUp,
    sample::Sample,
    stage::{self, RED},
};

#[component]
pub fn Talk(sample: StoredValue<Sample>) -> impl IntoView {
    let sample = sample.read_value();
    let prose = vec![
        tr!(
            "A sheet also holds words: up to {0} messages, a statement of strategy, and an attitude toward each rival, from −{1} to {1}, with a reason. Every player reads every message on the next turn, whoever it is addressed to. Strategies and attitudes are for readers of the log.",
            limits::MESSAGES,
            limits::SCORE
        ),
        tr!(
            "Words move no troop. The rules know no alliance, gift or support, so a truce lasts only as long as both sides keep to it."
        ),
    ];
    let sheets = (1..).zip(&sample.turns).flat_map(|(turn, (inputs, _))| {
        inputs.iter().filter_map(move |(seat, input)| Some((turn, seat, input.sheet()?)))
    });
    let shown = sheets
        .skip(Seat::COUNT)
        .find_map(|(turn, seat, sheet)| quotation(&sample.names.clone().into(), turn, seat, sheet));
    view! { <Chapter class="talk" title=tr!("Talk") prose>{shown}</Chapter> }
}

/// `None` unless the sheet has a message.
fn quotation(names: &Names, turn: u32, seat: Seat, sheet: &Sheet) -> Option<AnyView> {
    let message = sheet.messages.first()?;
    let attitude = sheet.attitudes.iter().find(|attitude| attitude.seat == message.to)?;
    let to = Seat::new(message.to)?;
    let said = |title: Vec<AnyView>, words: &str| {
        view! { <li><p class="note">{title}</p><blockquote lang="en"><Quoted words=words.to_owned() /></blockquote></li> }
    };
    let quotation = view! {
        <div class="narrow">
            <p class="topic">{phrase!("From the sheet of the bot {a} on turn {0}", [names.player(seat)], turn)}</p>
            <ul class="sayings">
                {said(phrase!("Message to {a}", [names.player(to)]), &message.text)}
                {said(phrase!("Attitude toward {a}: {0}", [names.player(to)], attitude.score), &attitude.reason)}
                {said(vec![tr!("Strategy").into_any()], &sheet.strategy)}
            </ul>
        </div>
    };
    Some(quotation.into_any())
}

#[component]
pub fn Faults() -> impl IntoView {
    let prose = vec![
        tr!(
            "One fault rejects the whole sheet. The player is given the list of its faults, and one more try."
        ),
        tr!(
            "If a player is rejected twice, is too late, or cannot be reached, the fallback plays for it. That puts every new troop on the seat's weakest cell, and sends at most two troops against the weakest foreign cell that it can reach. The log marks such a turn, so that it is never taken for the player's choice."
        ),
    ];
    let board = stage::opening(&[(14, 1), (28, 1)]);
    let sheet = stage::sheet(&[(6, 7)], &[(9, 25, 2), (10, 28, 3)], None);
    let placed =
        sheet.reinforce.iter().map(|order| tr!("Add {1} to cell {0}.", order.cell, order.troops));
    let attacks = sheet.attacks.iter().map(|order| {
        tr!("Attack cell {1} from {0} with {2 troop}.", order.from, order.to, order.troops)
    });
    let faults = sheet.validate_orders(&board, RED).err().unwrap_or_default();
    let faults = faults
        .iter()
        .map(|found| view! { <li>{render(&found.flaw.message().to_sentence())}</li> })
        .collect_view();
    let orders = placed.chain(attacks).map(|words| view! { <p>{words}</p> }).collect_view();
    let scene = stage::scene(&board, &[]);
    view! {
        <Chapter class="rejection" title=tr!("When a sheet is not legal") prose>
            <div class="figures">
                <CloseUp title=tr!("A sheet of Red's, and its faults") scene>
                    {orders}
                    <ul class="faults">{faults}</ul>
                </CloseUp>
                <Fallback board />
            </div>
        </Chapter>
    }
}

#[component]
fn Fallback(board: Board) -> impl IntoView {
    let orders = LegalOrders::fallback(&board, RED);
    let mut scene = stage::scene(&board, &[]);
    scene.add_orders(RED, &orders);
    let placed =
        orders.reinforce().iter().map(|(cell, troops)| tr!("Add {1} to cell {0}.", cell, troops));
    let attacks = orders.attacks().iter().map(|march| {
        tr!("Attack cell {1} from {0} with {2 troop}.", march.from, march.to, march.troops)
    });
    let orders = placed.chain(attacks).map(|words| view! { <p>{words}</p> }).collect_view();
    view! { <CloseUp title=tr!("What the fallback orders instead") scene>{orders}</CloseUp> }
}
