//! The guide's chapters, in order.

use gyoji_landwars::{Cell, TURNS};
use gyoji_web_kit::{Phrases, tr};
use leptos::prelude::*;

use crate::{
    battle::Dice,
    ending::{Season, Winning},
    overview::{Overview, Sight},
    sample::Sample,
    sheet::{Faults, Talk},
    turn::{Precedence, Steps},
};

#[component]
pub fn Page() -> impl IntoView {
    let sample = StoredValue::new(Sample::play());
    let lede = tr!(
        "Six players contest {0} cells for {1} turns. They all move at once, talk in public, and are bound by nothing that they say. Whoever holds the most cells at the end wins.",
        Cell::COUNT,
        TURNS
    );
    view! {
        <div class="guide">
            <h2><Phrases words=tr!("How Land Wars is played") /></h2>
            <p class="lede">{lede}</p>
            <Overview sample />
            <Sight sample />
            <Steps />
            <Dice />
            <Precedence />
            <Talk sample />
            <Faults />
            <Winning sample />
            <Season sample />
            <a class="onward" href="?view=play" data-inside="">{tr!("Play a game against the bots")}</a>
        </div>
    }
}
