//! Sends one request, and gives the body of its response as JSON.

use reqwest::{Client, header::CONTENT_TYPE};
use serde_json::Value;

use super::{endpoint::Endpoint, fault::Fault, provider::Wire, wire::join_events};

/// Twice what the longest reply that any provider allows takes as a stream of events.
const BODY_BYTES_MAX: usize = 32 << 20;

/// What came back. A fault may come with a body, which can still say what was used.
#[derive(Default)]
pub struct Received {
    /// Null if there is none.
    pub body: Value,
    pub request_id: Option<String>,
    pub fault: Option<Fault>,
}

pub async fn post(client: &Client, endpoint: &Endpoint, wire: Wire, request: &Value) -> Received {
    let exchanged = exchange(client, endpoint, wire, request).await;
    exchanged.unwrap_or_else(|fault| Received { fault: Some(fault), ..Received::default() })
}

async fn exchange(
    client: &Client,
    endpoint: &Endpoint,
    wire: Wire,
    request: &Value,
) -> Result<Received, Fault> {
    let request = client.post(endpoint.url(wire)).headers(endpoint.headers.clone()).json(request);
    let (mut response, mut bytes) = (request.send().await.map_err(Fault::of_network)?, Vec::new());
    while let Some(chunk) = response.chunk().await.map_err(Fault::of_network)? {
        if bytes.len() + chunk.len() > BODY_BYTES_MAX {
            return Err(Fault::Garbled(format!(
                "its response has more than {} MiB",
                BODY_BYTES_MAX >> 20
            )));
        }
        bytes.extend_from_slice(&chunk);
    }
    let (text, headers) = (String::from_utf8_lossy(&bytes), response.headers());
    let request_id = ["x-request-id", "request-id"]
        .into_iter()
        .find_map(|name| Some(headers.get(name)?.to_str().ok()?.into()));
    if !response.status().is_success() {
        let body = parse(&text).unwrap_or_else(|| text.as_ref().into());
        let fault = Fault::of_response(response.status().as_u16(), headers, &body);
        return Ok(Received { body, request_id, fault: Some(fault) });
    }
    let is_stream = headers
        .get(CONTENT_TYPE)
        .is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream"));
    let body = if is_stream && wire == Wire::Anthropic {
        let events = text.lines().filter_map(|line| parse(line.strip_prefix("data:")?));
        join_events(events).ok_or_else(|| Fault::Broken("the stream ended early".into()))?
    } else {
        parse(&text).ok_or_else(|| Fault::Garbled(text.as_ref().into()))?
    };
    Ok(Received { body, request_id, fault: None })
}

fn parse(text: &str) -> Option<Value> {
    serde_json::from_str(text)
        .or_else(|_| serde_json::from_str(&without_half_characters(text)))
        .ok()
}

/// A token may end in the middle of an emoji, which JSON then writes as half of a surrogate pair. No
/// Rust string can hold that, so each such half becomes U+FFFD.
fn without_half_characters(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::new(), json);
    while let Some(at) = rest.find('\\') {
        mended += &rest[..at];
        rest = &rest[at..];
        let (escape, length) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (&rest[..12], 12),
            (Some(0xd800..0xe000), _) => ("\\ufffd", 6),
            _ if rest.starts_with("\\\\") => ("\\\\", 2),
            _ => ("\\", 1),
        };
        mended += escape;
        rest = &rest[length..];
    }
    mended + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_an_emoji_costs_only_itself() {
        let json = r#""\ud83d a \ude00 \ud83d\ude00 \ud83d\ud83d\ude00 \\ud83d \u00e9\n語\ud83d""#;
        assert_eq!(parse(json).unwrap(), "\u{fffd} a \u{fffd} 😀 \u{fffd}😀 \\ud83d é\n語\u{fffd}");
        assert_eq!(parse(r#""\ud83"#), None);
        assert_eq!(parse("\"\\u語語語\\"), None);
    }
}
