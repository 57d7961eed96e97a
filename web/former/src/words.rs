//! The reader's language. English is written in place, as a template, and is the key under which
//! `ja.json` has the Japanese. `{0}` is the first value, and `{0 turn}` is "1 turn" or "2 turns".
//! The engine's messages are in the same table, under their codes.

use std::{cell::RefCell, fmt::Display};

use gyoji_core::{Message, sentence};
use js_sys::Function;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use crate::parts::text;

/// A function that looks up a key in a language's table, or `None` for English itself.
pub type Language = Option<Function>;

thread_local! {
    static LANGUAGE: RefCell<Language> = const { RefCell::new(None) };
}

/// Sets the language of all that is drawn from now on.
pub fn speak(language: Language) {
    LANGUAGE.set(language);
}

fn look_up(key: &str) -> Option<String> {
    LANGUAGE.with_borrow(|language| {
        language.as_ref()?.call1(&JsValue::NULL, &key.into()).ok()?.as_string()
    })
}

/// A template, or some other fixed words of this bundle's, in the reader's language.
pub fn translate(english: &str) -> String {
    look_up(english).unwrap_or_else(|| english.into())
}

/// A message of the engine's in the reader's language, or `None` if that is English.
pub fn translated(message: &Message) -> Option<String> {
    message.translate(&look_up)
}

/// A message of the engine's in the reader's language.
pub fn render(message: &Message) -> String {
    translated(message).unwrap_or_else(|| message.to_string())
}

/// A verdict's problem as a sentence. `data` has no English of its own if it came from a worker.
pub fn render_problem(english: &str, data: &Message) -> String {
    translated(&data.to_sentence()).unwrap_or_else(|| sentence(english))
}

/// Text in the reader's language: `tr!("Turn {0} of {1}", turn, TURNS)`.
#[macro_export]
macro_rules! tr {
    ($template:literal $(,)?) => { $crate::words::translate($template) };
    ($template:literal $(, $value:expr)+ $(,)?) => { $crate::words::fill($template, &[$(&$value),+]) };
}

/// A sentence around views, which are `{a}`, `{b}` and so on:
/// `phrase!("{a} wins with {0 cell}", [player(story, seat)], cells)`.
#[macro_export]
macro_rules! phrase {
    ($template:literal, [$($view:expr),+ $(,)?] $(, $value:expr)* $(,)?) => {
        $crate::words::weave($template, vec![$(Some($view)),+], &[$(&$value),*])
    };
}

/// Each stretch of a template's text, with the name of the gap that follows it.
fn pieces(template: &str) -> impl Iterator<Item = (&str, &str)> {
    template.split('}').map(|piece| piece.split_once('{').unwrap_or((piece, "")))
}

fn value(gap: &str, values: &[&dyn Display]) -> String {
    let index = gap.bytes().next().and_then(|digit| digit.checked_sub(b'0'));
    let Some(value) = index.and_then(|index| values.get(usize::from(index))) else {
        return String::new();
    };
    let (value, noun) = (value.to_string(), &gap[1..]);
    let ending = if noun.is_empty() || value == "1" { "" } else { "s" };
    value + noun + ending
}

#[doc(hidden)]
pub fn fill(template: &str, values: &[&dyn Display]) -> String {
    pieces(&translate(template))
        .fold(String::new(), |all, (words, gap)| all + words + &value(gap, values))
}

#[doc(hidden)]
pub fn weave(
    template: &str,
    mut views: Vec<Option<AnyView>>,
    values: &[&dyn Display],
) -> Vec<AnyView> {
    let mut woven = Vec::new();
    for (words, gap) in pieces(&translate(template)) {
        woven.push(text(words.to_owned() + &value(gap, values)));
        let index = gap.bytes().next().and_then(|letter| letter.checked_sub(b'a'));
        woven.extend(index.and_then(|index| views.get_mut(usize::from(index))?.take()));
    }
    woven
}
