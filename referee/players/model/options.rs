//! What a roster may say of a model.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub base_url: Option<String>,
    /// The name of the variable that holds the key.
    pub api_key_env: Option<String>,
    /// Ask without a schema, for servers that cannot take one.
    pub plain: bool,
    pub temperature: Option<f64>,
    pub max_tokens: Option<u32>,
    pub reasoning_effort: Option<String>,
    /// How long one request may take before it is sent again.
    #[serde(with = "humantime_serde")]
    pub request_timeout: Option<Duration>,
    pub price: Option<Price>,
    /// How many requests its provider may have under way, over all seats and games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_requests: Option<u16>,
}

/// For a million tokens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub input: f64,
    pub output: f64,
    pub cached_input: Option<f64>,
}

impl Options {
    pub(super) fn check(&self) -> Result<()> {
        let sound = |number: f64| number.is_finite() && number >= 0.0;
        ensure!(self.temperature.is_none_or(sound), "temperature must be 0 or more");
        ensure!(self.max_requests != Some(0), "max_requests must be 1 or more");
        ensure!(self.max_tokens != Some(0), "max_tokens must be 1 or more");
        ensure!(
            self.request_timeout != Some(Duration::ZERO),
            "request_timeout must be more than 0"
        );
        if let Some(Price { input, output, cached_input }) = self.price {
            ensure!(
                [input, output].into_iter().chain(cached_input).all(sound),
                "a price must be 0 or more"
            );
        }
        Ok(())
    }
}
