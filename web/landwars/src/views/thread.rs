//! One conversation: what two players wrote to each other, and what they then did.

use gyoji_landwars::{CellSet, Clash, Seat};
use gyoji_web_kit::{Chip, inert_passage, tr};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, MouseEvent};

use super::{cursor::Cursor, map::Lit};
use crate::{
    mentions,
    threads::{Said, Thread},
    timeline::Moment,
};

#[component]
pub fn ThreadCard(
    cursor: Cursor,
    lit: RwSignal<Lit>,
    thread: Thread,
    turn: usize,
    /// Whether the turn after this one has been played.
    is_next_known: bool,
) -> impl IntoView {
    let Thread { pair: pair @ [one, other], earlier, latest, clashes } = thread;
    let (names, is_unfolded) = (cursor.names(), RwSignal::new(false));
    let bubbles = move |said: &[Said]| {
        let bubble = |said: &Said| view! { <Bubble lit said=said.clone() pair is_old={ said.turn < turn } /> };
        said.iter().map(bubble).collect_view()
    };
    let unfold = (!earlier.is_empty()).then(|| {
        view! {
            <button
                type="button"
                class="note link"
                aria-expanded=move || is_unfolded.get().to_string()
                on:click=move |_| is_unfolded.set(!is_unfolded.get())
            >
                {tr!("{0 earlier message}", earlier.len())}
            </button>
        }
    });
    view! {
        <li class=format!("thread pair-{one}-{other}")>
            <p class="topic">{names.short(one)}{names.short(other)}</p>
            {unfold}
            {move || is_unfolded.get().then(|| bubbles(&earlier))}
            {bubbles(&latest)}
            <Sequel cursor clashes turn is_next_known />
        </li>
    }
}

/// Pointing at it lights the cells that it names, and pointing at one of their numbers lights that alone.
#[component]
fn Bubble(lit: RwSignal<Lit>, said: Said, pair: [Seat; 2], is_old: bool) -> impl IntoView {
    let Said { turn, from, text, scores } = said;
    let text = inert_passage(&text);
    let pieces = mentions::pieces(&text, &scores);
    let mut all = CellSet::default();
    pieces.iter().flat_map(|(_, cells)| cells.iter()).for_each(|cell| _ = all.insert(cell));
    let point = move |cells| lit.update(|lit| lit.pointed = cells);
    let focus = move |cells| lit.update(|lit| lit.focused = cells);
    // A message that goes while it has the focus or the pointer is never told that it lost them.
    on_cleanup(move || _ = lit.try_set(Lit::default()));
    let piece = |(words, cells): (&str, CellSet)| {
        match cells.is_empty() {
        true => words.to_owned().into_any(),
        false => view! {
            <mark on:pointerenter=move |_| point(cells) on:pointerleave=move |_| point(all)>{words.to_owned()}</mark>
        }
        .into_any(),
    }
    };
    // On a phone the lit board covers the top of the screen. Focusing scrolls the message out from under it.
    let uncover = |click: MouseEvent| {
        _ = click.current_target().map(|it| it.unchecked_into::<HtmlElement>().focus())
    };
    let side = if from == pair[0] { "left" } else { "right" };
    view! {
        <div
            class=format!("message {side} s{from}")
            tabindex=(!all.is_empty()).then_some("0")
            on:pointerenter=move |_| point(all)
            on:pointerleave=move |_| point(CellSet::default())
            on:click=uncover
            on:focus=move |_| focus(all)
            on:blur=move |_| focus(CellSet::default())
        >
            <Chip seat=from.index() />
            <p class="words">
                {is_old.then(|| view! { <span class="tag">{tr!("Turn {0}", turn)}</span> })}
                <bdi>{pieces.into_iter().map(piece).collect_view()}</bdi>
            </p>
        </div>
    }
}

/// The pair's battles on this turn and the next.
#[component]
fn Sequel(cursor: Cursor, clashes: Vec<Clash>, turn: usize, is_next_known: bool) -> impl IntoView {
    let attack = move |&Clash { turn, attack, battle, .. }: &Clash| {
        let moment = Moment::new(turn, Some(attack));
        let words = if battle.captured {
            tr!("takes {0}", battle.to)
        } else {
            tr!("fails at {0}", battle.to)
        };
        view! {
            <button
                type="button"
                aria-current=move || (cursor.place().0 == moment).to_string()
                on:click=move |_| cursor.visit(moment)
            >
                <Chip seat=battle.seat.index() />
                {words}
            </button>
        }
    };
    let of_one_turn = |clashes: &[Clash]| {
        let when = if clashes[0].turn == turn { tr!("This turn") } else { tr!("Next turn") };
        view! { <p class="sequel"><span class="tag">{when}</span>{clashes.iter().map(attack).collect_view()}</p> }
    };
    let peace = clashes.is_empty().then(|| match is_next_known {
        true => tr!("No battle between them, on this turn or the next."),
        false => tr!("No battle between them on this turn."),
    });
    view! {
        {clashes.chunk_by(|a, b| a.turn == b.turn).map(of_one_turn).collect_view()}
        {peace.map(|words| view! { <p class="sequel note">{words}</p> })}
    }
}
