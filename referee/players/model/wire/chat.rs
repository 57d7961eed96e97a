//! OpenAI's chat completions, and the ways in which other servers' versions of it differ.

use gyoji_core::Finish;
use serde_json::{Value, json};

use super::{Call, MaybeResponse, Response, Tokens, items, joined, stated};
use crate::players::model::{fault::Fault, provider::Provider};

/// From this version on, OpenAI's models are told which part of a prompt to cache.
const FIRST_WITH_EXPLICIT_CACHE: f64 = 5.6;

pub fn request(call @ &Call { provider, model, options, prompt, .. }: &Call<'_>) -> Value {
    let is_openais = provider == Provider::OpenAi
        && ["gpt-", "chatgpt-", "ft:", "o1", "o3", "o4"]
            .iter()
            .any(|start| model.starts_with(start));
    let version = model.strip_prefix("gpt-").and_then(|rest| rest.split('-').next()?.parse().ok());
    let marks_cache = is_openais && version >= Some(FIRST_WITH_EXPLICIT_CACHE);
    let system = if marks_cache {
        json!([{"type": "text", "text": prompt.system, "prompt_cache_breakpoint": {"mode": "explicit"}}])
    } else if provider == Provider::OpenRouter && model.starts_with("anthropic/") {
        json!([{"type": "text", "text": prompt.system, "cache_control": {"type": "ephemeral"}}])
    } else {
        json!(prompt.system)
    };
    let format = call.schema.as_ref().map(|schema| match provider {
        // It takes no schema, but can be held to JSON.
        Provider::DeepSeek => json!({"type": "json_object"}),
        _ => json!({"type": "json_schema", "json_schema": {"name": "reply", "strict": true, "schema": schema}}),
    });
    let limit = match provider {
        Provider::Azure | Provider::Groq => "max_completion_tokens",
        _ if is_openais => "max_completion_tokens",
        _ => "max_tokens",
    };
    let seed = if provider == Provider::Mistral { "random_seed" } else { "seed" };
    stated(json!({
        "model": model,
        "messages": [{"role": "system", "content": system}, {"role": "user", "content": prompt.user}],
        "response_format": format,
        "temperature": options.temperature,
        "top_p": options.top_p,
        seed: options.seed,
        limit: options.max_tokens,
        "reasoning_effort": call.level(),
        "prompt_cache_options": marks_cache.then(|| json!({"mode": "explicit"})),
        "provider": options.host.as_ref().map(|host| json!({"order": [host], "allow_fallbacks": false})),
    }))
}

pub fn read(body: &Value) -> MaybeResponse {
    let (choice, message) = (&body["choices"][0], &body["choices"][0]["message"]);
    let refusal = message["refusal"].as_str().filter(|words| !words.is_empty());
    let finish = match choice["finish_reason"].as_str() {
        _ if refusal.is_some() => Finish::Refused,
        Some("content_filter" | "refusal") => Finish::Refused,
        Some("length" | "model_length" | "max_tokens") => Finish::CutOff,
        Some(why @ ("error" | "abort" | "insufficient_system_resource")) => {
            return Err(Fault::Interrupted(why.into()));
        }
        _ if message.is_object() => Finish::Complete,
        // An overloaded gateway sends the frame of a response, with nothing in it.
        _ if body.get("choices").is_some() && choice.is_null() => {
            return Err(Fault::Interrupted("it has no choices".into()));
        }
        _ => return Ok(None),
    };
    let content = &message["content"];
    let text = content.as_str().map_or_else(|| joined(content, "text", "text"), Into::into);
    let text = refusal.filter(|_| text.is_empty()).map_or(text, Into::into);
    Ok(Some(Response { text, reasoning: reasoning(message), finish }))
}

/// Some servers give it in several places at once, so only the first counts.
fn reasoning(message: &Value) -> String {
    let member = |name| message[name].as_str().unwrap_or_default().into();
    let details = &message["reasoning_details"];
    let places: [String; 5] = [
        member("reasoning_content"),
        member("reasoning"),
        joined(details, "reasoning.text", "text"),
        joined(details, "reasoning.summary", "summary"),
        items(&message["content"]).map(|part| joined(&part["thinking"], "text", "text")).collect(),
    ];
    places.into_iter().find(|text| !text.is_empty()).unwrap_or_default()
}

pub fn tokens(usage: &Value) -> Tokens {
    let (input, details) = (usage["prompt_tokens"].as_u64(), &usage["prompt_tokens_details"]);
    // Some servers count reasoning only in the total.
    let rest = usage["total_tokens"].as_u64().and_then(|total| total.checked_sub(input?));
    Tokens {
        input,
        cache_read: details["cached_tokens"].as_u64().or(usage["prompt_cache_hit_tokens"].as_u64()),
        cache_written: details["cache_write_tokens"].as_u64(),
        output: usage["completion_tokens"].as_u64().max(rest),
        reasoning: usage["completion_tokens_details"]["reasoning_tokens"].as_u64(),
    }
}
