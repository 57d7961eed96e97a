//! The layout of the whole replay.

use gyoji_web_kit::{
    replay::{
        Captions, Excerpt, More, ReplayFrame, Slider, Tools, Transport, VerdictSummary, press,
    },
    tr,
};
use leptos::prelude::*;

use super::{
    backstage::{Backstage, PublishersNotes},
    calendar::Calendar,
    caption::{Announcement, Caption},
    cast::Cast,
    headline::StoryHeadline,
    moments::KeyMoments,
    place::Place,
    reader::Reader,
    ring::Ring,
    thread::Thread,
    viewpoints::Viewpoints,
};

#[component]
pub fn Page() -> impl IntoView {
    let reader = Reader::get();
    let excerpt = Memo::new(move |_| reader.reading.read().excerpt());
    let show_all = move || reader.alter(|reading| reading.range = None);
    view! {
        <ReplayFrame class="scenario" label=tr!("Scenario replay") on_key=move |key| press(reader, &key)>
            <StoryHeadline />
            <VerdictSummary />
            {move || excerpt.get().map(|turns| view! { <Excerpt turns show_all /> })}
            <KeyMoments />
            <Stage />
            <div class="compass"><Calendar /><Viewpoints /></div>
            <Announcement />
            <div class="foot">
                <Tools />
                <p class="note keys">{tr!("Keys: ← → by part, Shift ← → by step, Space to play, Home and End.")}</p>
                <More title=tr!("The cast, and who really played")>
                    {move || view! { <Cast scene=reader.scene.get() /> }}
                    <Backstage />
                    <PublishersNotes />
                </More>
            </div>
        </ReplayFrame>
    }
}

#[component]
fn Stage() -> impl IntoView {
    let reader = Reader::get();
    let turn = Memo::new(move |_| reader.reading.read().turn());
    let picture = move || match reader.focus.get() {
        scene if scene.story.has_votes() => view! { <Ring scene /> }.into_any(),
        scene => view! { <Place scene /> }.into_any(),
    };
    let purposes = [tr!("Previous part"), tr!("Step back"), tr!("Step on"), tr!("Next part")];
    let place = move || reader.reading.with(|it| [it.bounds().0, it.index, it.bounds().1]);
    let position = move || {
        let scene = reader.scene.get();
        tr!("{0}, step {1}", scene.title(scene.part()), scene.index - scene.part().beats.start + 1)
    };
    view! {
        <div class="stage">
            <div class="picture">
                {move || view! { <Captions turn=turn.get() /> }}
                {move || view! { <Caption scene=reader.focus.get() /> }}
                {picture}
            </div>
            <Thread />
            <Transport head=reader purposes><Slider head=reader place position /></Transport>
        </div>
    }
}
