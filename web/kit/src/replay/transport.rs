//! Moving through a game by buttons and a slider.

use leptos::prelude::*;

use super::keys::Playhead;
use crate::tr;

const PLAY: &str = "M8 4.5v15L20 12z";
const PAUSE: &str = "M6 5h4v14H6zm8 0h4v14h-4z";

/// `purposes` name a leap back, a step back, a step on and a leap on. The children are a
/// [`Slider`], and whatever marks its turns.
#[component]
pub fn Transport<P: Playhead>(head: P, purposes: [String; 4], children: Children) -> impl IntoView {
    let button = |purpose: String, icon: &'static str, act: fn(P)| {
        view! {
            <button type="button" title=purpose.clone() aria-label=purpose on:click=move |_| act(head)>
                <Icon outline=icon />
            </button>
        }
    };
    let [leap_back, step_back, step_on, leap_on] = purposes;
    let play = move || if head.is_playing() { tr!("Pause") } else { tr!("Play") };
    let speed = move || tr!("Speed: {0}×", head.speed());
    view! {
        <div class="transport">
            <div class="buttons">
                {button(leap_back, "M5 6h2.5v12H5zm14 0v12l-10-6z", |head| head.leap(false))}
                {button(step_back, "m14 6 1.7 1.7-4.3 4.3 4.3 4.3L14 18l-6-6z", |head| head.step(false))}
                <button type="button" class="play" title=play aria-label=play on:click=move |_| head.play_or_pause()>
                    {move || view! { <Icon outline=if head.is_playing() { PAUSE } else { PLAY } /> }}
                </button>
                {button(step_on, "m10 6-1.7 1.7 4.3 4.3-4.3 4.3L10 18l6-6z", |head| head.step(true))}
                {button(leap_on, "M16.5 6H19v12h-2.5zM5 6v12l10-6z", |head| head.leap(true))}
                <button type="button" class="speed" title=speed aria-label=speed on:click=move |_| head.change_speed()>
                    {move || format!("{}×", head.speed())}
                </button>
            </div>
            <div class="scrubber">{children()}</div>
        </div>
    }
}

#[component]
fn Icon(outline: &'static str) -> impl IntoView {
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=outline /></svg> }
}

/// `place` gives the first index that can be reached, the present one and the last. `position`
/// says in words where that is.
#[component]
pub fn Slider<P: Playhead>(
    head: P,
    place: impl Fn() -> [usize; 3] + Copy + Send + Sync + 'static,
    position: impl Fn() -> String + Send + Sync + 'static,
) -> impl IntoView {
    view! {
        <input
            type="range"
            aria-label=tr!("Moment of the game")
            aria-valuetext=position
            min=move || place()[0].to_string()
            max=move || place()[2].to_string()
            prop:value=move || place()[1].to_string()
            on:input=move |event| head.go_to(event_target_value(&event).parse().unwrap_or_default())
        />
    }
}
