//! What went wrong with one request, and whether another could do better.

use std::{
    error::Error,
    iter,
    time::{Duration, SystemTime},
};

use gyoji_core::Finish;
use reqwest::header::HeaderMap;
use serde_json::Value;

use super::endpoint::Endpoint;
use crate::players::silence::{Cause, Silence};

const QUOTE_CHARACTERS_MAX: usize = 300;
const SPENT: [&str; 9] = [
    "spend limit",
    "spending limit",
    "spending cap",
    "credit balance",
    "credits are depleted",
    "api usage limit",
    "key limit exceeded",
    "insufficient balance",
    "free-models-per-day",
];
/// The codes or words by which errors say that a filter has blocked a prompt or a reply.
const FILTERS: [&str; 8] = [
    "invalid_prompt",
    "content_filter",
    "content_policy_violation",
    "bio_policy",
    "misalignment_policy_violation",
    "content filtering policy",
    "Content Exists Risk",
    "violates usage guidelines",
];
/// A provider that asks for a longer wait has a limit by the day or the hour.
const PASSING_WAIT_MAX: Duration = Duration::from_mins(15);

/// The texts are the server's own, and may hold a key. [`Fault::silence`] makes them fit to show.
pub enum Fault {
    NoConnection(String),
    Broken(String),
    TimedOut,
    /// A success that holds no reply in the provider's format.
    Garbled(String),
    /// The provider says that it broke off a reply, for reasons of its own.
    Interrupted(String),
    /// The provider says that the model's reply is not fit to use.
    Malformed(String),
    /// The model reasoned, and then gave no reply.
    OnlyReasoning,
    /// The provider sent as an error what is really the model's reply, or a filter's refusal of it.
    Rejected {
        text: String,
        finish: Finish,
    },
    Status {
        status: u16,
        kind: FaultKind,
        message: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// With the delay that the provider asks for.
    Passing(Option<Duration>),
    BadKey,
    QuotaSpent,
    /// The provider does not have the model.
    NoModel,
    Lasting,
}

impl Fault {
    pub fn of_network(error: reqwest::Error) -> Self {
        let error = error.without_url();
        let causes = iter::successors(Some(&error as &dyn Error), |&error| error.source());
        let root = causes.last().map(ToString::to_string).unwrap_or_default();
        if error.is_connect() { Self::NoConnection(root) } else { Self::Broken(root) }
    }

    pub fn of_response(status: u16, headers: &HeaderMap, body: &Value) -> Self {
        // Gemini's OpenAI-compatible service puts its error in a list.
        Self::classify(status, headers, body.get(0).unwrap_or(body))
    }

    /// For an error that came with status 200.
    pub fn of_body(body: &Value) -> Self {
        let status = body["error"]["code"].as_u64().filter(|code| (400..600).contains(code));
        // An error in one of Anthropic's streams has a type, and no status.
        let of_type = match body["error"]["type"].as_str() {
            Some("invalid_request_error") => 400,
            Some("billing_error") => 402,
            Some("rate_limit_error") => 429,
            _ => 502,
        };
        Self::classify(status.unwrap_or(of_type) as u16, &HeaderMap::new(), body)
    }

    fn classify(status: u16, headers: &HeaderMap, body: &Value) -> Self {
        let error = &body["error"];
        // OpenRouter's own message says only that its provider failed.
        let places = [
            &error["metadata"]["raw"],
            &error["message"],
            error,
            &body["message"],
            &body["detail"],
            body,
        ];
        let message = places.into_iter().find_map(Value::as_str);
        let message = message.map_or_else(|| body.to_string(), str::to_owned);
        let has_code = |code: &str| error["code"] == code || error["type"] == code;
        if has_code("json_validate_failed") {
            let text = error["failed_generation"].as_str().unwrap_or_default().into();
            return Self::Rejected { text, finish: Finish::Complete };
        }
        // OpenRouter's moderation has no code of its own.
        let is_moderated = status == 403 && error["metadata"]["reasons"].is_array();
        let is_filter = |words| has_code(words) || (status < 500 && message.contains(words));
        if is_moderated || FILTERS.into_iter().any(is_filter) {
            return Self::Rejected { text: String::new(), finish: Finish::Refused };
        }
        let bad_key = details(error).any(|detail| detail["reason"] == "API_KEY_INVALID");
        let (delay, advice) = (stated_delay(headers, error), headers.get("x-should-retry"));
        let kind = match status {
            _ if status == 401 || bad_key => FaultKind::BadKey,
            // OpenRouter has set the credit aside for requests that are under way.
            402 if delay.is_some() => FaultKind::Passing(delay),
            _ if status == 402 || is_quota_spent(error, &message) => FaultKind::QuotaSpent,
            _ if advice.is_some_and(|advice| advice == "true") => FaultKind::Passing(delay),
            404 | 410 => FaultKind::NoModel,
            _ if has_code("model_not_found") || has_code("model_decommissioned") => {
                FaultKind::NoModel
            }
            _ if advice.is_some_and(|advice| advice == "false") => FaultKind::Lasting,
            429 if message.starts_with("Request too large") => FaultKind::Lasting,
            408 | 409 | 425 | 429 | 500 | 502.. => FaultKind::Passing(delay),
            _ => FaultKind::Lasting,
        };
        Self::Status { status, kind, message }
    }

