//! Shortens the JSON in a prompt.

use serde_json::{Value, json};

/// The value without its empty members.
pub fn pruned(value: Value) -> Value {
    let is_blank = |value: &Value| {
        value.is_null() || *value == "" || *value == json!([]) || *value == json!({})
    };
    match value {
        Value::Array(items) => items.into_iter().map(pruned).collect(),
        Value::Object(members) => {
            let members = members.into_iter().map(|(name, value)| (name, pruned(value)));
            members.filter(|(_, value)| !is_blank(value)).collect()
        }
        other => other,
    }
}
