//! A local server that stands in for the providers, in each of their formats, and answers as it is scripted.
//!
//! ```ignore
//! let provider = Provider::start();
//! provider.model("good", |_| Answer::Sheet);
//! provider.model("busy", |call| if call.number < 2 { Answer::Busy(None) } else { Answer::Sheet });
//! provider.run(&home, &["play", "landwars", "--seat", "model:gemini/busy"]);
//! ```

mod replies;
mod requests;
mod responses;

use std::{
    collections::HashMap,
    process::Command,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use axum::{
    Router,
    extract::State,
    http::{HeaderMap, Uri},
    response::Response,
};
use serde_json::{Value, json};
use tokio::{net::TcpListener, runtime::Runtime};

use crate::support::{Home, Run};

/// The counts that every reply reports. Cached tokens are among the input, and reasoning among the output.
pub const INPUT_TOKENS: u32 = 1000;
pub const CACHED_TOKENS: u32 = 600;
pub const OUTPUT_TOKENS: u32 = 200;
pub const REASONING_TOKENS: u32 = 50;
/// A Rust string cannot hold half an emoji, so this character is sent as one.
pub const HALF_EMOJI: &str = "\u{e000}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    OpenAi,
    Anthropic,
    Gemini,
    /// OpenAI's other format, in which alone it serves a model whose name ends in "responses".
    Responses,
    Ollama,
}

impl Wire {
    /// The formats that have a key of their own.
    pub const ALL: [Self; 3] = [Self::OpenAi, Self::Anthropic, Self::Gemini];
    pub const FORMATS: [Self; 5] =
        [Self::OpenAi, Self::Anthropic, Self::Gemini, Self::Responses, Self::Ollama];

    /// As in `model:PROVIDER/NAME`.
    pub fn provider(self) -> &'static str {
        ["openai", "anthropic", "gemini", "openai", "ollama"][self as usize]
    }

    /// A name for a model that is served in this format.
    pub fn model(self) -> &'static str {
        if self == Self::Responses { "responses" } else { self.provider() }
    }

    pub fn key_variable(self) -> &'static str {
        match self {
            Self::Anthropic => "ANTHROPIC_API_KEY",
            Self::Gemini => "GEMINI_API_KEY",
            _ => "OPENAI_API_KEY",
        }
    }

    /// The only key that is accepted in this format.
    pub fn key(self) -> &'static str {
        match self {
            Self::Anthropic => "test-anthropic-d03a66e5c1",
            Self::Gemini => "test-gemini-97be10f4a2",
            _ => "test-openai-4f9c2e71b8",
        }
    }
}