    /// Whether OpenAI says that only its Responses API serves the model.
    pub fn wants_responses_api(&self) -> bool {
        let says = |message: &str| {
            message.contains("v1/responses") || message.contains("not a chat model")
        };
        matches!(self, Self::Status { status: 400 | 404, message, .. } if says(message))
    }

    /// The fault of a provider that asks for this wait, which is past the deadline.
    pub fn outlasting(self, wait: Duration) -> Self {
        match self {
            Self::Status { status: status @ 429, message, .. } if wait > PASSING_WAIT_MAX => {
                Self::Status { status, kind: FaultKind::QuotaSpent, message }
            }
            fault => fault,
        }
    }

    pub fn is_rate_limit(&self) -> bool {
        matches!(self, Self::Status { status: 429, kind: FaultKind::Passing(_), .. })
    }

    pub fn kind(&self) -> FaultKind {
        match self {
            Self::Status { kind, .. } => *kind,
            Self::OnlyReasoning | Self::Rejected { .. } => FaultKind::Lasting,
            _ => FaultKind::Passing(None),
        }
    }

    /// What is reported if this fault is the last.
    pub fn silence(&self, endpoint: &Endpoint) -> Silence {
        let origin = endpoint.origin();
        let quote = |text| one_line(&endpoint.without_key(text));
        let (cause, words) = match self {
            Self::TimedOut => return Silence::late(),
            Self::NoConnection(why) => {
                (Cause::Unreachable, format!("{origin} cannot be reached: {}", quote(why)))
            }
            Self::Broken(why) => {
                (Cause::Failing(None), format!("the connection to {origin} broke: {}", quote(why)))
            }
            Self::Garbled(body) => (
                Cause::Refused(None),
                format!("{origin} does not answer in this provider's format: {}", quote(body)),
            ),
            Self::Interrupted(why) => {
                (Cause::Failing(None), format!("{origin} broke off its reply: {}", quote(why)))
            }
            Self::Malformed(why) => (
                Cause::Failing(None),
                format!("{origin} says that the reply is malformed: {}", quote(why)),
            ),
            Self::OnlyReasoning => (
                Cause::Refused(None),
                format!(
                    "{origin} gives the model's reasoning, but no reply; plain = true asks without a schema, which often mends that"
                ),
            ),
            Self::Rejected { .. } => (Cause::Refused(None), format!("{origin} rejects the reply")),
            &Self::Status { status, kind, ref message } => {
                let said = format!("HTTP {status}: {}", quote(message));
                match (kind, &endpoint.key) {
                    (FaultKind::Passing(_), _) => (
                        Cause::Failing(Some(status)),
                        format!("{origin} is busy or failing ({said})"),
                    ),
                    (FaultKind::BadKey, Some(key)) => (
                        Cause::BadKey,
                        format!("{origin} does not accept the key in {} ({said})", key.variable),
                    ),
                    (FaultKind::BadKey, None) => (
                        Cause::BadKey,
                        format!(
                            "{origin} wants a key, and none was sent: name its variable in api_key_env ({said})"
                        ),
                    ),
                    (FaultKind::QuotaSpent, _) => {
                        (Cause::QuotaSpent, format!("the quota at {origin} is spent ({said})"))
                    }
                    (FaultKind::NoModel | FaultKind::Lasting, _) => (
                        if kind == FaultKind::NoModel {
                            Cause::NoModel
                        } else {
                            Cause::Refused(Some(status))
                        },
                        format!("{origin} refuses the request ({said}){}", hint(status, message)),
                    ),
                }
            }
        };
        Silence { cause, words }
    }
}

fn hint(status: u16, message: &str) -> &'static str {
    let about_schema =
        ["schema", "response_format", "output_config", "grammar", "invalid argument"];
    match status {
        300..400 => "; redirects are not followed, so give the final address",
        404 => "; check the model's name and the address",
        _ if about_schema.iter().any(|word| message.to_lowercase().contains(word)) => {
            "; plain = true asks without a schema"
        }
        _ => "",
    }
}

