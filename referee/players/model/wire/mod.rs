//! The providers' formats: how each writes a request, and what its response says.

mod anthropic;
mod chat;
mod gemini;
mod ollama;
mod responses;

use gyoji_core::{Finish, Prompt};
use serde_json::{Map, Value};

use super::{
    effort::Effort,
    fault::Fault,
    options::Options,
    provider::{Provider, Wire},
};
pub use anthropic::join_events;

/// All that a request says.
pub struct Call<'a> {
    pub provider: Provider,
    pub model: &'a str,
    pub options: &'a Options,
    pub effort: Option<Effort>,
    pub prompt: &'a Prompt,
    /// `None` for a model that is asked without one.
    pub schema: Option<Value>,
}

pub struct Response {
    pub text: String,
    pub reasoning: String,
    pub finish: Finish,
}

#[derive(Default)]
pub struct Tokens {
    /// Those read from or written to a cache included.
    pub input: Option<u64>,
    pub cache_read: Option<u64>,
    pub cache_written: Option<u64>,
    /// Reasoning included.
    pub output: Option<u64>,
    pub reasoning: Option<u64>,
}

impl Wire {
    pub fn request(self, call: &Call<'_>) -> Value {
        let mut body = match self {
            Self::Chat => chat::request(call),
            Self::Responses => responses::request(call),
            Self::Anthropic => anthropic::request(call),
            Self::Gemini => gemini::request(call),
            Self::Ollama => ollama::request(call),
        };
        merge(&mut body, &call.options.extra_body);
        body
    }

    /// Reads the body of a successful response.
    pub fn read(self, body: &Value) -> Result<Response, Fault> {
        // Gateways commit to 200 before the model runs, and then report its failure in the body.
        if let Some(failed) =
            [body, &body["choices"][0]].into_iter().find(|part| !part["error"].is_null())
        {
            return Err(Fault::of_body(failed));
        }
        let response = match self {
            Self::Chat => chat::read(body),
            Self::Responses => responses::read(body),
            Self::Anthropic => anthropic::read(body),
            Self::Gemini => gemini::read(body),
            Self::Ollama => ollama::read(body),
        };
        response?.ok_or_else(|| Fault::Garbled(body.to_string()))
    }

    /// What a response says that it took, whether or not it holds a reply.
    pub fn tokens(self, body: &Value) -> Tokens {
        match self {
            Self::Chat => chat::tokens(&body["usage"]),
            Self::Responses => responses::tokens(&body["usage"]),
            Self::Anthropic => anthropic::tokens(&body["usage"]),
            Self::Gemini => gemini::tokens(&body["usageMetadata"]),
            Self::Ollama => ollama::tokens(body),
        }
    }
}

/// A response, a fault that it reports, or `None` if it is not in the format at all.
type MaybeResponse = Result<Option<Response>, Fault>;

/// Objects are merged member by member, and any other value takes the place of ours.
fn merge(body: &mut Value, extra: &Map<String, Value>) {
    for (name, value) in extra {
        match (&mut body[name], value) {
            (own @ Value::Object(_), Value::Object(more)) => merge(own, more),
            (own, value) => *own = value.clone(),
        }
    }
}

/// An object without the members that are null, or are empty objects. It looks no deeper, since a
/// schema may hold either.
fn stated(mut object: Value) -> Value {
    if let Value::Object(members) = &mut object {
        members
            .retain(|_, value| !value.is_null() && !value.as_object().is_some_and(Map::is_empty));
    }
    object
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The texts in one member of each of a list's parts that have this `type`.
fn joined(parts: &Value, kind: &str, member: &str) -> String {
    items(parts)
        .filter(|part| part["type"] == kind)
        .filter_map(|part| part[member].as_str())
        .collect()
}

fn sum<const N: usize>(counts: [Option<u64>; N]) -> Option<u64> {
    counts.into_iter().flatten().reduce(u64::saturating_add)
}

impl Call<'_> {
    fn level(&self) -> Option<&'static str> {
        if let Some(Effort::Level(level)) = self.effort { Some(level) } else { None }
    }
}