/// What a response says beside its text.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// By default, the model that was asked for.
    pub model: Option<String>,
    /// Only chat completions have a place for it.
    pub host: Option<String>,
    pub reasoning: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Answer {
    /// [`Call::sheet`].
    Sheet,
    /// A complete reply. `SHEET` in it stands for [`Call::sheet`].
    Text(String),
    /// A complete reply, as [`Answer::Text`] gives it, with this report.
    Reported(String, Report),
    /// A sheet that ends for this reason, in the provider's own word.
    Ending(&'static str),
    /// A reply that met the token limit. Empty if reasoning used it all.
    CutOff(String),
    /// The model declines.
    Refusal,
    /// A filter blocks the prompt, and there is no content.
    Filtered,
    /// 429, with any delay stated in the provider's own way.
    Busy(Option<Duration>),
    /// An error with this status.
    Fail(u16),
    /// The quota or the credit is spent.
    Quota,
    /// No response, ever.
    Hang,
    /// The connection breaks in mid-response.
    Disconnect,
    /// A response that never ends.
    Endless,
    Raw {
        status: u16,
        headers: Vec<(&'static str, String)>,
        body: String,
    },
}

/// A request, as it was received.
#[derive(Clone, Debug)]
pub struct Call {
    pub wire: Wire,
    pub path: String,
    pub model: String,
    /// How many requests named this model before. A game's trial call is among them.
    pub number: usize,
    pub at: Instant,
    pub headers: HeaderMap,
    pub body: Value,
    pub system: String,
    pub user: String,
}

impl Call {
    pub fn seat(&self) -> usize {
        self.number_after("You are seat ")
    }

    /// A trial call also says 1.
    pub fn turn(&self) -> usize {
        self.number_after("This is turn ")
    }

    pub fn is_second_try(&self) -> bool {
        self.user.contains("THIS IS YOUR LAST TRY")
    }

    /// A legal sheet, which places one troop. Its memory is "memory of turn N".
    pub fn sheet(&self) -> Value {
        let others = (0..6).filter(|&seat| seat != self.seat());
        let attitudes = others.map(|seat| json!({"seat": seat, "score": 0, "reason": "Unknown."}));
        let cell = self.user.contains("\nCell ").then(|| self.number_after("\nCell "));
        json!({
            "strategy": format!("Hold, in reply {}.", self.number),
            "reinforce": Vec::from_iter(cell.map(|cell| json!({"cell": cell, "troops": 1}))),
            "attacks": [],
            "fortify": null,
            "messages": [],
            "attitudes": attitudes.collect::<Vec<_>>(),
            "memory": format!("memory of turn {}", self.turn()),
        })
    }

    fn number_after(&self, words: &str) -> usize {
        let rest = self.user.split_once(words).unwrap_or_else(|| panic!("no {words:?}")).1;
        rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
    }
}

type Script = Arc<dyn Fn(&Call) -> Answer + Send + Sync>;

#[derive(Default)]
struct Books {
    scripts: HashMap<String, Script>,
    calls: Vec<Call>,
    keyless: bool,
    /// What the referee's harmless question gets, if not a reply that costs nothing.
    harmless: Option<Answer>,
}

pub struct Provider {
    /// Without a path or a trailing slash.
    pub url: String,
    books: Arc<Mutex<Books>>,
    runtime: Option<Runtime>,
}

impl Provider {
    pub fn start() -> Self {
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime.worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let books = Arc::default();
        let router = Router::new().fallback(handle).with_state(Arc::clone(&books));
        runtime.spawn(axum::serve(listener, router).into_future());
        Self { url, books, runtime: Some(runtime) }
    }

    /// Asks for no key, like a server on one's own machine.
    pub fn keyless() -> Self {
        let provider = Self::start();
        provider.books.lock().unwrap().keyless = true;
        provider
    }

    /// Offers a model in every format, or replaces its script. A script may block.
    pub fn model(&self, name: &str, script: impl Fn(&Call) -> Answer + Send + Sync + 'static) {
        self.books.lock().unwrap().scripts.insert(name.into(), Arc::new(script));
    }

    /// Sets the answer to the harmless question that follows a refusal. No script sees that question.
    pub fn answer_harmless(&self, answer: Option<Answer>) {
        self.books.lock().unwrap().harmless = answer;
    }

    /// Every request that named this model, refused ones included, in order of arrival.
    pub fn calls(&self, model: &str) -> Vec<Call> {
        let books = self.books.lock().unwrap();
        books.calls.iter().filter(|call| call.model == model).cloned().collect()
    }

    /// The command, with every provider's address set to this server, and only its keys.
    pub fn command(&self, home: &Home, arguments: &[&str]) -> Command {
        let mut command = without_providers(home.command(arguments));
        let names =
            "OPENAI ANTHROPIC GOOGLE_GEMINI OPENROUTER DEEPSEEK XAI GROQ MISTRAL LLAMACPP VLLM";
        for name in names.split(' ') {
            command.env(format!("{name}_BASE_URL"), &self.url);
        }
        command.env("OLLAMA_HOST", &self.url).env("AZURE_OPENAI_ENDPOINT", &self.url);
        command.envs(Wire::ALL.map(|wire| (wire.key_variable(), wire.key())));
        command
    }

    pub fn run(&self, home: &Home, arguments: &[&str]) -> Run {
        finish(&mut self.command(home, arguments))
    }
}

impl Drop for Provider {
    fn drop(&mut self) {
        self.runtime.take().unwrap().shutdown_background();
    }
}

/// Keeps a developer's own keys, addresses and proxies from the command.
pub fn without_providers(mut command: Command) -> Command {
    for (name, _) in std::env::vars_os() {
        let upper = name.to_string_lossy().to_uppercase();
        if ["_API_KEY", "_BASE_URL", "_ENDPOINT", "_PROXY", "OLLAMA_HOST"]
            .iter()
            .any(|end| upper.ends_with(end))
        {
            command.env_remove(name);
        }
    }
    command
}

pub fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let status = output.status.code().unwrap();
    Run { status, stdout: text(output.stdout), stderr: text(output.stderr) }
}

async fn handle(
    State(books): State<Arc<Mutex<Books>>>,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> Response {
    let Some(mut call) = requests::read(uri.path(), headers, &body) else {
        return responses::error(Wire::OpenAi, 404, "not_found", &format!("No route {uri}"));
    };
    if call.wire == Wire::OpenAi && call.model.ends_with("responses") {
        let message =
            "This model is only supported in v1/responses and not in v1/chat/completions.";
        return responses::error(call.wire, 404, "invalid_request_error", message);
    }
    if call.user.starts_with("Reply with {\"ok\"") {
        let scripted = books.lock().unwrap().harmless.clone();
        let free = r#"{"choices": [{"message": {}}], "usage": {"prompt_tokens": 1}}"#.into();
        let usual = match call.wire {
            Wire::OpenAi => Answer::Raw { status: 200, headers: Vec::new(), body: free },
            _ => Answer::Text("{}".into()),
        };
        return responses::answer(&call, scripted.unwrap_or(usual)).await;
    }
    let (script, keyless) = {
        let mut books = books.lock().unwrap();
        call.number = books.calls.iter().filter(|earlier| earlier.model == call.model).count();
        books.calls.push(call.clone());
        (books.scripts.get(&call.model).cloned(), books.keyless)
    };
    let key = requests::key(&call);
    if !keyless && key != call.wire.key() {
        return responses::bad_key(call.wire, key);
    }
    let Some(script) = script else {
        let message = format!("The model `{}` does not exist", call.model);
        return responses::error(call.wire, 404, "model_not_found", &message);
    };
    if let Err(message) = requests::check(&call) {
        return responses::error(call.wire, 400, "invalid_request_error", &message);
    }
    match tokio::task::spawn_blocking(move || (script(&call), call)).await {
        Ok((answer, call)) => responses::answer(&call, answer).await,
        // The provider is being dropped.
        Err(error) if error.is_cancelled() => std::future::pending().await,
        Err(error) => panic!("{error}"),
    }
}
