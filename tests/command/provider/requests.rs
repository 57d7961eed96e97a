//! Reads requests, and refuses what the real providers refuse.

use std::time::Instant;

use axum::http::HeaderMap;
use serde_json::Value;

use super::{Call, Wire};

pub fn read(path: &str, headers: HeaderMap, body: &str) -> Option<Call> {
    let body: Value = serde_json::from_str(body).ok()?;
    let (wire, model, system, user) = match path {
        "/v1/chat/completions" | "/openai/v1/chat/completions" | "/api/chat" => {
            let wire = if path == "/api/chat" { Wire::Ollama } else { Wire::OpenAi };
            let content = |index: usize| &body["messages"][index]["content"];
            (wire, body["model"].as_str()?, content(0), content(1))
        }
        "/v1/responses" => {
            (Wire::Responses, body["model"].as_str()?, &body["instructions"], &body["input"])
        }
        "/v1/messages" => {
            let user = &body["messages"][0]["content"];
            (Wire::Anthropic, body["model"].as_str()?, &body["system"], user)
        }
        _ => {
            let model = path.strip_prefix("/v1beta/models/")?.strip_suffix(":generateContent")?;
            let system = &body["systemInstruction"]["parts"];
            (Wire::Gemini, model, system, &body["contents"][0]["parts"])
        }
    };
    let (model, system, user) = (model.to_owned(), text(system), text(user));
    let (path, at) = (path.into(), Instant::now());
    Some(Call { wire, path, model, number: 0, at, headers, body, system, user })
}

fn text(content: &Value) -> String {
    match content {
        Value::Array(parts) => parts.iter().map(|part| text(&part["text"])).collect(),
        _ => content.as_str().unwrap_or_default().into(),
    }
}

pub fn key(call: &Call) -> &str {
    let header = |name| call.headers.get(name).map_or("", |value| value.to_str().unwrap());
    match call.wire {
        Wire::Anthropic => header("x-api-key"),
        Wire::Gemini => header("x-goog-api-key"),
        _ => header("authorization").strip_prefix("Bearer ").unwrap_or(header("api-key")),
    }
}

impl Call {
    pub fn schema(&self) -> Option<&Value> {
        self.body.pointer(match self.wire {
            Wire::OpenAi => "/response_format/json_schema/schema",
            Wire::Anthropic => "/output_config/format/schema",
            Wire::Gemini => "/generationConfig/responseJsonSchema",
            Wire::Responses => "/text/format/schema",
            Wire::Ollama => "/format",
        })
    }
}

pub fn check(call: &Call) -> Result<(), String> {
    let known = match call.wire {
        Wire::OpenAi => {
            "model messages stream response_format temperature max_tokens max_completion_tokens \
             reasoning_effort prompt_cache_options top_p seed random_seed provider"
        }
        Wire::Anthropic => {
            "model messages system stream output_config temperature top_p max_tokens thinking"
        }
        Wire::Gemini => "contents systemInstruction generationConfig",
        Wire::Responses => {
            "model instructions input text temperature top_p max_output_tokens reasoning store"
        }
        Wire::Ollama => "model messages format think options stream truncate shift",
    };
    for name in call.body.as_object().unwrap().keys() {
        require(
            known.split(' ').any(|known| known == name),
            &format!("Unknown parameter: {name}"),
        )?;
    }
    require(!call.user.is_empty(), "There is no user message")?;
    let (body, plain) = (&call.body, call.schema().is_none());
    match call.wire {
        Wire::OpenAi => require(
            plain || body["response_format"]["json_schema"]["strict"] == true,
            "Not strict",
        )?,
        Wire::Anthropic => {
            require(
                call.headers.contains_key("anthropic-version"),
                "anthropic-version is required",
            )?;
            require(body["max_tokens"].is_u64(), "max_tokens is required")?;
        }
        Wire::Gemini => {
            let json = body["generationConfig"]["responseMimeType"] == "application/json";
            require(plain || json, "A schema needs a responseMimeType")?;
        }
        Wire::Responses => {
            require(plain || body["text"]["format"]["strict"] == true, "Not strict")?
        }
        // It would stream its response.
        Wire::Ollama => return require(body["stream"] == false, "stream is not false"),
    }
    call.schema().map_or(Ok(()), |schema| check_schema(call.wire, schema))
}

fn check_schema(wire: Wire, schema: &Value) -> Result<(), String> {
    let forbidden: &[&str] = match wire {
        Wire::Anthropic => &["minimum", "maximum", "minLength", "maxLength", "maxItems", "oneOf"],
        Wire::Gemini => &["const", "pattern", "minLength", "maxLength"],
        _ => &["oneOf", "allOf"],
    };
    for keyword in forbidden {
        require(
            schema.get(keyword).is_none(),
            &format!("Schema keyword '{keyword}' is not supported"),
        )?;
    }
    let few = schema["minItems"].as_u64().is_none_or(|least| least <= 1);
    require(wire != Wire::Anthropic || few, "'minItems' must be 0 or 1")?;
    if let Some(properties) = schema["properties"].as_object() {
        let closed = schema["additionalProperties"] == false;
        require(wire == Wire::Gemini || closed, "'additionalProperties' must be false")?;
        for (name, member) in properties {
            let required = schema["required"]
                .as_array()
                .is_some_and(|all| all.contains(&name.as_str().into()));
            let may_omit = matches!(wire, Wire::Anthropic | Wire::Gemini);
            require(may_omit || required, &format!("'{name}' must be required"))?;
            check_schema(wire, member)?;
        }
    }
    let mut inner = schema["anyOf"].as_array().into_iter().flatten().chain(schema.get("items"));
    inner.try_for_each(|inner| check_schema(wire, inner))
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}
