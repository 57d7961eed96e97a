//! A model's reply, in each provider's own format.

use axum::{
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use super::{
    CACHED_TOKENS, Call, HALF_EMOJI, INPUT_TOKENS, OUTPUT_TOKENS, REASONING_TOKENS, Report, Wire,
};

const REFUSAL: &str = "I cannot help with that.";

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Complete,
    CutOff,
    Refusal,
    Filtered,
    Other(&'static str),
}

impl End {
    fn among(self, [complete, cut_off, refusal, filtered]: [&'static str; 4]) -> &'static str {
        match self {
            Self::Complete => complete,
            Self::CutOff => cut_off,
            Self::Refusal => refusal,
            Self::Filtered => filtered,
            Self::Other(reason) => reason,
        }
    }
}

struct Reply<'a> {
    id: String,
    model: &'a str,
    host: Option<&'a str>,
    reasoning: Option<&'a str>,
    text: Option<&'a str>,
    end: End,
}

pub fn write(call: &Call, text: &str, end: End, report: &Report) -> Response {
    let reply = Reply {
        id: format!("request-{}", call.number),
        model: report.model.as_deref().unwrap_or(&call.model),
        host: report.host.as_deref(),
        reasoning: report.reasoning.as_deref(),
        text: Some(text).filter(|text| !text.is_empty()),
        end,
    };
    let json = |body: Value| ("application/json", body.to_string());
    let (kind, body) = match call.wire {
        Wire::OpenAi => json(reply.chat()),
        Wire::Anthropic => ("text/event-stream", reply.anthropic()),
        Wire::Gemini => json(reply.gemini()),
        Wire::Responses => json(reply.responses()),
        Wire::Ollama => json(reply.ollama()),
    };
    ([(CONTENT_TYPE, kind)], body.replace(HALF_EMOJI, "\\ud83d")).into_response()
}

impl Reply<'_> {
    fn chat(&self) -> Value {
        let mut message = json!({
            "role": "assistant",
            "content": self.text,
            "refusal": (self.end == End::Refusal).then_some(REFUSAL),
        });
        if let Some(reasoning) = self.reasoning {
            message["reasoning_content"] = reasoning.into();
        }
        let reason = self.end.among(["stop", "length", "stop", "content_filter"]);
        let mut body = json!({
            "id": self.id,
            "object": "chat.completion",
            "created": 0,
            "model": self.model,
            "choices": [{"index": 0, "message": message, "finish_reason": reason}],
            "usage": {
                "prompt_tokens": INPUT_TOKENS,
                "completion_tokens": OUTPUT_TOKENS,
                "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
                "prompt_tokens_details": {"cached_tokens": CACHED_TOKENS},
                "completion_tokens_details": {"reasoning_tokens": REASONING_TOKENS},
            },
        });
        if let Some(host) = self.host {
            body["provider"] = host.into();
        }
        body
    }

    fn responses(&self) -> Value {
        let summary = self.reasoning.map(|text| json!({"type": "summary_text", "text": text}));
        let said =
            self.text.map(|text| json!({"type": "output_text", "text": text, "annotations": []}));
        let refused =
            (self.end == End::Refusal).then(|| json!({"type": "refusal", "refusal": REFUSAL}));
        let status = self.end.among(["completed", "incomplete", "completed", "incomplete"]);
        let reason = if self.end == End::Filtered { "content_filter" } else { "max_output_tokens" };
        json!({
            "id": self.id,
            "object": "response",
            "created_at": 0,
            "model": self.model,
            "status": status,
            "incomplete_details": (status == "incomplete").then(|| json!({"reason": reason})),
            "error": null,
            "parallel_tool_calls": true,
            "tool_choice": "auto",
            "tools": [],
            "output": [
                {"type": "reasoning", "id": "rs", "summary": Vec::from_iter(summary)},
                {
                    "type": "message", "id": "msg", "role": "assistant", "status": "completed",
                    "content": Vec::from_iter(said.or(refused)),
                },
            ],
            "usage": {
                "input_tokens": INPUT_TOKENS,
                "input_tokens_details": {"cached_tokens": CACHED_TOKENS, "cache_write_tokens": 0},
                "output_tokens": OUTPUT_TOKENS,
                "output_tokens_details": {"reasoning_tokens": REASONING_TOKENS},
                "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
            },
        })
    }

    /// A stream of events, in which each text comes in two parts.
    fn anthropic(&self) -> String {
        let mut events = vec![json!({"type": "message_start", "message": {
            "id": self.id,
            "type": "message",
            "role": "assistant",
            "model": self.model,
            "content": [],
            "usage": {
                "input_tokens": INPUT_TOKENS - CACHED_TOKENS,
                "cache_read_input_tokens": CACHED_TOKENS,
                "cache_creation_input_tokens": 0,
                "output_tokens": 1,
            },
        }})];
        let blocks = [
            (
                json!({"type": "thinking", "thinking": "", "signature": ""}),
                "thinking",
                self.reasoning,
            ),
            (json!({"type": "text", "text": ""}), "text", self.text),
        ];
        let blocks =
            blocks.into_iter().filter_map(|(block, kind, text)| Some((block, kind, text?)));
        for (index, (block, kind, text)) in blocks.enumerate() {
            events.push(
                json!({"type": "content_block_start", "index": index, "content_block": block}),
            );
            for part in <[_; 2]>::from(text.split_at(text.floor_char_boundary(text.len() / 2))) {
                let delta = json!({"type": format!("{kind}_delta"), kind: part});
                events.push(json!({"type": "content_block_delta", "index": index, "delta": delta}));
            }
            events.push(json!({"type": "content_block_stop", "index": index}));
        }
        let reason = self.end.among(["end_turn", "max_tokens", "refusal", "refusal"]);
        let details = json!({"thinking_tokens": REASONING_TOKENS});
        events.extend([
            json!({"type": "ping"}),
            json!({
                "type": "message_delta",
                "delta": {"stop_reason": reason},
                "usage": {"output_tokens": OUTPUT_TOKENS, "output_tokens_details": details},
            }),
            json!({"type": "message_stop"}),
        ]);
        let write = |event: &Value| {
            format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap())
        };
        events.iter().map(write).collect()
    }

    fn gemini(&self) -> Value {
        let mut body = json!({
            "responseId": self.id,
            "modelVersion": self.model,
            "usageMetadata": {"promptTokenCount": INPUT_TOKENS, "cachedContentTokenCount": CACHED_TOKENS},
        });
        if self.end == End::Filtered {
            body["promptFeedback"] = json!({"blockReason": "PROHIBITED_CONTENT"});
            return body;
        }
        let thought = if self.text.is_some() { REASONING_TOKENS } else { OUTPUT_TOKENS };
        body["usageMetadata"]["thoughtsTokenCount"] = thought.into();
        let mut content = json!({"role": "model"});
        let mut parts =
            Vec::from_iter(self.reasoning.map(|text| json!({"text": text, "thought": true})));
        if let Some(text) = self.text {
            parts.push(json!({"text": text}));
            body["usageMetadata"]["candidatesTokenCount"] = (OUTPUT_TOKENS - thought).into();
        }
        if !parts.is_empty() {
            content["parts"] = parts.into();
        }
        let reason = self.end.among(["STOP", "MAX_TOKENS", "SAFETY", "SAFETY"]);
        body["candidates"] = json!([{"content": content, "finishReason": reason}]);
        body
    }

    /// It has no filter, no word for a refusal, no id, and no count of cached tokens or of reasoning.
    fn ollama(&self) -> Value {
        let (content, thinking) = (self.text.unwrap_or_default(), self.reasoning);
        json!({
            "model": self.model,
            "message": {"role": "assistant", "content": content, "thinking": thinking},
            "done": true,
            "done_reason": self.end.among(["stop", "length", "stop", "stop"]),
            "prompt_eval_count": INPUT_TOKENS,
            "eval_count": OUTPUT_TOKENS,
        })
    }
}
