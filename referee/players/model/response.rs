//! Reads the body of a successful response.

use gyoji_core::Finish;
use serde_json::Value;

use super::{fault::Fault, provider::Wire};

pub struct Response {
    pub text: String,
    pub finish: Finish,
}

impl Response {
    pub fn read(wire: Wire, body: &Value) -> Result<Self, Fault> {
        // Gateways commit to 200 before the model runs, and then report its failure in the body.
        let choice = &body["choices"][0];
        if let Some(failed) = [body, choice].into_iter().find(|part| !part["error"].is_null()) {
            return Err(Fault::of_body(failed));
        }
        if choice["finish_reason"] == "error" {
            return Err(Fault::of_body(choice));
        }
        let response = match wire {
            Wire::OpenAi => openai(body),
            Wire::Anthropic => anthropic(body),
            Wire::Gemini => gemini(body),
        };
        response.ok_or_else(|| Fault::Garbled(body.to_string()))
    }
}

fn openai(body: &Value) -> Option<Response> {
    let choice = &body["choices"][0];
    let (message, reason) = (&choice["message"], choice["finish_reason"].as_str());
    let refusal = message["refusal"].as_str().filter(|words| !words.is_empty());
    let finish = match reason {
        _ if refusal.is_some() => Finish::Refused,
        Some("content_filter" | "refusal") => Finish::Refused,
        Some("length" | "model_length" | "max_tokens") => Finish::CutOff,
        _ if message.is_object() => Finish::Complete,
        _ => return None,
    };
    let content = match &message["content"] {
        Value::String(text) => text.clone(),
        parts => joined(parts, |part| part["type"] == "text"),
    };
    let text = refusal.filter(|_| content.is_empty()).map_or(content, str::to_owned);
    Some(Response { text, finish })
}

fn anthropic(body: &Value) -> Option<Response> {
    let finish = match body["stop_reason"].as_str() {
        Some("refusal") => Finish::Refused,
        Some("max_tokens" | "model_context_window_exceeded") => Finish::CutOff,
        _ if body["content"].is_array() => Finish::Complete,
        _ => return None,
    };
    Some(Response { text: joined(&body["content"], |part| part["type"] == "text"), finish })
}

fn gemini(body: &Value) -> Option<Response> {
    let candidate = &body["candidates"][0];
    let finish = match candidate["finishReason"].as_str() {
        _ if body["promptFeedback"]["blockReason"].is_string() => Finish::Refused,
        Some("STOP") => Finish::Complete,
        Some("MAX_TOKENS") => Finish::CutOff,
        // SAFETY, RECITATION, BLOCKLIST and more: the list grows.
        Some(_) => Finish::Refused,
        None if candidate["content"].is_object() => Finish::Complete,
        None => return None,
    };
    let text = joined(&candidate["content"]["parts"], |part| part["thought"] != true);
    Some(Response { text, finish })
}

fn joined(parts: &Value, wanted: impl Fn(&Value) -> bool) -> String {
    let parts = parts.as_array().into_iter().flatten();
    parts.filter(|part| wanted(part)).filter_map(|part| part["text"].as_str()).collect()
}
