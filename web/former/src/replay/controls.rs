//! Moving through a game: buttons, the scrubber and the keyboard.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent};

use crate::{
    parts::{Button, div, figure, path, text},
    tag::Tag,
    tr,
};

/// A reader's place in a game's timeline.
pub trait Playhead: Copy + 'static {
    /// An index past either end is that end.
    fn go_to(self, index: usize);
    /// By the game's large unit, such as a turn.
    fn leap(self, forward: bool);
    /// By its small one, such as a battle.
    fn step(self, forward: bool);
    fn play_or_pause(self);
    fn change_speed(self);
}

/// `purposes` name a leap back, a step back, a step on and a leap on.
pub fn buttons<P: Playhead>(head: P, playing: bool, speed: u32, purposes: [String; 4]) -> AnyView {
    let button = |class, purpose: String, icon: &'static str, act: fn(P)| {
        Button::new(class, purpose)
            .draw(figure("icon", "0 0 24 24", vec![path("", icon)]), move || act(head))
    };
    let (purpose, icon) = if playing {
        (tr!("Pause"), "M6 5h4v14H6zm8 0h4v14h-4z")
    } else {
        (tr!("Play"), "M8 4.5v15L20 12z")
    };
    let [leap_back, step_back, step_on, leap_on] = purposes;
    let buttons = vec![
        button("", leap_back, "M5 6h2.5v12H5zm14 0v12l-10-6z", |head| head.leap(false)),
        button("", step_back, "m14 6 1.7 1.7-4.3 4.3 4.3 4.3L14 18l-6-6z", |head| head.step(false)),
        button("play", purpose, icon, P::play_or_pause),
        button("", step_on, "m10 6-1.7 1.7 4.3 4.3-4.3 4.3L10 18l6-6z", |head| head.step(true)),
        button("", leap_on, "M16.5 6H19v12h-2.5zM5 6v12l10-6z", |head| head.leap(true)),
        Button::new("speed", tr!("Speed: {0}×", speed))
            .draw(text(format!("{speed}×")), move || head.change_speed()),
    ];
    div("buttons", buttons)
}

/// `position` says in words where `index` is.
pub fn slider(
    head: impl Playhead,
    (first, last): (usize, usize),
    index: usize,
    position: &str,
) -> AnyView {
    let drag =
        move |event: &Event| head.go_to(event_target_value(event).parse().unwrap_or_default());
    Tag::html("input")
        .with("type", "range")
        .with("aria-label", &tr!("Moment of the game"))
        .with("aria-valuetext", position)
        .with("min", &first.to_string())
        .with("max", &last.to_string())
        .with("value", &index.to_string())
        .on("input", Box::new(drag))
        .into_any()
}

/// Keys are heard only while the focus is inside the replay.
/// Within a grid of `.inputs`, the arrows are given to `in_grid`.
pub fn press(head: impl Playhead, key: &KeyboardEvent, in_grid: impl Fn(&Element, &str)) {
    if key.ctrl_key() || key.alt_key() || key.meta_key() {
        return;
    }
    let target = key.target().and_then(|target| target.dyn_into::<Element>().ok());
    let within = |selector| target.as_ref()?.closest(selector).ok()?;
    let space_is_taken = within("button, summary, [type=checkbox]").is_some();
    match key.key().as_str() {
        // A long text scrolls by these keys, and a caption is the page's own. A move would take
        // away a fold of reasoning, and the focus with it.
        _ if within("pre, textarea, [slot], .reasoning").is_some() => return,
        arrow
            if arrow.starts_with("Arrow")
                && let Some(grid) = within(".inputs") =>
        {
            in_grid(&grid, arrow)
        }
        arrow @ ("ArrowLeft" | "ArrowRight") if key.shift_key() => head.step(arrow == "ArrowRight"),
        arrow @ ("ArrowLeft" | "ArrowRight") => head.leap(arrow == "ArrowRight"),
        "Home" => head.go_to(0),
        "End" => head.go_to(usize::MAX),
        " " if !space_is_taken => head.play_or_pause(),
        _ => return,
    }
    key.prevent_default();
    key.stop_propagation();
}
