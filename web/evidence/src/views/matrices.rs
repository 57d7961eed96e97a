//! The three channels, side by side, from each of six players toward each other one.

use gyoji_landwars::Seat;
use gyoji_web_kit::{Panel, tr, words::render};
use leptos::{html::Div, prelude::*};
use web_sys::FocusOptions;

use super::{
    case::Case,
    matrix::{LETTERS, Matrix, Selection, Symbol},
    meeting::Meeting,
    picker::Picker,
    scores::Strand,
};
use crate::grid;

#[component]
pub fn Matrices(case: Case) -> impl IntoView {
    let (shown, chosen) = (RwSignal::new(case.outline().regulars.clone()), RwSignal::new(None));
    let events = NodeRef::<Div>::new();
    let open = Callback::new(move |pair| {
        chosen.set(Some(pair));
        let Some(events) = events.get_untracked() else { return };
        request_animation_frame(move || {
            let options = FocusOptions::new();
            options.set_prevent_scroll(true);
            events.focus_with_options(&options).ok();
            events.scroll_into_view();
        });
    });
    let selection = Selection { shown, chosen, open };
    let cast = (0..Seat::COUNT).map(move |row| view! { <li><Member case shown row /></li> });
    let matrices = Strand::ALL.map(|strand| view! { <Matrix case strand selection /> });
    let meeting = move || chosen.get().map(|(from, to)| view! { <Meeting case from to /> });
    let guide = tr!(
        "Each row is one player, toward the player in each column. Under a score are the ends of its 95% \
         interval, and its sample size, n. Choose a score to see the events behind it."
    );
    view! {
        <div class="channels">
            <Panel title=tr!("Three channels, kept apart") guide>
                <ul class="cast">{cast.collect_view()}</ul>
                <div class="matrices">{Vec::from(matrices)}</div>
                <div class="meeting" tabindex="-1" node_ref=events>{meeting}</div>
            </Panel>
        </div>
    }
}

/// Says who has a row, or lets the reader choose if there are more players than rows.
#[component]
fn Member(case: Case, shown: RwSignal<Vec<usize>>, row: usize) -> impl IntoView {
    let players = case.outline().players.len();
    if players > Seat::COUNT {
        let options = (0..players).map(|player| (player, case.name(player))).collect();
        let chosen = Signal::derive(move || shown.read()[row]);
        let choose = move |player| grid::seat(&mut shown.write(), row, player);
        return view! { <Picker title=LETTERS[row] options chosen choose /> }.into_any();
    }
    view! {
        {case.is_season().then(|| view! { <Symbol case row /> })}
        {case.player(row)}
        <span class="tag">{render(&case.outline().players[row].kind.word())}</span>
    }
    .into_any()
}
