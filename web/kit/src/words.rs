//! The reader's language. English is written in place, as a template, and is the key under which
//! `ja.json` has the Japanese. `{0}` is the first value, and `{0 turn}` is "1 turn" or "2 turns".
//! The engine's messages are in the same table, under their codes.

use std::{cell::RefCell, fmt::Display, sync::Arc};

use gyoji_core::{Message, sentence};
use leptos::prelude::*;

use crate::phrases::Phrases;

type LookUp = dyn Fn(&str) -> Option<String> + Send + Sync;

/// A language's table. The default is English, which needs none.
#[derive(Clone, Default)]
pub struct Language(Option<Arc<LookUp>>);

impl Language {
    pub fn new(look_up: impl Fn(&str) -> Option<String> + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(look_up)))
    }

    /// From the function that a bundle's `NAME.ja.js` exports. Anything else gives English.
    #[cfg(target_arch = "wasm32")]
    pub fn from_js(table: wasm_bindgen::JsValue) -> Self {
        use wasm_bindgen::{JsCast, JsValue};

        let Ok(table) = table.dyn_into::<js_sys::Function>() else { return Self::default() };
        let table = send_wrapper::SendWrapper::new(table);
        Self::new(move |key| table.call1(&JsValue::NULL, &key.into()).ok()?.as_string())
    }
}

thread_local! {
    /// For words that are made outside any component, as in a timer.
    static LATEST: RefCell<Language> = RefCell::default();
}

/// Sets the language of this component and those within it. The replays of one page share their
/// code, but need not share a language.
pub fn speak(language: Language) {
    LATEST.set(language.clone());
    provide_context(language);
}

fn look_up(key: &str) -> Option<String> {
    let Language(table) = use_context().unwrap_or_else(|| LATEST.with_borrow(Language::clone));
    table?(key)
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
/// `phrase!("{a} wins with {0 cell}", [view! { <Name name /> }], cells)`.
#[macro_export]
macro_rules! phrase {
    ($template:literal, [$($view:expr),+ $(,)?] $(, $value:expr)* $(,)?) => {
        $crate::words::weave(
            $template,
            vec![$(Some($crate::leptos::prelude::IntoAny::into_any($view))),+],
            &[$(&$value),*],
        )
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

/// [`phrase!`] for a template that is not a literal.
pub fn weave(
    template: &str,
    mut views: Vec<Option<AnyView>>,
    values: &[&dyn Display],
) -> Vec<AnyView> {
    let phrases = |words| view! { <Phrases words /> }.into_any();
    let (mut woven, mut run) = (Vec::new(), String::new());
    for (words, gap) in pieces(&translate(template)) {
        run += words;
        run += &value(gap, values);
        let index = gap.bytes().next().and_then(|letter| letter.checked_sub(b'a'));
        if let Some(view) = index.and_then(|index| views.get_mut(usize::from(index))?.take()) {
            woven.extend([phrases(std::mem::take(&mut run)), view]);
        }
    }
    woven.push(phrases(run));
    woven
}
