//! The second reader of replies. It passes over a model's thoughts, reads a slip that has one
//! meaning, and names one that has not.
//!
//! Transcripts hold what it read and the words of its slips, so once a version that uses it is
//! released, nothing in this folder may change its behaviour.

mod lenient;
mod pieces;
mod slip;
mod thoughts;

use serde_json::Value;

use crate::{Message, Reply};
use lenient::Object;
use pieces::{Piece, Pieces};
use slip::{Fault, Slip};

/// How many times over an answer may have been encoded as a string.
const ENCODINGS_MAX: u32 = 8;

/// Why a reply gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unread {
    /// Outside its thoughts, it has no object with any of the members.
    NoAnswer,
    /// Its last answer is broken. The clause says how and where, and is fit to tell the player.
    Slip(Message),
}

/// The last object outside the reply's thoughts that has the `required` members or, failing that,
/// any of the `members`. An answer may have been a draft if a broken one follows it, or one that is
/// unclear or does not replace it. Then none is given.
///
/// The members of every object are in the order of their names.
pub fn read_answer(text: &str, members: &[&str], required: &[&str]) -> Result<Object, Unread> {
    let is_whole = |object: &Object| required.iter().all(|&name| object.contains_key(name));
    let replaces = |later: &Object, earlier: &Object| match required {
        [] => members.iter().any(|&name| later.contains_key(name) && earlier.contains_key(name)),
        _ => is_whole(later) || !is_whole(earlier),
    };
    let lowercase = Vec::from_iter(members.iter().map(|name| name.to_ascii_lowercase()));
    let lowercase = Vec::from_iter(lowercase.iter().map(String::as_str));
    let mut found: Option<Result<Object, Slip>> = None;
    for piece in Pieces::new(text) {
        let (object, span) = match piece {
            Piece::Object { object, span } => (object, span),
            Piece::Thought { began_earlier, .. } => {
                found = found.filter(|_| !began_earlier);
                continue;
            }
            Piece::Broken { slip, span } => {
                if mentions(&text[span].to_ascii_lowercase(), &lowercase) {
                    found = Some(Err(slip));
                }
                continue;
            }
            Piece::Unsearched { at } => {
                found = Some(Err(Slip { at, fault: Fault::TooMany }));
                continue;
            }
        };
        let second = Err(Slip { at: span.start, fault: Fault::Second });
        let is_empty = object.is_empty();
        found = Some(match (unwrapped(object, members), found) {
            (Err(fault), _) => Err(Slip { at: span.start, fault }),
            (Ok(None), Some(Ok(_)))
                if is_empty || mentions(&text[span.clone()].to_ascii_lowercase(), &lowercase) =>
            {
                second
            }
            (Ok(None), Some(earlier)) => earlier,
            (Ok(None), None) => {
                found = None;
                continue;
            }
            (Ok(Some(_)), _) if goes_on(&text[span.end..], members) => {
                Err(Slip { at: span.end - 1, fault: Fault::ClosedEarly })
            }
            (Ok(Some(answer)), Some(Ok(earlier))) if !replaces(&answer, &earlier) => second,
            (Ok(Some(answer)), Some(Err(slip))) if !is_whole(&answer) => Err(slip),
            (Ok(Some(answer)), _) => Ok(answer),
        });
    }
    found.ok_or(Unread::NoAnswer)?.map_err(|slip| Unread::Slip(slip.message(text)))
}

/// Whether a text is one object and nothing else, perhaps in a code fence.
pub fn is_one_object(text: &str) -> bool {
    let text = text.trim_ascii().trim_matches('`');
    lenient::whole_object(text.strip_prefix("json").unwrap_or(text)).is_some()
}

/// Words that others will hear, less any thought in them. A model that is held to a schema can think
/// only inside its answer. Some marks are plain words, which alone show no thought here.
pub fn without_thoughts(speech: &str) -> String {
    if thoughts::has_tag(speech) { rest_of(speech) } else { speech.into() }
}

