//! The greeting and the view as a prompt, and the schema of a reply.
//!
//! Both are the programs' own messages. A member that is added to one of those must be left out
//! here, or released logs will no longer verify.

use gyoji_core::{Prompt, canonical, try_canonical};
use serde_json::{Value, json};

use super::{Notes, reader::MEMORY_CHARACTERS};
use crate::{
    Match, Slot, limits,
    protocol::{COMMANDS, argument, hello},
};

pub fn prompt(game: &Match, slot: Slot, briefing: &str, notes: &Notes) -> Prompt {
    Prompt { system: system(game, slot, briefing), user: user(game, slot, notes) }
}

/// The same on every tick.
pub fn system(game: &Match, slot: Slot, briefing: &str) -> String {
    game.instructions.after(system_of(hello(game, slot), briefing), slot as usize)
}

/// `greeting` is an object.
pub(super) fn system_of(mut greeting: Value, briefing: &str) -> String {
    let races = greeting["races"].as_array().cloned().unwrap_or_default();
    if let Value::Object(members) = &mut greeting {
        members.retain(|name, _| !["t", "protocol", "trees", "map"].contains(&name.as_str()));
    }
    if let Value::Object(types) = &mut greeting["types"] {
        types.retain(|_, entry| entry["race"].is_null() || races.contains(&entry["race"]));
    }
    let commands = COMMANDS.iter().map(|command| {
        let arguments = command
            .arguments
            .iter()
            .filter(|(.., is_required)| *is_required || command.name == "cast");
        format!(
            "{}(unit{}): {}\n",
            command.name,
            String::from_iter(arguments.map(|(name, ..)| format!(", {name}"))),
            command.about
        )
    });
    // The order of a `Value`'s members differs between builds, and the canonical order does not.
    let (commands, greeting) =
        (String::from_iter(commands), try_canonical(&greeting).unwrap_or_default());
    format!("{briefing}\n\nCOMMANDS\n{commands}\nTHE MATCH\n{greeting}")
}

pub fn user(game: &Match, slot: Slot, notes: &Notes) -> String {
    user_of(&serde_json::to_string(&game.view(slot)).expect("a view serialises"), notes)
}

pub(super) fn user_of(view: &str, notes: &Notes) -> String {
    let rejection = notes.rejection.as_ref();
    let rejection = rejection.map(|why| format!("YOUR LAST REPLY WAS NOT PLAYED\n{why}\n\n"));
    let (memory, rejection) = (canonical(&notes.memory), rejection.unwrap_or_default());
    format!("YOUR MEMORY\n{memory}\n\n{rejection}NOW\n{view}")
}

/// With every member required and no other allowed, as the strictest provider wants.
pub fn reply_schema() -> Value {
    let object = |members: Vec<(&str, Value)>| {
        let names = Vec::from_iter(members.iter().map(|&(name, _)| name));
        json!({ "type": "object", "properties": Value::from_iter(members), "required": names, "additionalProperties": false })
    };
    let actions = COMMANDS.iter().filter(|command| command.name != "rally").map(|command| {
        let head = [
            ("do", json!({ "type": "string", "enum": [command.name] })),
            ("unit", json!({ "type": "integer" })),
        ];
        let arguments = command
            .arguments
            .iter()
            .filter(|(.., is_required)| *is_required || command.name == "cast");
        object(
            head.into_iter()
                .chain(arguments.map(|&(name, sort, _)| (name, argument(sort))))
                .collect(),
        )
    });
    let actions = json!({ "type": "array", "items": { "anyOf": Value::from_iter(actions) }, "minItems": 0, "maxItems": limits::ACTIONS });
    object(vec![
        ("actions", actions),
        ("memory", json!({ "type": "string", "minLength": 0, "maxLength": MEMORY_CHARACTERS })),
    ])
}
