//! The turn's conversations, beside the board.

use gloo::timers::callback::Timeout;
use gyoji_landwars::{Event, Seat};
use gyoji_web_kit::{replay::Playhead, tr};
use leptos::{html::Ul, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::{cursor::Cursor, map::Lit, thread::ThreadCard};
use crate::{threads::threads, timeline::Step};

#[component]
pub fn Talk(cursor: Cursor, lit: RwSignal<Lit>) -> impl IntoView {
    let list = NodeRef::<Ul>::new();
    let listed = Memo::new(move |_| {
        let (turn, story) = (cursor.turn(), cursor.story());
        // A later turn can add to what followed this one.
        (turn, story.chapters.len().min(turn + 1))
    });
    let threads = move || threads(&untrack(|| cursor.story()), listed.get().0);
    let guide = move || match (cursor.turn(), threads().len()) {
        (0, _) => tr!("Nobody has spoken yet."),
        (_, 0) => tr!("Nobody wrote on this turn."),
        (_, count) => tr!(
            "{0 conversation}, which all can read. Point at a message to light the cells that it names.",
            count
        ),
    };
    let cards = move || {
        let (turn, known) = listed.get();
        let is_next_known = known > turn;
        let card = |thread| view! { <ThreadCard cursor lit thread turn is_next_known /> };
        threads().into_iter().map(card).collect_view()
    };
    // Each turn starts at the top. A reader who stops at a battle is shown what its two players said.
    Effect::new(move |_: Option<Option<Timeout>>| {
        listed.track();
        let pair = fighters(cursor).filter(|_| !cursor.is_playing());
        // The cards of a new turn may not be drawn yet.
        list.get().map(|list| Timeout::new(0, move || scroll_to(&list, pair)))
    });
    view! {
        <div class="talk">
            <h3>{move || if cursor.turn() == 0 { tr!("Table talk") } else { tr!("Table talk, turn {0}", cursor.turn()) }}</h3>
            <p class="note">{guide}</p>
            <ul node_ref=list tabindex="0" aria-label=tr!("Conversations")>{cards}</ul>
        </div>
    }
}

/// The two players of the battle on show, with the lower seat first.
fn fighters(cursor: Cursor) -> Option<[Seat; 2]> {
    let (story, (moment, _)) = (cursor.story(), cursor.place());
    let Step::Attacks(number) = moment.step else { return None };
    let Event::Battle(battle) = moment.chapter(&story)?.attacks().nth(number.checked_sub(1)?)?
    else {
        return None;
    };
    Some([battle.seat.min(battle.defender?), battle.seat.max(battle.defender?)])
}

/// Only the list scrolls, and never the page around it.
fn scroll_to(list: &HtmlElement, pair: Option<[Seat; 2]>) {
    let card =
        pair.and_then(|[one, other]| list.query_selector(&format!(".pair-{one}-{other}")).ok()?);
    let card = card.map(JsCast::unchecked_into::<HtmlElement>);
    let (left, top) = card.map_or((0, 0), |card| (card.offset_left(), card.offset_top()));
    list.scroll_to_with_x_and_y(left.into(), top.into());
}
