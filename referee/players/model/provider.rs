//! The providers that can be named, and the variables that each reads.

use anyhow::{Context, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provider {
    OpenAi,
    OpenRouter,
    Ollama,
    LlamaCpp,
    Vllm,
    Anthropic,
    Gemini,
}

/// The format of requests and responses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    OpenAi,
    Anthropic,
    Gemini,
}

const NAMES: [(&str, Provider); 7] = [
    ("openai", Provider::OpenAi),
    ("anthropic", Provider::Anthropic),
    ("gemini", Provider::Gemini),
    ("openrouter", Provider::OpenRouter),
    ("ollama", Provider::Ollama),
    ("llamacpp", Provider::LlamaCpp),
    ("vllm", Provider::Vllm),
];

impl Provider {
    pub fn named(name: &str) -> Result<Self> {
        let found = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, provider)| provider).with_context(|| {
            format!(
                "there is no provider {name:?}. There are {}; for another compatible server, use openai with a base_url",
                NAMES.map(|(known, _)| known).join(", ")
            )
        })
    }

    pub fn wire(self) -> Wire {
        match self {
            Self::Anthropic => Wire::Anthropic,
            Self::Gemini => Wire::Gemini,
            _ => Wire::OpenAi,
        }
    }

    pub fn default_address(self) -> &'static str {
        match self {
            Self::OpenAi => "https://api.openai.com/v1",
            Self::OpenRouter => "https://openrouter.ai/api/v1",
            Self::Ollama => "http://127.0.0.1:11434",
            Self::LlamaCpp => "http://127.0.0.1:8080",
            Self::Vllm => "http://127.0.0.1:8000",
            Self::Anthropic => "https://api.anthropic.com",
            Self::Gemini => "https://generativelanguage.googleapis.com",
        }
    }

    pub fn address_variables(self) -> &'static [&'static str] {
        match self {
            Self::OpenAi => &["OPENAI_BASE_URL"],
            Self::OpenRouter => &["OPENROUTER_BASE_URL"],
            Self::Ollama => &["OLLAMA_HOST"],
            Self::LlamaCpp => &["LLAMACPP_BASE_URL"],
            Self::Vllm => &["VLLM_BASE_URL"],
            Self::Anthropic => &["ANTHROPIC_BASE_URL"],
            Self::Gemini => &["GOOGLE_GEMINI_BASE_URL", "GEMINI_BASE_URL"],
        }
    }

    pub fn key_variables(self) -> &'static [&'static str] {
        match self {
            Self::OpenAi => &["OPENAI_API_KEY"],
            Self::OpenRouter => &["OPENROUTER_API_KEY"],
            Self::Ollama => &["OLLAMA_API_KEY"],
            Self::LlamaCpp => &["LLAMA_API_KEY"],
            Self::Vllm => &["VLLM_API_KEY"],
            Self::Anthropic => &["ANTHROPIC_API_KEY"],
            Self::Gemini => &["GEMINI_API_KEY", "GOOGLE_API_KEY"],
        }
    }

    /// Whether each response says what it cost.
    pub fn reports_cost(self) -> bool {
        self == Self::OpenRouter
    }

    /// Whether it is a service, rather than a program that users run.
    pub fn is_hosted(self) -> bool {
        !matches!(self, Self::Ollama | Self::LlamaCpp | Self::Vllm)
    }
}
