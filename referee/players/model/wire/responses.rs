//! OpenAI's Responses API.

use gyoji_core::Finish;
use serde_json::{Value, json};

use super::{Call, MaybeResponse, Response, Tokens, items, joined, stated};
use crate::players::model::fault::Fault;

pub fn request(call @ &Call { model, options, prompt, .. }: &Call<'_>) -> Value {
    let format = |schema| json!({"format": {"type": "json_schema", "name": "reply", "strict": true, "schema": schema}});
    stated(json!({
        "model": model,
        "instructions": prompt.system,
        "input": prompt.user,
        "text": call.schema.as_ref().map(format),
        "temperature": options.temperature,
        "top_p": options.top_p,
        // It takes none, and says so. Leaving it out would make the log's header untrue.
        "seed": options.seed,
        "max_output_tokens": options.max_tokens,
        "reasoning": call.level().map(|level| json!({"effort": level})),
        "store": false,
    }))
}

pub fn read(body: &Value) -> MaybeResponse {
    let all = |member, kind, text| -> String {
        items(&body["output"]).map(|item| joined(&item[member], kind, text)).collect()
    };
    let (text, refusal) =
        (all("content", "output_text", "text"), all("content", "refusal", "refusal"));
    let finish = match (body["status"].as_str(), body["incomplete_details"]["reason"].as_str()) {
        _ if !refusal.is_empty() => Finish::Refused,
        (_, Some("content_filter")) => Finish::Refused,
        (Some("incomplete"), _) => Finish::CutOff,
        (Some("completed"), _) => Finish::Complete,
        (Some(why), _) if body["output"].is_array() => return Err(Fault::Interrupted(why.into())),
        _ => return Ok(None),
    };
    let reasoning =
        all("content", "reasoning_text", "text") + &all("summary", "summary_text", "text");
    Ok(Some(Response { text: if text.is_empty() { refusal } else { text }, reasoning, finish }))
}

pub fn tokens(usage: &Value) -> Tokens {
    Tokens {
        input: usage["input_tokens"].as_u64(),
        cache_read: usage["input_tokens_details"]["cached_tokens"].as_u64(),
        cache_written: usage["input_tokens_details"]["cache_write_tokens"].as_u64(),
        output: usage["output_tokens"].as_u64(),
        reasoning: usage["output_tokens_details"]["reasoning_tokens"].as_u64(),
    }
}
