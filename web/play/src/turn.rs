//! One turn: the news, the sheet, and the button that plays it.

use gyoji_core::Game;
use gyoji_landwars::{Event, View};
use gyoji_web_editor::{editor, explain};
use gyoji_web_kit::{
    parts::{div, paragraph, player, text},
    phrase, tr,
    words::render,
};
use leptos::{ev::MouseEvent, prelude::*};

use crate::{
    erase::erase,
    game::{ADVISER, Draft, Played, Saved},
    news,
    table::{Storing, Table},
    words,
};

pub fn turn(table: Table, saved: Saved, played: &Played) -> AnyView {
    let (game, seat, seed) = (played.recorder.game().clone(), saved.seat, saved.seed);
    let view = game.view(seat, "");
    let orders = RwSignal::new(saved.draft.orders.clone());
    let words = RwSignal::new(saved.draft.words.clone());
    let advised = RwSignal::new(saved.draft.advised);
    let draft = move || Draft { orders: orders.get(), words: words.get(), advised: advised.get() };
    let (saved, board) = (StoredValue::new(saved), StoredValue::new(game.state().board.clone()));

    let (problem, is_kept) = (RwSignal::new(String::new()), RwSignal::new(true));
    Effect::new(move || {
        saved.write_value().draft = draft();
        let storing = untrack(|| table.store(Some(&saved.get_value())));
        is_kept.set(!matches!(storing, Storing::Refused));
        problem.set(String::new());
    });
    let submit = move |event: MouseEvent| {
        // A reader may have set their double click to be slower than the table's shield lasts.
        if event.detail() > 1 {
            return;
        }
        let sheet = words.read().on(orders.get(), seat);
        if let Err(faults) = sheet.validate(&board.read_value(), seat) {
            return problem.set(explain(&faults[0]));
        }
        match saved.get_value().submit(draft()) {
            Ok(next) => table.set(Some(next)),
            Err(why) => problem.set(render(&why.to_sentence())),
        }
    };
    let suggestion = ADVISER.answer(&view, &seed).sheet;
    let suggest = move |_| {
        orders.set(suggestion.clone());
        advised.set(true);
    };
    let budget = i64::from(view.sight.budget);
    let state = Memo::new(move |_| {
        let placed: i64 = orders.read().reinforce.iter().map(|order| order.troops).sum();
        match (budget - placed, advised.get()) {
            (left @ 1.., _) => tr!("{0 new troop} still to place, or lose.", left),
            (_, true) => tr!("The log will say that a bot suggested this turn's orders."),
            (_, false) => String::new(),
        }
    });
    let bar = view! {
        <div class="bar">
            <div class="state">
                <p class="refusal" role="alert">{move || problem.get()}</p>
                <p class="note" role="status">{move || state.get()}</p>
            </div>
            <button type="button" class="action" on:click=suggest>{tr!("Suggest orders")}</button>
            <button type="button" class="action main" on:click=submit>{tr!("Play turn {0}", view.turn)}</button>
        </div>
    };
    let warning = move || {
        let words = tr!("This browser will not save the game, so leaving the page ends it.");
        if is_kept.get() { text("") } else { paragraph("refusal", vec![text(words)]) }
    };

    let events = news::own_events(&played.last_events, seat);
    let mut parts = vec![
        table.headline(vec![text(tr!("Turn {0} of {1}", view.turn, view.turns))]),
        lede(&view, &events),
        warning.into_any(),
        editor(played.names(), game, seat, orders),
        words::form(&view.names, seat, words),
    ];
    if view.turn > 1 {
        parts.push(div("halves", vec![news::battles(&view, &events), news::talk(&view)]));
    }
    parts.extend([bar.into_any(), abandon(table)]);
    div("turn", parts)
}

fn lede(view: &View, events: &[Event]) -> AnyView {
    let (you, cells) = (player(&view.names, view.sight.seat), view.sight.cells.len());
    let (standing, more) = match view.turn {
        1 => (
            phrase!("You are {a}, with {0 cell}.", [you], cells),
            tr!(
                "Place your new troops, order your attacks, and play the turn. All six seats move at once."
            ),
        ),
        _ => (
            phrase!(
                "You are {a}, with {0 cell}: No. {1} in land and No. {2} in troops.",
                [you],
                cells,
                view.ranks.territory,
                view.ranks.troops
            ),
            news::in_brief(view, events),
        ),
    };
    paragraph("lede", standing.into_iter().chain([text(" "), text(more)]).collect())
}

fn abandon(table: Table) -> AnyView {
    let words =
        [tr!("Give up"), tr!("The game is erased, and leaves no log."), tr!("Erase this game")];
    erase(table, "abandon", words)
}
