//! A published game's own page, on which the replay takes the place of the publisher's account.

use gyoji_core::Pins;
use gyoji_summary::{
    Settings,
    page::{GamePage, Page, Remark},
};
use gyoji_web_pages::{GameView, Links, Opened, describe};
use leptos::prelude::*;
use web_sys::Event;

use super::{
    replay::{Analysis, Replay, Stage, Toolbar},
    site::Site,
};

/// `pins` are the reader's.
#[component]
pub fn PublishedGame(page: GamePage, settings: Settings, pins: Pins) -> impl IntoView {
    document().set_title(&describe(&settings, &Page::Game(page.clone().into())).0);
    let name = page.card.link.title.clone();
    let replay = Replay::new(Site::get(), Opened { pins, ..Links::get().opened(&page.card.link) });
    let replayed = Memo::new(move |_| {
        Some(Vec::from_iter(
            replay.verdict.read().as_ref()?.seats.iter().map(|seat| seat.name.clone()),
        ))
    });
    if page.card.remark == Some(Remark::Aborted) {
        replay.expect_no_more();
    }
    // If the replay cannot run, or offers to stop a slow script, it must be seen to say so.
    let has_notice = RwSignal::new(false);
    let is_waiting = Signal::derive(move || replayed.read().is_none() && !has_notice.get());
    view! {
        <GameView page settings replayed>
            <div on:error:capture=move |_| has_notice.set(true) on:slow:capture=move |_: Event| has_notice.set(true)>
                <Stage replay is_waiting />
            </div>
            <Toolbar replay />
            <Analysis replay name />
        </GameView>
    }
}
