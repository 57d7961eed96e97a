//! Above the map: the time, and whose fog lies over it.

use gyoji_skirmish::Slot;
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::reader::Reader;
use crate::playback::Playback;

fn fog_name(fog: Option<Slot>) -> String {
    fog.map_or_else(|| tr!("No fog"), |slot| tr!("Fog of slot {0}", slot.number()))
}

/// "1:00 of 12:05"
pub fn time(playback: &Playback) -> String {
    let [now, end] =
        [&playback.now, playback.story.latest()].map(|game| playback.time_of(game.tick()));
    tr!("{0} of {1}", now, end)
}

#[component]
pub fn Caption() -> impl IntoView {
    let reader = Reader::get();
    let fog = Memo::new(move |_| reader.read(|playback| playback.fog));
    view! {
        <div class="caption">
            <h3 class="clock">
                {move || reader.read(time) + " "}
                <span class="aside">{move || tr!("tick {0}", reader.read(Playback::tick))}</span>
            </h3>
            // A picture has no buttons to show this.
            <p hidden>{move || fog.get().map(|slot| fog_name(Some(slot)))}</p>
        </div>
    }
}

#[component]
pub fn Fogs() -> impl IntoView {
    let reader = Reader::get();
    let choice = move |fog: Option<Slot>| {
        let is_chosen = move || reader.read(|playback| playback.fog == fog).to_string();
        let choose = move |_| reader.change(|playback| playback.fog = fog);
        view! { <button type="button" aria-pressed=is_chosen on:click=choose>{fog_name(fog)}</button> }
    };
    view! { <div class="choices">{Vec::from([None, Some(Slot::One), Some(Slot::Two)].map(choice))}</div> }
}
