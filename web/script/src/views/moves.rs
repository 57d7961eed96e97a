//! The list of moves, a page of turns at a time.

use gyoji_core::Absence;
use gyoji_web_kit::{Chip, Quoted, replay::Playhead, tr};
use gyoji_web_pictures::Names;
use leptos::{html::Div, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::reader::Reader;
use crate::report::Move;

/// Above the picture, a longer move is cut.
const CAPTION_CHARACTERS: usize = 80;

#[component]
fn Fallback(absence: Option<Absence>) -> impl IntoView {
    let why = match absence? {
        Absence::Missing => tr!("fallback: no answer in time"),
        Absence::Unavailable => tr!("fallback: could not be reached"),
        Absence::Invalid => tr!("fallback: its replies were refused"),
    };
    Some(view! { " "<span class="fallback">{why}</span> })
}

#[component]
pub fn MoveLine(made: Move, names: Names) -> impl IntoView {
    let Move { seat, mut words, absence, .. } = made;
    if let Some((end, _)) = words.char_indices().nth(CAPTION_CHARACTERS) {
        words.replace_range(end.., "…");
    }
    view! { <p class="made">{names.player(seat)}" "<strong><Quoted words /></strong><Fallback absence /></p> }
}

#[component]
pub fn Moves() -> impl IntoView {
    let reader = Reader::get();
    let turn = Memo::new(move |_| reader.place.read().turn);
    let bounds = Memo::new(move |_| reader.place.read().bounds());
    let turns = move || {
        let (moves, (first, last)) = (reader.moves.get().unwrap_or_default(), bounds.get());
        let turns = moves
            .chunk_by(|a, b| a.turn == b.turn)
            .filter(|own| (first..=last).contains(&own[0].turn));
        Vec::from_iter(turns.map(Vec::from))
    };
    let row = move |moves: Vec<Move>| {
        let own = moves[0].turn;
        let line = |Move { seat, words, absence, .. }| {
            view! { <span class="line"><Chip seat /><span><Quoted words /><Fallback absence /></span></span> }
        };
        view! {
            <li>
                // The controls reach every turn, so these are not hundreds of stops for the Tab key.
                <button
                    type="button"
                    tabindex="-1"
                    aria-current=move || (turn.get() == own).to_string()
                    on:click=move |_| reader.go_to(own)
                >
                    <span class="number">{own.to_string()}</span>
                    <span class="lines">{moves.into_iter().map(line).collect_view()}</span>
                </button>
            </li>
        }
    };
    // A later copy of the log may have other moves on the same turn.
    let key = |moves: &Vec<Move>| {
        Vec::from_iter(
            moves.iter().map(|it| (it.turn, it.seat, it.words.clone(), it.absence.is_some())),
        )
    };
    // The turns just before and just after this page.
    let neighbours = Memo::new(move |_| {
        let size = reader.story.read().outline.page_turns;
        let (before, (first, last)) = (turn.get().saturating_sub(1) / size * size, bounds.get());
        [
            Some(before).filter(|&it| it >= first.max(1)),
            Some(before + size + 1).filter(|&it| it <= last),
        ]
    });
    let onward = move |side: usize, words: String| {
        let go = move |_| neighbours.get()[side].into_iter().for_each(|turn| reader.go_to(turn));
        view! { <button type="button" class="link" hidden=move || neighbours.get()[side].is_none() on:click=go>{words}</button> }
    };
    let pane = NodeRef::<Div>::new();
    Effect::new(move || {
        turn.track();
        reader.moves.track();
        let pane = pane.get();
        request_animation_frame(move || _ = pane.and_then(|pane| bring_into_view(&pane)));
    });
    let guide = move || {
        let outline = &reader.story.read().outline;
        let secrets = (!outline.is_public)
            .then(|| tr!("Every seat's moves are listed, even any that the game keeps secret."));
        let fallbacks =
            (outline.fallbacks > 0).then(|| tr!("The fallback made {0 move}.", outline.fallbacks));
        Vec::from_iter(secrets.into_iter().chain(fallbacks)).join(" ")
    };
    view! {
        <div class="moves">
            <h3>{tr!("The moves")}</h3>
            <p class="note">{guide}</p>
            <div class="pane" tabindex="0" role="group" aria-label=tr!("The moves") node_ref=pane>
                {onward(0, tr!("Earlier moves"))}
                <ol><For each=turns key=key children=row /></ol>
                {onward(1, tr!("Later moves"))}
            </div>
        </div>
    }
}

/// It scrolls the list alone, and never the page.
fn bring_into_view(pane: &HtmlElement) -> Option<()> {
    let current =
        pane.query_selector("[aria-current=true]").ok()?.map(JsCast::unchecked_into::<HtmlElement>);
    let (top, height) = current.map_or((0, 0), |row| (row.offset_top(), row.offset_height()));
    if top < pane.scroll_top() || top + height > pane.scroll_top() + pane.client_height() {
        pane.set_scroll_top(top - (pane.client_height() - height).max(0) / 2);
    }
    Some(())
}
