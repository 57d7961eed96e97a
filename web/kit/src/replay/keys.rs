//! Moving through a game by the keyboard.

use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

/// What the controls can ask of a reader's place in a game's timeline.
pub trait Playhead: Copy + Send + Sync + 'static {
    /// An index past either end is that end.
    fn go_to(self, index: usize);
    /// By the game's large unit, such as a turn.
    fn leap(self, forward: bool);
    /// By its small one, such as a battle.
    fn step(self, forward: bool);
    fn play_or_pause(self);
    fn change_speed(self);
    /// Views follow this and [`Playhead::speed`], so both must read a signal.
    fn is_playing(self) -> bool;
    fn speed(self) -> u32;
}

/// A component that has its own use for a key stops that event, which then never comes here.
pub fn press(head: impl Playhead, key: &KeyboardEvent) {
    if key.ctrl_key() || key.alt_key() || key.meta_key() {
        return;
    }
    let target = key.target().and_then(|target| target.dyn_into::<Element>().ok());
    let is_within =
        |selector| target.as_ref().is_some_and(|it| matches!(it.closest(selector), Ok(Some(_))));
    match key.key().as_str() {
        // A long text scrolls by these keys, and a caption is the page's own. A move would take
        // away a fold of reasoning, and the focus with it.
        _ if is_within("pre, textarea, [slot], .reasoning") => return,
        arrow @ ("ArrowLeft" | "ArrowRight") if key.shift_key() => head.step(arrow == "ArrowRight"),
        arrow @ ("ArrowLeft" | "ArrowRight") => head.leap(arrow == "ArrowRight"),
        "Home" => head.go_to(0),
        "End" => head.go_to(usize::MAX),
        " " if !is_within("button, summary, [type=checkbox]") => head.play_or_pause(),
        _ => return,
    }
    key.prevent_default();
    key.stop_propagation();
}
