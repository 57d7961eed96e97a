//! One turn: the news, the sheet, and the button that plays it.

use gyoji_core::Game;
use gyoji_landwars::{Event, View};
use gyoji_web_editor::{Editor, explain};
use gyoji_web_hexes::{Names, Scene};
use gyoji_web_kit::{phrase, tr, words::render};
use gyoji_web_playing::Title;
use leptos::{ev::MouseEvent, prelude::*};

use super::{
    news::{self, Battles, Talk},
    say::Say,
    table::{Storing, Table},
};
use crate::game::{ADVISER, Draft, Played, Saved};

#[component]
pub fn Turn(table: Table, saved: Saved, played: Played) -> impl IntoView {
    let (game, seat, seed) = (played.recorder.game(), saved.seat, saved.seed);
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
    let warning = move || {
        (!is_kept.get())
            .then(|| tr!("This browser will not save the game, so leaving the page ends it."))
    };

    let (names, events) =
        (Names::from(played.names()), news::own_events(&played.last_events, seat));
    let (turn, lede) = (view.turn, lede(&view, &names, &events));
    let editor = view! { <Editor names=names.clone() board=board.get_value() seat sheet=orders /> };
    let say = view! { <Say names=names.clone() seat words is_open=table.are_words_open /> };
    let news = (turn > 1).then(|| {
        view! {
            <div class="halves">
                <Battles names=names.clone() own=seat scene=Scene::of_sight(&view.sight) events />
                <Talk names own=seat messages=view.messages.clone() />
            </div>
        }
    });
    view! {
        <div class="turn">
            <Title takes_focus=table.in_use.get_value() words=tr!("Turn {0} of {1}", turn, view.turns) />
            <p class="lede">{lede}</p>
            <p class="refusal">{warning}</p>
            {editor}
            {say}
            {news}
            <div class="bar">
                <div class="state">
                    <p class="refusal" role="alert">{move || problem.get()}</p>
                    <p class="note" role="status">{move || state.get()}</p>
                </div>
                <button type="button" class="action" on:click=suggest>{tr!("Suggest orders")}</button>
                <button type="button" class="action main" on:click=submit>{tr!("Play turn {0}", turn)}</button>
            </div>
        </div>
    }
}

fn lede(view: &View, names: &Names, events: &[Event]) -> AnyView {
    let (you, cells) = (names.player(view.sight.seat), view.sight.cells.len());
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
    view! { {standing}" "{more} }.into_any()
}