fn details(error: &Value) -> impl Iterator<Item = &Value> {
    error["details"].as_array().into_iter().flatten()
}

/// "You exceeded your current quota" tells nothing: Gemini says so of a limit per minute too.
fn is_quota_spent(error: &Value, message: &str) -> bool {
    let violations = details(error).filter_map(|detail| detail["violations"].as_array()).flatten();
    let mut quotas = violations.filter_map(|violation| violation["quotaId"].as_str());
    let message = message.to_lowercase();
    [&error["code"], &error["type"]]
        .into_iter()
        .filter_map(Value::as_str)
        .any(|code| code == "insufficient_quota" || code.starts_with("billing_"))
        || quotas.any(|quota| quota.contains("PerDay"))
        || SPENT.iter().any(|words| message.contains(words))
}

fn stated_delay(headers: &HeaderMap, error: &Value) -> Option<Duration> {
    let header = |name| Some(headers.get(name)?.to_str().ok()?.trim());
    let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let date = |text| httpdate::parse_http_date(text).ok();
    let until = |text| {
        // The server's own clock, since ours may differ from it.
        let now = header("date").and_then(date).unwrap_or_else(SystemTime::now);
        date(text)?.duration_since(now).ok()
    };
    (header("retry-after-ms").and_then(seconds).map(|delay| delay / 1000))
        .or_else(|| header("retry-after").and_then(|text| seconds(text).or_else(|| until(text))))
        .or_else(|| {
            details(error)
                .find_map(|detail| seconds(detail["retryDelay"].as_str()?.strip_suffix('s')?))
        })
}

/// Short, and without the control characters that could drive a terminal.
fn one_line(text: &str) -> String {
    let words =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let mut characters = words.flat_map(|word| iter::once(' ').chain(word.chars())).skip(1);
    let mut line: String = characters.by_ref().take(QUOTE_CHARACTERS_MAX).collect();
    line.extend(characters.next().map(|_| '…'));
    if line.is_empty() { "no message".into() } else { line }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kind(status: u16, headers: &[(&str, &str)], body: &str) -> FaultKind {
        let headers =
            headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        Fault::of_response(
            status,
            &headers.collect(),
            &serde_json::from_str(body).unwrap_or_default(),
        )
        .kind()
    }

    #[test]
    fn a_delay_is_read_in_each_form() {
        let after = |milliseconds| FaultKind::Passing(Some(Duration::from_millis(milliseconds)));
        assert_eq!(kind(429, &[("retry-after", "1.5")], ""), after(1500));
        assert_eq!(kind(529, &[("retry-after", "1"), ("retry-after-ms", "250")], ""), after(250));
        let dates = [
            ("date", "Sun, 06 Nov 1994 08:49:37 GMT"),
            ("retry-after", "Sun, 06 Nov 1994 08:50:37 GMT"),
        ];
        assert_eq!(kind(503, &dates, ""), after(60_000));
        assert_eq!(
            kind(429, &[], r#"[{"error":{"details":[{"retryDelay":"1.5s"}]}}]"#),
            after(1500)
        );
        for nonsense in ["-1", "NaN", "1e99", "soon"] {
            assert_eq!(kind(429, &[("retry-after", nonsense)], ""), FaultKind::Passing(None));
        }
    }

    #[test]
    fn a_429_that_no_wait_will_mend_is_told_from_one_that_will() {
        let of = |message| kind(429, &[], &format!(r#"{{"error":{{"message":"{message}"}}}}"#));
        assert_eq!(of("Rate limit exceeded: free-models-per-day"), FaultKind::QuotaSpent);
        assert_eq!(of("Your prepayment credits are depleted"), FaultKind::QuotaSpent);
        assert_eq!(of("Request too large for this model"), FaultKind::Lasting);
        assert_eq!(of("Rate limit exceeded: free-models-per-min"), FaultKind::Passing(None));
        let upstream = r#"{"error":{"message":"Provider returned error","metadata":{"raw":"low credit balance"}}}"#;
        assert_eq!(kind(400, &[], upstream), FaultKind::QuotaSpent);
    }

    #[test]
    fn a_quote_is_one_short_line() {
        assert_eq!(one_line(" a\n\n\x1b[2Jb "), "a [2Jb");
        assert_eq!(one_line(&"語".repeat(999)).chars().count(), QUOTE_CHARACTERS_MAX + 1);
    }
}
