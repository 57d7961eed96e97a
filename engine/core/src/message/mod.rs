//! Faults and sentences as data: a stable code with named arguments.
//!
//! English is written where a message is made, with [`message!`](crate::message!). Another language
//! is a table from codes to templates, such as the `ja.json` beside each crate's `Cargo.toml`.

mod sentence;
mod template;

use std::{borrow::Cow, collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::{Digest, Key, Signer, excerpt, sentence};
pub use sentence::Sentence;
#[doc(hidden)]
pub use template::uses_exactly;

/// The Japanese template for each code of this crate, as a JSON object.
pub const JAPANESE: &str = include_str!("../../ja.json");

/// Makes a [`Message`] from a code, an English template and its arguments.
///
/// | In a template | Gives |
/// | --- | --- |
/// | `{name}` | a number, a text as it is, or another message |
/// | `{name turn}` | "1 turn" or "2 turns" |
/// | `{name\|; }` | a list of messages, with all that follows the bar between them |
///
/// It does not compile unless the template uses exactly the arguments that are given.
///
/// ```
/// let cell = 7;
/// let fault = gyoji_core::message!("toy.weak", "cell {cell} has {troops troop}", cell, troops = 2);
/// assert_eq!((fault.code(), fault.english()), ("toy.weak", "cell 7 has 2 troops"));
/// ```
#[macro_export]
macro_rules! message {
    ($code:literal, $english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        const _: () = assert!(
            $crate::uses_exactly($english, &[$(stringify!($name)),*]),
            "the template and the arguments differ",
        );
        $crate::Message::new(
            concat!($code, $(" ", stringify!($name),)* "\n", $english),
            &[$(&$crate::message!(@value $name $($value)?)),*],
        )
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

/// A fault or a sentence. It displays as its English.
///
/// Its JSON has the code and the arguments alone, so one that is read from JSON has no English.
// The box keeps a `Result` small, which matters on the paths where nothing fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Message(Box<Contents>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Contents {
    code: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    arguments: Arguments,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seat: Option<i64>,
    #[serde(skip)]
    english: String,
}

type Arguments = BTreeMap<Cow<'static, str>, Argument>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Argument {
    Number(i64),
    /// It may be untrusted. It is never translated, and never read as a template.
    Text(String),
    // This comes before `Message`, since serde would also read a struct from a list.
    List(Vec<Message>),
    Message(Message),
}

impl Message {
    /// `form` has the code and the arguments' names on its first line, and then the template. An
    /// embed makes hundreds of messages, and one string for each is kilobytes smaller than several.
    #[doc(hidden)]
    #[cold]
    pub fn new(form: &'static str, values: &[&dyn ToArgument]) -> Self {
        let (heading, template) = form.split_once('\n').expect("the macro writes a line end");
        let (mut words, mut named) = (heading.split(' '), Arguments::new());
        let code = words.next().unwrap_or_default();
        for (name, value) in words.zip(values) {
            named.insert(name.into(), value.to_argument());
        }
        let english = fill(template, &named, &|inner| Some(inner.english().into()));
        let seat = named.values().find_map(|argument| argument.message()?.seat());
        let english = english.expect("the macro has checked the template");
        Self(Box::new(Contents { code: code.into(), arguments: named, seat, english }))
    }

    /// Words that are not the engine's, such as an operating system's or a log's own.
    pub fn verbatim(text: impl fmt::Display) -> Self {
        message!("verbatim", "{text}", text = text.to_string())
    }

    /// Several sentences as one message.
    pub fn paragraph(sentences: impl IntoIterator<Item = Self>) -> Self {
        let mut sentences = Vec::from_iter(sentences);
        match sentences.len() {
            1 => sentences.remove(0),
            _ => message!("paragraph", "{sentences| }", sentences),
        }
    }

    pub fn code(&self) -> &str {
        &self.0.code
    }

    pub fn english(&self) -> &str {
        &self.0.english
    }

    /// The seat that this message, or one within it, is about.
    pub fn seat(&self) -> Option<i64> {
        self.0.seat
    }

    /// Whether this message, or one within it, has this code.
    pub fn has_code(&self, code: &str) -> bool {
        let mut inner = self.0.arguments.values().filter_map(Argument::message);
        self.code() == code || inner.any(|inner| inner.has_code(code))
    }

    /// The text argument of this name, in this message or else in one within it.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.0.arguments.get(name) {
            Some(Argument::Text(text)) => Some(text),
            _ => self.0.arguments.values().find_map(|argument| argument.message()?.text(name)),
        }
    }

    /// This fault as one seat's: "seat 2: …".
    pub fn in_seat(self, seat: impl ToArgument) -> Self {
        message!("in_seat", "seat {seat}: {fault}", seat, fault = self).about_seat(seat)
    }

    /// Notes the seat that this is about, and leaves the words as they are.
    pub fn about_seat(mut self, seat: impl ToArgument) -> Self {
        if let Argument::Number(seat) = seat.to_argument() {
            self.0.seat = Some(seat);
        }
        self
    }

    /// A fault, which begins in lower case and has no full stop, as a sentence.
    pub fn to_sentence(&self) -> Self {
        message!("sentence", "{clause}.", clause = self).with_english(sentence(self.english()))
    }

    /// Makes a message that quotes untrusted text short and safe to print, as [`excerpt`] does.
    pub fn excerpt(mut self) -> Self {
        self.shorten();
        self
    }

    fn shorten(&mut self) {
        self.0.english = excerpt(&self.0.english);
        for argument in self.0.arguments.values_mut() {
            match argument {
                Argument::Number(_) => {}
                Argument::Text(text) => *text = excerpt(text),
                Argument::List(items) => items.iter_mut().for_each(Self::shorten),
                Argument::Message(inner) => inner.shorten(),
            }
        }
    }

    pub(crate) fn with_english(mut self, english: String) -> Self {
        self.0.english = english;
        self
    }

    /// This message in the language whose template `table` gives for each code.
    /// `None` if the table lacks a code, or a template needs an argument that is not here.
    pub fn translate(&self, table: &dyn Fn(&str) -> Option<String>) -> Option<String> {
        fill(&table(self.code())?, &self.0.arguments, &|inner| inner.translate(table))
    }
}

