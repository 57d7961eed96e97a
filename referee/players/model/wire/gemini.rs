//! Gemini's `generateContent`.

use gyoji_core::Finish;
use serde_json::{Value, json};

use super::{Call, MaybeResponse, Response, Tokens, items, stated, sum};
use crate::players::model::{effort::Effort, fault::Fault};

pub fn request(call @ &Call { model, options, prompt, .. }: &Call<'_>) -> Value {
    let budget = if let Some(Effort::Tokens(tokens)) = call.effort { Some(tokens) } else { None };
    // Other families behind this API refuse any word of thinking, and so does a model that may not think.
    let may_think = model.contains("gemini-") && budget != Some(0);
    let thinking = stated(json!({
        "includeThoughts": may_think.then_some(true),
        "thinkingLevel": call.level().map(str::to_uppercase),
        "thinkingBudget": budget,
    }));
    stated(json!({
        "systemInstruction": {"parts": [{"text": prompt.system}]},
        "contents": [{"role": "user", "parts": [{"text": prompt.user}]}],
        "generationConfig": stated(json!({
            "responseMimeType": call.schema.is_some().then_some("application/json"),
            "responseJsonSchema": call.schema,
            "thinkingConfig": thinking,
            "temperature": options.temperature,
            "topP": options.top_p,
            "seed": options.seed,
            "maxOutputTokens": options.max_tokens,
        })),
    }))
}

pub fn read(body: &Value) -> MaybeResponse {
    let candidate = &body["candidates"][0];
    let finish = match candidate["finishReason"].as_str() {
        _ if body["promptFeedback"]["blockReason"].is_string() => Finish::Refused,
        Some("STOP") => Finish::Complete,
        Some("MAX_TOKENS" | "CONTINUATION") => Finish::CutOff,
        Some(why @ ("MALFORMED_RESPONSE" | "MALFORMED_FUNCTION_CALL" | "UNEXPECTED_TOOL_CALL")) => {
            return Err(Fault::Malformed(why.into()));
        }
        Some(why @ "PUP_LIMITED_DISABLED") => {
            return Err(Fault::of_body(&json!({"error": {"code": 403, "message": why}})));
        }
        // SAFETY, RECITATION, BLOCKLIST and more: the list grows.
        Some(_) => Finish::Refused,
        None if candidate["content"].is_object() => Finish::Complete,
        None => return Ok(None),
    };
    let texts = |are_thoughts: bool| {
        let parts = items(&candidate["content"]["parts"])
            .filter(|part| (part["thought"] == true) == are_thoughts);
        parts.filter_map(|part| part["text"].as_str()).collect()
    };
    Ok(Some(Response { text: texts(false), reasoning: texts(true), finish }))
}

pub fn tokens(usage: &Value) -> Tokens {
    let count = |name| usage[name].as_u64();
    Tokens {
        input: count("promptTokenCount"),
        cache_read: count("cachedContentTokenCount"),
        cache_written: None,
        output: sum([count("candidatesTokenCount"), count("thoughtsTokenCount")]),
        reasoning: count("thoughtsTokenCount"),
    }
}
