//! Sends one request through genai, and returns the body of the response as it came.
//!
//! genai writes each provider's format. Its own reading of a reply is not used, because it trims
//! text, drops OpenAI's `refusal`, and takes a blocked Gemini prompt for an error.

use anyhow::{Context, Result, ensure};
use genai::{
    Client, ModelIden, ServiceTarget,
    adapter::AdapterKind,
    chat::{CacheControl, ChatMessage, ChatOptions, ChatRequest, JsonSpec, ReasoningEffort},
    resolver::{self, AuthData},
    webc,
};
use gyoji_core::{Prompt, Request};
use serde_json::{Value, json};

use super::{
    Options,
    endpoint::Endpoint,
    fault::Fault,
    provider::{Provider, Wire},
    schema::Dialect,
};

pub struct Sender {
    pub endpoint: Endpoint,
    client: Client,
    model: String,
    effort: Option<ReasoningEffort>,
    options: Options,
}

impl Sender {
    pub fn new(
        endpoint: Endpoint,
        http: reqwest::Client,
        model: &str,
        options: &Options,
    ) -> Result<Self> {
        let wire = endpoint.provider.wire();
        let effort =
            options.reasoning_effort.as_deref().map(|word| effort(wire, word)).transpose()?;
        let client = Client::builder().with_reqwest(http).build()?;
        Ok(Self { endpoint, client, model: model.into(), effort, options: options.clone() })
    }

    /// The body is null if there is none. It may come with a fault, and still say what was used.
    pub async fn send(&self, Request { prompt, schema, .. }: &Request) -> (Value, Option<Fault>) {
        let chat = ChatRequest::new(vec![
            ChatMessage::system(&prompt.system).with_options(CacheControl::Ephemeral),
            ChatMessage::user(&prompt.user),
        ]);
        let options = self.chat_options(prompt, schema);
        // genai's errors hold the whole request and response, so none is ever printed.
        match self.client.exec_chat(self.target(), chat, Some(&options)).await {
            Ok(response) => (response.captured_raw_body.unwrap_or_default(), None),
            Err(genai::Error::ChatResponseGeneration { response_body, .. }) => {
                (*response_body, None)
            }
            Err(genai::Error::WebModelCall { webc_error, .. }) => salvage(webc_error),
            Err(_) => (Value::Null, Some(Fault::Unsendable)),
        }
    }

    fn target(&self) -> ServiceTarget {
        let adapter = match self.endpoint.provider {
            Provider::OpenAi => AdapterKind::OpenAI,
            Provider::Anthropic => AdapterKind::Anthropic,
            Provider::Gemini => AdapterKind::Gemini,
            // The same format, without the extensions that genai adds for OpenAI's own models.
            _ => AdapterKind::OpenRouter,
        };
        let url = self.endpoint.url.to_string();
        ServiceTarget {
            model: ModelIden::new(adapter, self.family()),
            endpoint: resolver::Endpoint::from_owned(url.clone()),
            auth: AuthData::RequestOverride { url, headers: self.endpoint.headers().into() },
        }
    }

    /// The name by which genai picks parameters. The true name is put in the request separately.
    fn family(&self) -> &str {
        // genai drops a budget for the Gemini models that it knows to prefer a level.
        let budget = matches!(self.effort, Some(ReasoningEffort::Budget(_)));
        if budget && self.endpoint.provider == Provider::Gemini {
            return "gemini";
        }
        // It would take "qwen3-max" for "qwen3" at the greatest reasoning effort.
        let mut name = self.model.as_str();
        while let (Some(_), stem) = ReasoningEffort::from_model_name(name) {
            name = stem;
        }
        name
    }

    fn chat_options(&self, prompt: &Prompt, schema: &Value) -> ChatOptions {
        let mut options = ChatOptions::default().with_capture_raw_body(true);
        options.temperature = self.options.temperature;
        options.max_tokens = self.options.max_tokens;
        options.reasoning_effort = self.effort.clone();
        if !self.options.plain {
            let schema = Dialect::of(&self.endpoint).reduce(schema);
            options = options.with_response_format(JsonSpec::new("reply", schema));
        }
        let mut extra = json!({"model": self.model});
        match self.endpoint.provider {
            Provider::Gemini => return options,
            // Every model there takes this name, whether or not genai knows that it reasons.
            Provider::OpenAi if self.endpoint.official => {
                if let Some(limit) = options.max_tokens.take() {
                    extra["max_completion_tokens"] = limit.into();
                }
            }
            // For newer models genai would put a budget under "adaptive", where it is refused.
            Provider::Anthropic => {
                if let Some(ReasoningEffort::Budget(tokens)) = self.effort {
                    extra["thinking"] = json!({"type": "enabled", "budget_tokens": tokens});
                }
            }
            Provider::OpenRouter if self.model.starts_with("anthropic/") => {
                let cache = json!({"type": "ephemeral"});
                let system =
                    json!([{"type": "text", "text": prompt.system, "cache_control": cache}]);
                extra["messages"] = json!([
                    {"role": "system", "content": system},
                    {"role": "user", "content": prompt.user},
                ]);
            }
            _ => {}
        }
        options.with_extra_body(extra)
    }
}

/// Some servers send a sound reply under the wrong content type.
fn salvage(error: webc::Error) -> (Value, Option<Fault>) {
    match error {
        webc::Error::ResponseFailedStatus { status, body, headers } => {
            let fault = Fault::of_response(status.as_u16(), &headers, &body);
            (serde_json::from_str(&body).unwrap_or_default(), Some(fault))
        }
        webc::Error::ResponseFailedNotJson { body, .. }
        | webc::Error::ResponseFailedInvalidJson { body, .. } => {
            match serde_json::from_str(&body) {
                Ok(body) => (body, None),
                Err(_) => (Value::Null, Some(Fault::Garbled(body))),
            }
        }
        webc::Error::Reqwest(error) => (Value::Null, Some(Fault::of_network(error))),
        webc::Error::JsonValueExt(_) => (Value::Null, Some(Fault::Unsendable)),
    }
}

fn effort(wire: Wire, word: &str) -> Result<ReasoningEffort> {
    let effort = word.to_lowercase().parse().ok().with_context(|| {
        format!("reasoning_effort is {word:?}, but must be none, minimal, low, medium, high, xhigh, max or a number of tokens")
    })?;
    ensure!(
        wire != Wire::OpenAi || !matches!(effort, ReasoningEffort::Budget(_)),
        "reasoning_effort can be a number of tokens only for anthropic and gemini"
    );
    Ok(match effort {
        ReasoningEffort::Zero if wire == Wire::Gemini => ReasoningEffort::Budget(0),
        effort => effort,
    })
}