/// Fills the gaps of a template. `render` gives the words of a message within this one.
fn fill(
    template: &str,
    arguments: &Arguments,
    render: &dyn Fn(&Message) -> Option<String>,
) -> Option<String> {
    let (mut words, mut rest) = (String::new(), template);
    while let Some(gap) = template::next_gap(rest) {
        words += gap.before;
        match arguments.get(gap.name)? {
            Argument::Number(number) => {
                words += &number.to_string();
                words += gap.style;
                if !gap.style.is_empty() && *number != 1 {
                    words.push('s');
                }
            }
            Argument::Text(text) => words += text,
            Argument::Message(inner) => words += &render(inner)?,
            Argument::List(items) => {
                let items = items.iter().map(render).collect::<Option<Vec<_>>>()?;
                words += &items.join(gap.style.strip_prefix('|')?);
            }
        }
        rest = gap.after;
    }
    Some(words + rest)
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.english())
    }
}

impl std::error::Error for Message {}

impl From<Message> for String {
    fn from(message: Message) -> Self {
        message.0.english
    }
}

impl Argument {
    fn message(&self) -> Option<&Message> {
        if let Self::Message(message) = self { Some(message) } else { None }
    }
}

/// A value that [`message!`](crate::message!) can take.
pub trait ToArgument {
    fn to_argument(&self) -> Argument;
}

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        (**self).to_argument()
    }
}

impl ToArgument for Message {
    fn to_argument(&self) -> Argument {
        Argument::Message(self.clone())
    }
}

impl ToArgument for Vec<Message> {
    fn to_argument(&self) -> Argument {
        Argument::List(self.clone())
    }
}

macro_rules! text_arguments {
    ($($type:ty),+) => {$(
        impl ToArgument for $type {
            fn to_argument(&self) -> Argument {
                Argument::Text(self.to_string())
            }
        }
    )+};
}

text_arguments!(str, String, Digest, Key, Signer);

macro_rules! number_arguments {
    ($($type:ty),+) => {$(
        impl ToArgument for $type {
            /// A number that JavaScript would round is kept as text.
            fn to_argument(&self) -> Argument {
                let exact = i64::try_from(*self).ok().filter(|it| it.unsigned_abs() < 1 << 53);
                exact.map_or_else(|| Argument::Text(self.to_string()), Argument::Number)
            }
        }
    )+};
}

number_arguments!(u8, u32, u64, usize, i32, i64);

#[cfg(test)]
mod tests;
