//! The layout of the whole replay.

use gyoji_web_kit::{
    replay::{
        Captions, Excerpt, More, ReplayFrame, Slider, Tools, Transport, VerdictSummary, press,
    },
    tr,
};
use gyoji_web_pictures::{Canvas, Scores, Seated};
use leptos::prelude::*;

use super::{
    backstage::{Backstage, PublishersNotes, Thoughts},
    caption::{Caption, position},
    eyes::Eyes,
    headline::GameHeadline,
    moves::Moves,
    reader::Reader,
    source::ScriptFolds,
};

#[component]
pub fn Page() -> impl IntoView {
    let reader = Reader::get();
    let excerpt =
        Memo::new(move |_| reader.place.with(|place| place.range.map(|_| place.bounds())));
    let show_all = move || reader.alter(|place| place.range = None);
    view! {
        <Seated>
            <ReplayFrame class="script" label=tr!("Script game replay") on_key=move |key| press(reader.by_keys(), &key)>
                <GameHeadline />
                <VerdictSummary />
                <ScriptFolds />
                {move || excerpt.get().map(|turns| view! { <Excerpt turns show_all /> })}
                <Stage />
                <div class="foot">
                    <Tools />
                    <p class="note keys">{tr!("Keys: ← → by turn, Shift ← → by ten turns, Space to play, Home and End.")}</p>
                    <More title=tr!("Who really played")><Backstage /><PublishersNotes /></More>
                </div>
            </ReplayFrame>
        </Seated>
    }
}

#[component]
fn Stage() -> impl IntoView {
    let reader = Reader::get();
    let turn = Memo::new(move |_| reader.place.read().turn);
    let drawn =
        Memo::new(move |_| reader.frame.get().map(|frame| frame.drawn.clone()).unwrap_or_default());
    let is_behind = move || {
        let place = reader.place.get();
        reader.frame.get().is_none_or(|frame| (frame.turn, frame.seat) != (place.turn, place.seat))
    };
    let purposes =
        [tr!("Ten turns back"), tr!("Previous turn"), tr!("Next turn"), tr!("Ten turns on")];
    let place = move || reader.place.with(|it| [it.bounds().0, it.turn, it.bounds().1]);
    let scores = move || {
        let kinds = Vec::from_iter(reader.host.verdict().seats.iter().map(|player| player.kind));
        let scores =
            reader.story.read().outline.ending.as_ref().map(|ending| ending.scores.clone());
        view! { <Scores names=reader.names() kinds scores /> }
    };
    view! {
        <div class="stage">
            <div class="scene">
                // A script's picture may change its height at any turn, so the buttons stand above it.
                <Transport head=reader purposes>
                    <Slider head=reader place position=move || position(reader, turn.get()) />
                </Transport>
                <figure class="as-laid-out" aria-busy=move || is_behind().to_string()>
                    <Caption />
                    <Canvas drawn names=reader.names() />
                </figure>
                <p class="note fails" role="alert" hidden=move || !reader.is_lost.get()>
                    {tr!("The worker that runs the script has stopped, so no other turn can be drawn. Load the page again.")}
                </p>
                {move || view! { <Captions turn=turn.get() /> }}
                <Thoughts />
            </div>
            <div class="side">
                <Eyes />
                <div class="roll" tabindex="0" role="group" aria-label=tr!("The players")>{scores}</div>
                <Moves />
            </div>
        </div>
    }
}
