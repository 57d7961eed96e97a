//! Each model's latest reply at the reader's moment, with its reasoning.

use gyoji_core::inert;
use gyoji_skirmish::Slot;
use gyoji_web_kit::{
    Panel,
    replay::{Reasoning, testimony::Verbatim, tries},
    tr,
};
use leptos::prelude::*;

use super::{player::Player, reader::Reader};
use crate::playback::Playback;

/// Its place among the story's replies. A reply tells what its slot sees, so the other's fog hides it.
fn latest(playback: &Playback, slot: Slot) -> Option<usize> {
    let replies = &playback.story.replies;
    let so_far = replies.partition_point(|said| said.tick <= playback.now.tick());
    let latest = replies[..so_far].iter().rposition(|said| said.seat as usize == slot as usize);
    latest.filter(|_| playback.fog.is_none_or(|own| own == slot))
}

#[component]
pub fn Replies() -> impl IntoView {
    let reader = Reader::get();
    let [one, two] =
        Slot::BOTH.map(|slot| Memo::new(move |_| reader.read(|playback| latest(playback, slot))));
    view! {
        <Show when=move || one.get().or(two.get()).is_some()>
            <Panel title=tr!("The models' replies") guide=tr!("The latest from each, at this moment of the match.")>
                <div class="replies">
                    <Show when=move || one.get().is_some()><Reply of=Slot::One index=one /></Show>
                    <Show when=move || two.get().is_some()><Reply of=Slot::Two index=two /></Show>
                </div>
            </Panel>
        </Show>
    }
}

#[component]
fn Reply(of: Slot, index: Memo<Option<usize>>) -> impl IntoView {
    let reader = Reader::get();
    let name = inert(&reader.story().header.seats[of as usize].name);
    let said = move || index.get().map(|index| reader.story().replies[index].clone());
    let when = move || {
        let said = said()?;
        let time = reader.peek(|playback| playback.time_of(said.tick));
        Some(if said.abridged {
            tr!("at {0}; the log has only its start", time)
        } else {
            tr!("at {0}", time)
        })
    };
    let label = tr!("The reply of {0}", name);
    view! {
        <div>
            <p class="topic"><Player of />" "<span class="aside">{when}</span></p>
            <Reasoning name tries=move || tries(&said()) />
            {move || said().map(|said| view! { <Verbatim name=label.clone() words=said.reply.without_reasoning() /> })}
        </div>
    }
}
