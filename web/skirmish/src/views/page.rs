//! The layout of the whole replay.

use gyoji_skirmish::{Slot, Story};
use gyoji_web_kit::{
    replay::{
        Captions, Excerpt, More, ReplayFrame, Slider, Tools, Transport, VerdictSummary,
        notes::{Note, Notes},
        press,
    },
    tr,
};
use leptos::prelude::*;

use super::{
    caption::{Caption, Fogs, time},
    conduct::Conduct,
    graphs::Graphs,
    headline::{KeyMoments, MatchHeadline},
    map::{Key, Map, steer},
    reader::Reader,
    replies::Replies,
    scores::{Chosen, Scores},
};
use crate::playback::Playback;

#[component]
pub fn Page() -> impl IntoView {
    let reader = Reader::get();
    let on_key = move |key| {
        steer(reader, &key);
        press(reader, &key);
    };
    let excerpt = Memo::new(move |_| reader.read(Playback::excerpt));
    let show_all = move || reader.alter(|playback| playback.range = None);
    let scope = tr!(
        "Whether an answer came late, and what each bot was shown, rest on the referee's word."
    );
    let keys = tr!(
        "Keys: ← → by ten seconds, Shift ← → by tick, Space to play, + and − to zoom, W A S D to pan."
    );
    view! {
        <ReplayFrame class="skirmish" label=tr!("Skirmish replay") on_key>
            <MatchHeadline />
            <div class="checked">
                <VerdictSummary />
                <p class="note">{scope}</p>
            </div>
            {move || match excerpt.get() {
                Some(turns) => view! { <Excerpt turns show_all /> }.into_any(),
                None => view! { <KeyMoments /> }.into_any(),
            }}
            <div class="stage"><Field /><div class="side"><Scores /><Graphs /></div></div>
            <div class="foot">
                <Replies />
                <Tools />
                <p class="note keys">{keys}</p>
                <More title=tr!("Rejected actions, missed ticks, and the notes in the log")>
                    <Conduct />
                    <Notes notes=notes(&reader.story()) />
                </More>
            </div>
        </ReplayFrame>
    }
}

/// The map, and what moves it.
#[component]
fn Field() -> impl IntoView {
    let reader = Reader::get();
    let tick = Memo::new(move |_| reader.read(Playback::tick));
    let purposes =
        [tr!("Back ten seconds"), tr!("Back one tick"), tr!("On one tick"), tr!("On ten seconds")];
    let place = move || reader.read(|it| [it.bounds().0, it.tick(), it.bounds().1]);
    let position = move || tr!("{0}, tick {1}", reader.read(time), tick.get());
    view! {
        <div class="field">
            {move || view! { <Captions turn=tick.get() /> }}
            <Caption />
            <Fogs />
            <Map />
            <Transport head=reader purposes><Slider head=reader place position /></Transport>
            <Key />
            <Chosen />
        </div>
    }
}

fn notes(story: &Story) -> Vec<Note> {
    let mut notes = Note::all_of("", story.header.meta.as_ref());
    for (slot, player) in Slot::BOTH.into_iter().zip(&story.header.seats) {
        let scope = &tr!("Slot {0}: ", slot.number());
        notes.extend(Note::all_of(scope, player.meta.as_ref()));
        notes.extend(Note::answered_by(scope, &story.answered_by[slot as usize]));
    }
    notes.extend(Note::all_of("", story.end_meta.as_ref()));
    notes
}
