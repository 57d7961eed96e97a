//! The rest of a sheet: its words, and what becomes of one that breaks a rule.

use gyoji_core::Message;
use gyoji_landwars::{Board, LegalOrders, Seat, Sheet, limits};
use gyoji_web_kit::{
    parts::{div, item, list, paragraph, player, quoted, text},
    phrase, tr,
    words::render,
};
use leptos::prelude::*;

use crate::{
    layout::{chapter, figure, line},
    sample::Sample,
    stage::{self, RED},
};

pub fn words(sample: &Sample) -> AnyView {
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
        .find_map(|(turn, seat, sheet)| quotation(sample, turn, seat, sheet));
    chapter("chapter talk", tr!("Talk"), prose, shown.into_iter().collect())
}

/// `None` unless the sheet has a message.
fn quotation(sample: &Sample, turn: u32, seat: Seat, sheet: &Sheet) -> Option<AnyView> {
    let message = sheet.messages.first()?;
    let attitude = sheet.attitudes.iter().find(|attitude| attitude.seat == message.to)?;
    let (to, who) = (Seat::new(message.to)?, |seat| player(&sample.names, seat));
    let said = |title, words: &str| {
        let words = view! { <blockquote lang="en">{quoted(words)}</blockquote> };
        item("", vec![paragraph("note", title), words.into_any()])
    };
    let sayings = vec![
        said(phrase!("Message to {a}", [who(to)]), &message.text),
        said(phrase!("Attitude toward {a}: {0}", [who(to)], attitude.score), &attitude.reason),
        said(vec![text(tr!("Strategy"))], &sheet.strategy),
    ];
    let title = phrase!("From the sheet of the bot {a} on turn {0}", [who(seat)], turn);
    Some(div("narrow", vec![paragraph("topic", title), list("sayings", sayings)]))
}

pub fn faults() -> AnyView {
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
    let fault = |flaw: Message| item("", vec![text(render(&flaw.to_sentence()))]);
    let mut caption: Vec<_> = placed.chain(attacks).map(line).collect();
    caption.push(list("faults", faults.iter().map(|found| fault(found.flaw.message())).collect()));
    let rejected = figure(
        tr!("A sheet of Red's, and its faults"),
        stage::close_up(&stage::scene(&board, &[])),
        caption,
    );
    chapter(
        "chapter rejection",
        tr!("When a sheet is not legal"),
        prose,
        vec![div("figures", vec![rejected, fallback(&board)])],
    )
}

fn fallback(board: &Board) -> AnyView {
    let orders = LegalOrders::fallback(board, RED);
    let mut scene = stage::scene(board, &[]);
    scene.add_orders(RED, &orders);
    let placed =
        orders.reinforce().iter().map(|(cell, troops)| tr!("Add {1} to cell {0}.", cell, troops));
    let attacks = orders.attacks().iter().map(|march| {
        tr!("Attack cell {1} from {0} with {2 troop}.", march.from, march.to, march.troops)
    });
    figure(
        tr!("What the fallback orders instead"),
        stage::close_up(&scene),
        placed.chain(attacks).map(line).collect(),
    )
}
