//! What a scripted answer is sent as, and errors in each provider's own shape.

use std::{future, io, time::Duration};

use axum::{
    Json,
    body::{Body, Bytes},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use super::{
    Answer, Call, Report, Wire,
    replies::{self, End},
};

pub async fn answer(call: &Call, answer: Answer) -> Response {
    let wire = call.wire;
    let reported = |text: &str, end, report: &Report| {
        let sheet = text.contains("SHEET").then(|| call.sheet().to_string());
        replies::write(call, &text.replace("SHEET", &sheet.unwrap_or_default()), end, report)
    };
    let reply = |text: &str, end| reported(text, end, &Report::default());
    match answer {
        Answer::Sheet => reply("SHEET", End::Complete),
        Answer::Text(text) => reply(&text, End::Complete),
        Answer::Reported(text, report) => reported(&text, End::Complete, &report),
        Answer::Ending(reason) => reply("SHEET", End::Other(reason)),
        Answer::CutOff(text) => reply(&text, End::CutOff),
        Answer::Refusal => reply("", End::Refusal),
        Answer::Filtered => reply("", End::Filtered),
        Answer::Busy(delay) => busy(wire, delay),
        Answer::Fail(status) => error(wire, status, "api_error", "The server is in trouble"),
        Answer::Quota => quota(wire),
        Answer::Hang => future::pending().await,
        Answer::Disconnect => {
            let parts = [Ok("{\"id\":"), Err(io::Error::other("scripted"))];
            Body::from_stream(stream::iter(parts)).into_response()
        }
        Answer::Endless => {
            let part = Bytes::from(" ".repeat(1 << 20));
            Body::from_stream(stream::repeat(part).map(io::Result::Ok)).into_response()
        }
        Answer::Raw { status, headers, body } => {
            let mut response = Response::builder().status(status);
            for (name, value) in headers {
                response = response.header(name, value);
            }
            response.body(body.into()).unwrap()
        }
    }
}

pub fn error(wire: Wire, status: u16, code: &str, message: &str) -> Response {
    let body = match wire {
        Wire::Anthropic => json!({"type": "error", "error": {"type": code, "message": message}}),
        Wire::Gemini => return gemini_error(status, message, json!([])),
        Wire::Ollama => json!({"error": message}),
        _ => json!({"error": {"message": message, "type": code, "code": code}}),
    };
    (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
}

fn gemini_error(status: u16, message: &str, details: Value) -> Response {
    let name = match status {
        400 => "INVALID_ARGUMENT",
        404 => "NOT_FOUND",
        429 => "RESOURCE_EXHAUSTED",
        _ => "UNAVAILABLE",
    };
    let error = json!({"code": status, "message": message, "status": name, "details": details});
    (StatusCode::from_u16(status).unwrap(), Json(json!({"error": error}))).into_response()
}

/// Echoes the key, as careless proxies do.
pub fn bad_key(wire: Wire, key: &str) -> Response {
    let message = format!("API key not valid: {key}");
    match wire {
        Wire::OpenAi | Wire::Responses | Wire::Ollama => {
            error(wire, 401, "invalid_api_key", &message)
        }
        Wire::Anthropic => error(wire, 401, "authentication_error", &message),
        Wire::Gemini => {
            let kind = "type.googleapis.com/google.rpc.ErrorInfo";
            gemini_error(400, &message, json!([{"@type": kind, "reason": "API_KEY_INVALID"}]))
        }
    }
}

fn busy(wire: Wire, delay: Option<Duration>) -> Response {
    let header = match wire {
        Wire::OpenAi | Wire::Responses => {
            delay.map(|delay| ("retry-after-ms", delay.as_millis() as u64))
        }
        Wire::Anthropic | Wire::Ollama => {
            delay.map(|delay| ("retry-after", delay.as_secs_f64().ceil() as u64))
        }
        Wire::Gemini => return gemini_limit("GenerateRequestsPerMinutePerProjectPerModel", delay),
    };
    let mut response = error(wire, 429, "rate_limit_error", "Rate limit reached");
    if let Some((name, value)) = header {
        response.headers_mut().insert(name, value.into());
    }
    response
}

fn quota(wire: Wire) -> Response {
    match wire {
        Wire::Ollama => error(wire, 402, "", "Payment is required"),
        Wire::OpenAi | Wire::Responses => {
            error(wire, 429, "insufficient_quota", "You exceeded your current quota")
        }
        Wire::Anthropic => {
            error(wire, 400, "invalid_request_error", "You have reached your spend limit")
        }
        Wire::Gemini => {
            gemini_limit("GenerateRequestsPerDayPerProjectPerModel", Some(Duration::from_secs(1)))
        }
    }
}

/// Gemini words a passing limit and a daily one alike. Only the quota's name differs.
fn gemini_limit(quota: &str, delay: Option<Duration>) -> Response {
    let kind = |name| format!("type.googleapis.com/google.rpc.{name}");
    let mut details =
        vec![json!({"@type": kind("QuotaFailure"), "violations": [{"quotaId": quota}]})];
    let delay = delay.map(|delay| format!("{}s", delay.as_secs_f64()));
    details.extend(delay.map(|delay| json!({"@type": kind("RetryInfo"), "retryDelay": delay})));
    gemini_error(429, "You exceeded your current quota", details.into())
}
