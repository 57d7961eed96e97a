//! Anthropic's Messages API. A response is streamed, since a long silent one may be cut on its way.

use gyoji_core::Finish;
use serde_json::{Value, json};

use super::{Call, MaybeResponse, Response, Tokens, joined, stated, sum};
use crate::players::model::{effort::Effort, fault::Fault};

/// It requires a limit, and refuses one above the model's own. Every current model allows this.
const USUAL_MAX_TOKENS: u32 = 64_000;

pub fn request(call @ &Call { model, options, prompt, .. }: &Call<'_>) -> Value {
    let thinking = call.effort.map(|effort| match effort {
        Effort::Level("none") | Effort::Tokens(0) => json!({"type": "disabled"}),
        // The later models leave out the text of their thinking unless it is asked for.
        Effort::Level(_) => json!({"type": "adaptive", "display": "summarized"}),
        Effort::Tokens(tokens) => json!({"type": "enabled", "budget_tokens": tokens}),
    });
    let format =
        call.schema.as_ref().map(|schema| json!({"type": "json_schema", "schema": schema}));
    stated(json!({
        "model": model,
        "system": [{"type": "text", "text": prompt.system, "cache_control": {"type": "ephemeral"}}],
        "messages": [{"role": "user", "content": prompt.user}],
        "output_config": stated(json!({"effort": call.level().filter(|&level| level != "none"), "format": format})),
        "thinking": thinking,
        "temperature": options.temperature,
        "top_p": options.top_p,
        "max_tokens": options.max_tokens.unwrap_or(USUAL_MAX_TOKENS),
        "stream": true,
    }))
}

/// The body that a stream's events stand for, as it would have come unstreamed. `None` if the stream
/// ended early. Then its counts so far say too little, so they are not given.
pub fn join_events(events: impl Iterator<Item = Value>) -> Option<Value> {
    let (mut text, mut thinking, mut usage) =
        (String::new(), String::new(), serde_json::Map::new());
    let mut message = json!({});
    for event in events {
        // A later count replaces an earlier one.
        for counts in
            [&event["message"]["usage"], &event["usage"]].into_iter().filter_map(Value::as_object)
        {
            usage.extend(counts.clone().into_iter().filter(|(_, count)| !count.is_null()));
        }
        for part in [&event["content_block"], &event["delta"]] {
            text += part["text"].as_str().unwrap_or_default();
            thinking += part["thinking"].as_str().unwrap_or_default();
        }
        match event["type"].as_str() {
            Some("error") => return Some(event),
            Some("message_start") if event["message"].is_object() => {
                message = event["message"].clone();
            }
            Some("message_delta") => message["stop_reason"] = event["delta"]["stop_reason"].clone(),
            Some("message_stop") => {
                message["content"] = json!([
                    {"type": "thinking", "thinking": thinking},
                    {"type": "text", "text": text},
                ]);
                message["usage"] = usage.into();
                return Some(message);
            }
            _ => {}
        }
    }
    None
}

pub fn read(body: &Value) -> MaybeResponse {
    let content = &body["content"];
    let finish = match body["stop_reason"].as_str() {
        Some("refusal") => Finish::Refused,
        Some("max_tokens" | "model_context_window_exceeded") => Finish::CutOff,
        Some(why @ "schema_enforcement_failed") => return Err(Fault::Malformed(why.into())),
        _ if content.is_array() => Finish::Complete,
        _ => return Ok(None),
    };
    let (text, reasoning) =
        (joined(content, "text", "text"), joined(content, "thinking", "thinking"));
    Ok(Some(Response { text, reasoning, finish }))
}

pub fn tokens(usage: &Value) -> Tokens {
    let count = |name| usage[name].as_u64();
    let (cache_read, cache_written) =
        (count("cache_read_input_tokens"), count("cache_creation_input_tokens"));
    let input = sum([count("input_tokens"), cache_read, cache_written]);
    let reasoning = usage["output_tokens_details"]["thinking_tokens"].as_u64();
    Tokens { input, cache_read, cache_written, output: count("output_tokens"), reasoning }
}
