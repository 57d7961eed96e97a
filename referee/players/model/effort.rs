//! How hard a model is asked to think.

use anyhow::{Result, bail, ensure};

use super::provider::Provider;

const LEVELS: [&str; 7] = ["none", "minimal", "low", "medium", "high", "xhigh", "max"];
/// Parts of the names of the models that take only a number of tokens. All later ones take a level.
const BUDGET_ONLY: [&str; 6] = ["claude-3", "-4-0", "-4-1", "-4-20", "-4-5", "gemini-2."];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Level(&'static str),
    Tokens(u32),
}

impl Effort {
    /// A roster's `reasoning_effort`, as it is sent to this model.
    pub fn of(word: &str, provider: Provider, model: &str) -> Result<Self> {
        let takes_tokens = matches!(provider, Provider::Anthropic | Provider::Gemini);
        if let Ok(tokens) = word.trim().parse() {
            ensure!(
                takes_tokens,
                "reasoning_effort can be a number of tokens only for anthropic and gemini"
            );
            return Ok(Self::Tokens(tokens));
        }
        let Some(level) = LEVELS.into_iter().find(|level| level.eq_ignore_ascii_case(word.trim()))
        else {
            bail!(
                "reasoning_effort is {word:?}, but must be {} or a number of tokens",
                LEVELS.join(", ")
            );
        };
        let is_old = takes_tokens && BUDGET_ONLY.iter().any(|part| model.contains(part));
        Ok(match level {
            "none" if provider == Provider::Gemini => Self::Tokens(0),
            "minimal" | "low" if is_old => Self::Tokens(1024),
            "medium" if is_old => Self::Tokens(8000),
            "high" | "xhigh" | "max" if is_old => Self::Tokens(24_000),
            level => Self::Level(level),
        })
    }
}
