//! The way to erase the game, which always takes a second press, in another place.

use gyoji_web_kit::parts::{Button, fold, note, text};
use leptos::prelude::*;

use crate::table::Table;

/// `title` opens it, `warning` says what is lost, and `verb` is the button that erases.
pub fn erase(table: Table, class: &'static str, [title, warning, verb]: [String; 3]) -> AnyView {
    let button = Button::new("action", &*verb).draw(text(verb), move || table.set(None));
    fold(class, title, vec![note(warning), button].into_any())
}
