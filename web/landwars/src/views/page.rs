//! The layout of the whole replay.

use gyoji_landwars::Seat;
use gyoji_web_hexes::BoardTable;
use gyoji_web_kit::{
    replay::{Captions, Excerpt, More, ReplayFrame, Tools, VerdictSummary, press},
    tr,
};
use leptos::prelude::*;

use super::{
    attitudes::Attitudes,
    caption::Caption,
    controls::{Controls, Options},
    cursor::Cursor,
    headline::GameHeadline,
    map::{self, Lit, Map},
    moments::KeyMoments,
    notes::PublishersNotes,
    provenance::Provenance,
    standings::Standings,
    strategies::Strategies,
    talk::Talk,
    territory::Territory,
};
use crate::timeline::Timeline;

#[component]
pub fn Page(cursor: Cursor) -> impl IntoView {
    let class = if cursor.names().are_long() { "landwars long-names" } else { "landwars" };
    let excerpt = Memo::new(move |_| cursor.timeline(Timeline::excerpt));
    let show_all = move || cursor.act(&Timeline::show_all_turns);
    view! {
        <ReplayFrame class label=tr!("Land Wars replay") on_key=move |key| press(cursor, &key)>
            <GameHeadline cursor />
            <VerdictSummary />
            {move || match excerpt.get() {
                Some(turns) => view! { <Excerpt turns show_all /> }.into_any(),
                None => view! { <KeyMoments cursor /> }.into_any(),
            }}
            <Stage cursor />
            <div class="foot">
                <BoardTools cursor />
                <More title=tr!("Strategies, territory, and who really played")>
                    <Strategies cursor />
                    <div class="pair"><Territory cursor /><Attitudes cursor /></div>
                    <Provenance cursor />
                    <PublishersNotes cursor />
                </More>
            </div>
        </ReplayFrame>
    }
}

/// The board, and all that stands beside it.
#[component]
fn Stage(cursor: Cursor) -> impl IntoView {
    let lit = RwSignal::new(Lit::default());
    let names = cursor.names();
    let cast = names.are_long().then(|| {
        let players = Seat::ALL.map(|seat| view! { <li>{names.player(seat)}</li> });
        view! { <ul class="cast">{Vec::from(players)}</ul> }
    });
    view! {
        <div class="stage">
            <div class="table-top">
                <Map cursor lit />
                <Controls cursor />
                {cast}
                <Options cursor />
            </div>
            <div class="news">
                {move || view! { <Captions turn=cursor.turn() /> }}
                <Caption cursor />
            </div>
            <Talk cursor lit />
            <Standings cursor />
        </div>
    }
}

#[component]
fn BoardTools(cursor: Cursor) -> impl IntoView {
    let is_tabled = RwSignal::new(false);
    let table = move || view! { <BoardTable names=cursor.names() scene=map::scene(cursor) /> };
    view! {
        <Tools>
            <button
                type="button"
                aria-pressed=move || is_tabled.get().to_string()
                on:click=move |_| is_tabled.set(!is_tabled.get())
            >
                {tr!("Board as a table")}
            </button>
        </Tools>
        {move || is_tabled.get().then(table)}
    }
}
