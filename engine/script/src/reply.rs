//! Reads `{"move": …, "memory": …}` from a reply.

use gyoji_core::{Message, Reply, message, try_canonical, without_thoughts};
use gyoji_simple::{find_answer, no_move};
use serde_json::Value;

use crate::{Data, limits};

pub struct Answer {
    /// It may be illegal.
    pub chosen: Data,
    /// `None` keeps the earlier one.
    pub memory: Option<String>,
}

pub fn read(reply: &Reply) -> Result<Answer, Message> {
    let mut answer = find_answer(reply, &["move", "memory"], &["move"])?;
    let mut chosen = answer.remove("move").filter(|it| !it.is_null()).ok_or_else(no_move)?;
    tidy(&mut chosen);
    let chosen = Data::of(&chosen).ok_or_else(|| {
        message!(
            "script.unloggable_move",
            "a move's numbers must be whole, and it cannot be nested that deeply"
        )
    })?;
    let memory = answer.remove("memory").and_then(|memory| match memory {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => try_canonical(&other),
    });
    let memory = memory.filter(|text| !text.trim_ascii().is_empty());
    Ok(Answer {
        chosen,
        memory: memory.map(|text| text.chars().take(limits::MEMORY_CHARACTERS).collect()),
    })
}

/// Takes thoughts out of text, since that may be talk that the others will hear, and reads 2.0 as 2.
fn tidy(value: &mut Value) {
    match value {
        Value::String(text) => *text = without_thoughts(text),
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(members) => members.values_mut().for_each(tidy),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|it| it.fract() == 0.0);
            whole.into_iter().for_each(|whole| *number = (whole as i64).into());
        }
        _ => {}
    }
}
