//! The providers that can be named, and what is known of each.

use anyhow::{Context, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provider {
    OpenAi,
    Anthropic,
    Gemini,
    OpenRouter,
    Azure,
    DeepSeek,
    Xai,
    Groq,
    Mistral,
    Ollama,
    LlamaCpp,
    Vllm,
}

pub struct Facts {
    pub name: &'static str,
    pub default_address: Option<&'static str>,
    /// Of each of these lists, the first variable that is set counts.
    pub address_variables: &'static [&'static str],
    pub key_variables: &'static [&'static str],
}

impl Provider {
    const ALL: [Self; 12] = [
        Self::OpenAi,
        Self::Anthropic,
        Self::Gemini,
        Self::OpenRouter,
        Self::Azure,
        Self::DeepSeek,
        Self::Xai,
        Self::Groq,
        Self::Mistral,
        Self::Ollama,
        Self::LlamaCpp,
        Self::Vllm,
    ];

    pub fn named(name: &str) -> Result<Self> {
        let found =
            Self::ALL.into_iter().find(|known| known.facts().name.eq_ignore_ascii_case(name));
        found.with_context(|| {
            format!(
                "there is no provider {name:?}. There are {}; for another compatible server, use openai with a base_url",
                Self::ALL.map(|known| known.facts().name).join(", ")
            )
        })
    }

    #[rustfmt::skip]
    pub fn facts(self) -> Facts {
        let (name, address, address_variables, key_variables): (_, _, &[_], &[_]) = match self {
            Self::OpenAi => ("openai", "https://api.openai.com/v1", &["OPENAI_BASE_URL"], &["OPENAI_API_KEY"]),
            Self::Anthropic => ("anthropic", "https://api.anthropic.com", &["ANTHROPIC_BASE_URL"], &["ANTHROPIC_API_KEY"]),
            Self::Gemini => (
                "gemini", "https://generativelanguage.googleapis.com",
                &["GOOGLE_GEMINI_BASE_URL", "GEMINI_BASE_URL"], &["GOOGLE_API_KEY", "GEMINI_API_KEY"],
            ),
            Self::OpenRouter => ("openrouter", "https://openrouter.ai/api/v1", &["OPENROUTER_BASE_URL"], &["OPENROUTER_API_KEY"]),
            Self::Azure => ("azure", "", &["AZURE_OPENAI_ENDPOINT"], &["AZURE_OPENAI_API_KEY"]),
            Self::DeepSeek => ("deepseek", "https://api.deepseek.com", &["DEEPSEEK_BASE_URL"], &["DEEPSEEK_API_KEY"]),
            Self::Xai => ("xai", "https://api.x.ai/v1", &["XAI_BASE_URL"], &["XAI_API_KEY"]),
            Self::Groq => ("groq", "https://api.groq.com", &["GROQ_BASE_URL"], &["GROQ_API_KEY"]),
            Self::Mistral => ("mistral", "https://api.mistral.ai", &["MISTRAL_BASE_URL"], &["MISTRAL_API_KEY"]),
            Self::Ollama => ("ollama", "http://127.0.0.1:11434", &["OLLAMA_HOST"], &["OLLAMA_API_KEY"]),
            Self::LlamaCpp => ("llamacpp", "http://127.0.0.1:8080", &["LLAMACPP_BASE_URL"], &["LLAMA_API_KEY"]),
            Self::Vllm => ("vllm", "http://127.0.0.1:8000", &["VLLM_BASE_URL"], &["VLLM_API_KEY"]),
        };
        Facts { name, default_address: Some(address).filter(|it| !it.is_empty()), address_variables, key_variables }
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

/// The format of requests and responses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    /// OpenAI's chat completions, which most servers speak.
    Chat,
    /// OpenAI's newer API, which alone serves some of its models.
    Responses,
    Anthropic,
    Gemini,
    Ollama,
}

impl Wire {
    pub fn of(provider: Provider) -> Self {
        match provider {
            Provider::Anthropic => Self::Anthropic,
            Provider::Gemini => Self::Gemini,
            Provider::Ollama => Self::Ollama,
            _ => Self::Chat,
        }
    }
}
