//! What a player is asked. All that it says of the game is made from the seat's view.

use std::{collections::BTreeMap, fmt::Write};

use gyoji_core::{Prompt, Request, canonical};
use serde_json::{Value, json};

use crate::{Data, Failure, calls::Calls, limits, turn::Turn};

/// A longer list of moves is cut in a prompt, and is not made into a schema.
const LISTED_BYTES: usize = 8 << 10;

const HOW_TO_ANSWER: &str = "\
End each reply with one JSON object: {\"move\": YOUR_MOVE, \"memory\": \"A NOTE\"}. You see nothing of \
your earlier turns but what the game shows you, and your latest note. The note is optional, and nobody \
else sees it. If your move is illegal you are told why, and have one more try. After that, a move is \
made for you.";

/// What the script says to one seat that is to move.
pub struct Question {
    pub view: Data,
    /// `None` where the script lacks the function.
    pub words: Option<String>,
    pub moves: Option<Vec<Data>>,
    /// As JSON, with its members in the script's order.
    pub schema: Option<String>,
}

impl Question {
    pub(crate) fn new(calls: &Calls, view: &Data) -> Result<Self, Failure> {
        Ok(Self {
            view: view.clone(),
            words: calls.prompt(view)?,
            moves: calls.moves(view)?,
            schema: calls.schema(view)?,
        })
    }

    pub(crate) fn prompt(&self, title: &str, seat: usize, seats: usize, turn: &Turn) -> Prompt {
        let (briefing, most) = (&turn.answers.briefing, limits::MEMORY_CHARACTERS);
        let system = format!(
            "You are playing {title}.\n\n{briefing}\n\n{HOW_TO_ANSWER} A note is cut at {most} characters."
        );
        let mut parts = vec![format!("You are seat {seat}, of seats 0 to {}.", seats - 1)];
        parts.push(match &self.words {
            Some(words) => words.trim_ascii_end().into(),
            None => format!("What you can see, as JSON:\n{}", self.view),
        });
        parts.extend(self.moves.as_deref().map(list));
        parts.extend(
            self.schema.as_ref().map(|it| format!("Your move must fit this JSON Schema:\n{it}")),
        );
        parts.extend(
            turn.memories.get(&seat).map(|note| format!("Your note: {}", canonical(&**note))),
        );
        parts.push(match turn.answers.rejection(seat) {
            Some(why) => format!("Your reply was refused: {why}. This is your last try."),
            None => "Reply with {\"move\": YOUR_MOVE}.".into(),
        });
        Prompt { system, user: parts.join("\n\n") }
    }

    pub(crate) fn request(&self, prompt: Prompt, seat: usize, turn: &Turn) -> Request {
        let schema = json!({
            "type": "object",
            "properties": { "move": self.schema_of_move(), "memory": { "type": "string" } },
            "required": ["move", "memory"],
            "additionalProperties": false,
        });
        Request { prompt, schema, members: members(&self.view, Some(self), seat, turn) }
    }

    /// The script's own, or else one that is made from its moves.
    pub fn schema_of_move(&self) -> Value {
        if let Some(schema) = &self.schema {
            return serde_json::from_str(schema).unwrap_or_default();
        }
        let moves = self.moves.as_deref().unwrap_or_default();
        let is_short = moves.iter().map(|it| it.text().len() + 1).sum::<usize>() <= LISTED_BYTES;
        let values = Vec::from_iter(moves.iter().map(Data::to_value));
        common_schema(&Vec::from_iter(&values), is_short)
    }
}

/// What a program is sent. A seat that is not to move has no `question`.
pub(crate) fn members(
    view: &Data,
    question: Option<&Question>,
    seat: usize,
    turn: &Turn,
) -> Vec<(String, Value)> {
    let moves = question.and_then(|it| it.moves.as_ref());
    let members = [
        ("seat", json!(seat)),
        ("view", view.to_value()),
        ("moves", moves.map(|moves| Value::from_iter(moves.iter().map(Data::to_value))).into()),
        ("schema", question.map(Question::schema_of_move).into()),
        ("memory", json!(turn.memories.get(&seat).map(|note| &**note))),
        ("rejection", json!(question.and(turn.answers.rejection(seat)))),
    ];
    members.map(|(name, value)| (name.into(), value)).into()
}

fn list(moves: &[Data]) -> String {
    let mut text = String::from("Your legal moves, as JSON: ");
    for (at, chosen) in moves.iter().enumerate() {
        if at > 0 && text.len() + chosen.text().len() > LISTED_BYTES {
            write!(text, ", and {} more", moves.len() - at).expect("a string has room");
            break;
        }
        text += if at > 0 { ", " } else { "" };
        text += chosen.text();
    }
    text
}

/// A schema that all the values fit. Providers take `enum` only for plain values, and want each
/// object's members named, so objects and lists are described part by part.
fn common_schema(values: &[&Value], lists_values: bool) -> Value {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    values.iter().for_each(|&value| kinds.entry(kind(value)).or_default().push(value));
    let mut schemas = Vec::from_iter(kinds.values().map(|kind| schema_of_kind(kind, lists_values)));
    match schemas.len() {
        0 => json!({ "type": "null" }),
        1 => schemas.remove(0),
        _ => json!({ "anyOf": schemas }),
    }
}

/// Its type and, of an object, the names of its members.
fn kind(value: &Value) -> (u8, Vec<&String>) {
    match value {
        Value::Null => (0, Vec::new()),
        Value::Bool(_) => (1, Vec::new()),
        Value::Number(_) => (2, Vec::new()),
        Value::String(_) => (3, Vec::new()),
        Value::Array(_) => (4, Vec::new()),
        Value::Object(members) => (5, members.keys().collect()),
    }
}

fn schema_of_kind(values: &[&Value], lists_values: bool) -> Value {
    let name = match values[0] {
        Value::Object(first) => {
            let of_member = |name: &String| {
                let members = Vec::from_iter(values.iter().map(|value| &value[name]));
                (name.clone(), common_schema(&members, lists_values))
            };
            return json!({
                "type": "object",
                "properties": Value::from_iter(first.keys().map(of_member)),
                "required": Vec::from_iter(first.keys()),
                "additionalProperties": false,
            });
        }
        Value::Array(_) => {
            let items = Vec::from_iter(values.iter().filter_map(|it| it.as_array()).flatten());
            return json!({ "type": "array", "items": common_schema(&items, lists_values) });
        }
        Value::Null => return json!({ "type": "null" }),
        Value::Bool(_) => return json!({ "type": "boolean" }),
        Value::Number(_) => "integer",
        Value::String(_) => "string",
    };
    if !lists_values {
        return json!({ "type": name });
    }
    let first_seen = values.iter().enumerate().filter(|&(at, value)| !values[..at].contains(value));
    json!({ "type": name, "enum": Vec::from_iter(first_seen.map(|(_, value)| value)) })
}