/// Whether broken text uses one of the members as a name, and so was meant as an answer.
fn mentions(text: &str, members: &[&str]) -> bool {
    members.iter().any(|&name| {
        text.match_indices(name).any(|(at, _)| {
            let (before, after) = (&text[..at], &text[at + name.len()..]);
            let is_word = !before.ends_with(lenient::is_in_name);
            before.ends_with(lenient::is_quote) && !after.starts_with(lenient::is_in_name)
                || is_word && lenient::starts_with_colon(after)
        })
    })
}

/// Whether the text after an object is more of its members, as in `{"a": 1}, "b": 2}`.
fn goes_on(after: &str, members: &[&str]) -> bool {
    let after = after.trim_ascii_start();
    let after = after.strip_prefix(lenient::is_comma).map(str::trim_ascii_start);
    after.and_then(|it| it.strip_prefix(lenient::is_quote)).is_some_and(|after| {
        let mut rests = members.iter().filter_map(|&name| after.strip_prefix(name));
        rests.any(|it| it.strip_prefix(lenient::is_quote).is_some_and(lenient::starts_with_colon))
    })
}

/// Unwraps an answer that was put in an object by itself or beside a thought, perhaps as a string.
fn unwrapped(mut object: Object, members: &[&str]) -> Result<Option<Object>, Fault> {
    let mut encodings = 0;
    while !members.iter().any(|&name| object.contains_key(name)) {
        let is_answer = |(name, _): &(String, Value)| !thoughts::is_thought_word(name);
        let mut values = object.into_iter().filter(is_answer).map(|(_, value)| value);
        object = match (values.next(), values.next()) {
            (Some(Value::Object(inner)), None) => inner,
            (Some(Value::String(text)), None) if encodings < ENCODINGS_MAX => {
                encodings += 1;
                match lenient::whole_object(&text) {
                    Some(inner) => inner,
                    None if lenient::opens_object(&text) && mentions(&text, members) => {
                        return Err(Fault::Encoded);
                    }
                    None => return Ok(None),
                }
            }
            _ => return Ok(None),
        };
    }
    Ok(Some(object))
}

impl Reply {
    /// The reasoning, for display: what the provider sent beside the text, and then what stands in
    /// the text's thought blocks, without their tags.
    pub fn reasoning(&self) -> Option<String> {
        let reported = self.reported.as_ref().and_then(|it| it.reasoning.as_deref());
        let reported = reported.unwrap_or_default().trim_ascii();
        let mut reasoning = String::from(reported);
        for thought in split(&self.text).0 {
            // Some servers send the reasoning in both places.
            if !thought.is_empty() && thought != reported {
                reasoning += if reasoning.is_empty() { "" } else { "\n\n" };
                reasoning += thought;
            }
        }
        (!reasoning.is_empty()).then_some(reasoning)
    }

    /// The text less its thought blocks. A text that has none is given as it is.
    pub fn without_reasoning(&self) -> String {
        rest_of(&self.text)
    }
}

fn rest_of(text: &str) -> String {
    match split(text) {
        (thoughts, _) if thoughts.is_empty() => text.into(),
        (_, rest) => thoughts::unframed(&rest.concat()).into(),
    }
}

/// The thoughts of a text, and the parts that are left.
fn split(text: &str) -> (Vec<&str>, Vec<&str>) {
    let (mut thoughts, mut rest, mut from) = (Vec::new(), Vec::new(), 0);
    for piece in Pieces::new(text) {
        if let Piece::Thought { span, words, began_earlier } = piece {
            rest.push(&text[from..span.start]);
            if began_earlier {
                thoughts.extend(rest.drain(..).map(thoughts::unframed));
            }
            thoughts.push(thoughts::unframed(&text[words]));
            from = span.end;
        }
    }
    rest.push(&text[from..]);
    (thoughts, rest)
}
