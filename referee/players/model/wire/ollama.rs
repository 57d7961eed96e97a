//! Ollama's own API. Its OpenAI route cannot set the context, and drops what does not fit unasked.

use gyoji_core::Finish;
use serde_json::{Value, json};

use super::{Call, MaybeResponse, Response, Tokens, stated};
use crate::players::model::fault::Fault;

/// It holds the longest prompt of a built-in game twice over. It is the same for every request,
/// since Ollama loads the model again whenever it changes.
const CONTEXT_TOKENS: u32 = 16_384;

pub fn request(call @ &Call { model, options, prompt, .. }: &Call<'_>) -> Value {
    stated(json!({
        "model": model,
        "messages": [{"role": "system", "content": prompt.system}, {"role": "user", "content": prompt.user}],
        "format": call.schema,
        "think": call.level().map(|level| if level == "none" { json!(false) } else { json!(level) }),
        "options": stated(json!({
            "num_ctx": CONTEXT_TOKENS,
            "temperature": options.temperature,
            "top_p": options.top_p,
            "seed": options.seed,
            "num_predict": options.max_tokens,
        })),
        "stream": false,
        "truncate": false,
        "shift": false,
    }))
}

pub fn read(body: &Value) -> MaybeResponse {
    let member = |name| body["message"][name].as_str().unwrap_or_default().into();
    let finish = match (body["done"].as_bool(), body["done_reason"].as_str()) {
        (None, _) => return Ok(None),
        (Some(false), _) => return Err(Fault::Interrupted("it is not done".into())),
        (_, Some("length")) => Finish::CutOff,
        _ => Finish::Complete,
    };
    Ok(Some(Response { text: member("content"), reasoning: member("thinking"), finish }))
}

pub fn tokens(body: &Value) -> Tokens {
    Tokens {
        input: body["prompt_eval_count"].as_u64(),
        output: body["eval_count"].as_u64(),
        ..Tokens::default()
    }
}
