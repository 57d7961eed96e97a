//! What makes a request safe to repeat: a random key, which its sender gives again with each repeat.

use anyhow::Result;
use gyoji_core::Digest;
use serde_json::{Value, json};

use crate::refusal::require;

/// A token can be had again with its request's key, so a key must be as hard to guess as a token.
const BYTES_MIN: usize = 32;
const BYTES_MAX: usize = 255;

/// It is never stored.
#[derive(Clone)]
pub struct RequestKey(String);

impl RequestKey {
    /// `None` if it is blank.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let text = text.trim();
        require!(
            text.is_empty() || (BYTES_MIN..=BYTES_MAX).contains(&text.len()),
            BAD_REQUEST,
            "an Idempotency-Key is {BYTES_MIN} to {BYTES_MAX} random characters, such as a UUID"
        );
        Ok((!text.is_empty()).then(|| Self(text.into())))
    }

    /// Names one request. A form that is changed and sent again with the same key is another.
    pub fn request(&self, content: Value) -> String {
        Digest::of(json!(["request", self.0, content]).to_string().as_bytes()).to_string()
    }

    /// Neither the key nor the salt tells anything of it without the other.
    pub(super) fn token(&self, salt: &str) -> String {
        format!("{:.32}", Digest::of(json!(["token", self.0, salt]).to_string().as_bytes()))
    }
}
