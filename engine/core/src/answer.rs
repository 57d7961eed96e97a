//! The first reader of replies. Released transcript versions read by it, so it never changes.
//! Later versions use [`read_answer`](crate::read_answer).

use serde_json::{Deserializer, Map, Value};

const THOUGHT_TAGS: [&str; 3] = ["think>", "thinking>", "thought>"];
/// How often text may begin like JSON and not parse. Each time may cost a pass over the rest of the
/// reply.
const FALSE_STARTS_MAX: u32 = 100;

type Object = Map<String, Value>;

/// The last object that has the `required` members or, failing that, any of the `members`.
/// Values are passed over whole, so a tag or a brace inside a message is only text.
pub fn last_object(text: &str, members: &[&str], required: &[&str]) -> Option<Object> {
    let is_whole = |object: &Object| required.iter().all(|&name| object.contains_key(name));
    let (mut found, mut rest, mut false_starts) = (None::<Object>, text, 0);
    while let Some(start) = rest.find(['{', '"', '<']) {
        rest = &rest[start..];
        let mut length = 1;
        if let Some(tag) = thought_tag(rest, "<") {
            let end = rest
                .match_indices("</")
                .find(|&(at, _)| thought_tag(&rest[at..], "</") == Some(tag));
            length = end.map_or(rest.len(), |(at, _)| at + "</".len());
        } else if thought_tag(rest, "</").is_some() {
            // Some servers drop the opening tag, so all that came before was thought.
            found = None;
        } else if let Some(first_name) = opens_json(rest) {
            let mut values = Deserializer::from_str(rest).into_iter::<Value>();
            match values.next().and_then(Result::ok) {
                Some(value) => {
                    let is_object = value.is_object();
                    let answer = unwrapped(value, members);
                    if is_object || answer.is_some() {
                        length = values.byte_offset();
                    }
                    if answer.as_ref().is_some_and(|answer| {
                        is_whole(answer) || !found.as_ref().is_some_and(is_whole)
                    }) {
                        found = answer;
                    }
                }
                None if false_starts == FALSE_STARTS_MAX => return None,
                None => {
                    false_starts += 1;
                    // The model began another answer, so the earlier one was a draft and must not
                    // be played.
                    found = found.filter(|_| !members.contains(&first_name));
                }
            }
        }
        rest = &rest[length..];
    }
    found
}

fn thought_tag(text: &str, opener: &str) -> Option<&'static str> {
    let text = text.strip_prefix(opener)?;
    THOUGHT_TAGS
        .into_iter()
        .find(|tag| text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag)))
}

/// If `text` begins like an object, the name of its first member. If it begins like an object that
/// is encoded in a string, an empty name.
fn opens_json(text: &str) -> Option<&str> {
    if text.starts_with("\"{") {
        return Some("");
    }
    text.strip_prefix('{')?.trim_ascii_start().strip_prefix('"')?.split('"').next()
}

/// Unwraps an answer that was encoded again as a string, or put in an object by itself.
fn unwrapped(value: Value, members: &[&str]) -> Option<Object> {
    match value {
        Value::Object(object) if members.iter().any(|&name| object.contains_key(name)) => {
            Some(object)
        }
        Value::Object(object) if object.len() == 1 => {
            unwrapped(object.into_iter().next()?.1, members)
        }
        Value::String(text) => unwrapped(Value::Object(serde_json::from_str(&text).ok()?), members),
        _ => None,
    }
}
