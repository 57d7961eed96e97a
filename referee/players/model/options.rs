//! What a roster may say of a model.

use std::{collections::BTreeMap, time::Duration};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{effort::Effort, provider::Provider};

/// The members of a request that the log vouches for, or on which the reading of a response rests.
const OWN_MEMBERS: [&str; 9] = [
    "model",
    "models",
    "messages",
    "system",
    "input",
    "instructions",
    "contents",
    "systemInstruction",
    "stream",
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub base_url: Option<String>,
    /// The name of the variable that holds the key.
    pub api_key_env: Option<String>,
    /// Ask without a schema, for servers that cannot take one.
    pub plain: bool,
    pub temperature: Option<f64>,
    pub top_p: Option<f64>,
    pub seed: Option<i64>,
    pub max_tokens: Option<u32>,
    pub reasoning_effort: Option<String>,
    /// The only host to which OpenRouter may pass a request.
    pub host: Option<String>,
    /// Merged into each request.
    pub extra_body: Map<String, Value>,
    pub headers: BTreeMap<String, HeaderValue>,
    /// How long one request may take before it is sent again.
    #[serde(with = "humantime_serde")]
    pub request_timeout: Option<Duration>,
    pub price: Option<Price>,
    /// How many requests its provider may have under way, over all seats and games.
    pub max_requests: Option<u16>,
}

/// Options are saved with a game, so a secret is named by its variable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a header's value is a text, or { env = \"VARIABLE\" }")]
pub enum HeaderValue {
    Text(String),
    Secret { env: String },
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
    pub(super) fn check(&self, provider: Provider) -> Result<()> {
        let sound = |number: f64| number.is_finite() && number >= 0.0;
        ensure!(self.temperature.is_none_or(sound), "temperature must be 0 or more");
        ensure!(
            self.top_p.is_none_or(|share| (0.0..=1.0).contains(&share)),
            "top_p must be from 0 to 1"
        );
        ensure!(self.seed.is_none() || provider != Provider::Anthropic, "anthropic takes no seed");
        ensure!(
            self.host.is_none() || provider == Provider::OpenRouter,
            "`host` is for openrouter"
        );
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
        for member in OWN_MEMBERS {
            ensure!(!self.extra_body.contains_key(member), "extra_body cannot replace `{member}`");
        }
        for (name, value) in &self.headers {
            let is_secret = ["auth", "key", "token", "secret", "cookie"]
                .iter()
                .any(|word| name.to_lowercase().contains(word));
            ensure!(
                !is_secret || matches!(value, HeaderValue::Secret { .. }),
                "the header {name} would be saved with the game, so give it as {{ env = \"VARIABLE\" }}"
            );
        }
        Ok(())
    }

    /// Those that can change how a model plays, in words. A log's header has them.
    pub fn settings(&self) -> impl Iterator<Item = String> {
        let settings = [
            self.temperature.map(|value| format!("temperature {value}")),
            self.top_p.map(|value| format!("top_p {value}")),
            self.seed.map(|value| format!("seed {value}")),
            self.max_tokens.map(|value| format!("at most {value} tokens")),
            self.reasoning_effort.as_ref().map(|value| format!("reasoning effort {value}")),
            self.host.as_ref().map(|host| format!("hosted by {host}")),
            (!self.extra_body.is_empty())
                .then(|| format!("with {}", Value::from(self.extra_body.clone()))),
            self.plain.then(|| "no schema".into()),
        ];
        settings.into_iter().flatten()
    }

    /// The number of tokens that is sent in place of a level of effort, to a model that takes no level.
    pub fn substituted_budget(&self, provider: &str, model: &str) -> Option<u32> {
        let word =
            self.reasoning_effort.as_deref().filter(|word| word.trim().parse::<u32>().is_err())?;
        match Effort::of(word, Provider::named(provider).ok()?, model).ok()? {
            Effort::Tokens(tokens) => Some(tokens),
            Effort::Level(_) => None,
        }
    }
}
