//! Runs a script's functions, each from the memory as it was just after the script had loaded.
//!
//! The engine is QuickJS, as wasm that counts its own work, stack and memory. So whatever runs that
//! wasm, a call gives the same answer, or stops at the same limit.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
mod host;
mod quickjs;
mod runtime;

use std::sync::OnceLock;

use gyoji_core::{Message, Stream, inert, message};
use serde::Deserialize;

use crate::{Failure, limits};
#[cfg(not(target_arch = "wasm32"))]
pub use host::QUICKJS;
#[cfg(target_arch = "wasm32")]
pub use host::install;
use quickjs::{Exhausted, Handle, QuickJs, Snapshot, Stop};
use runtime::Dice;

/// The most that is quoted of what a script threw.
const THROWN_CHARACTERS: usize = 300;
/// What QuickJS throws for a size so large that it does not even ask for the memory.
const TOO_LARGE_TO_TRY: [&str; 5] = [
    "InternalError: out of memory",
    "InternalError: string too long",
    "RangeError: invalid array buffer length",
    "RangeError: invalid string length",
    "RangeError: string too long",
];
/// More than the harness keeps of what a call prints.
const PRINTED_BYTES: usize = 8 << 10;

/// A script that has loaded. It is plain data, so any thread can run it.
pub struct Loaded {
    memory: Snapshot,
    harness: Harness,
}

/// The exports of `harness.js`, and the others that it is handed.
#[derive(Clone, Copy)]
struct Harness {
    adopt: Handle,
    call: Handle,
    explain: Handle,
    below: Handle,
    schemas: Handle,
}

/// What came of a call.
pub struct Answer {
    /// JSON, with its members in the script's order.
    pub value: Result<String, Failure>,
    pub printed: String,
    pub work: u32,
    pub used_dice: bool,
}

impl Loaded {
    pub fn new(source: &str) -> Result<Self, Failure> {
        let load = |js: &mut QuickJs<'_>| {
            let Self { memory, harness } = Self::blank(js).ok_or_else(no_engine)?;
            let mut adopt = || {
                js.restore(memory, limits::CALL_WORK)?;
                let exports = js.evaluate("game.js", source)?;
                js.call(harness.adopt, &[exports, harness.below, harness.schemas])?;
                Ok(Self { memory: js.snapshot()?, harness: *harness })
            };
            adopt().map_err(|stop| harness.explain(js, stop, limits::CALL_WORK).0)
        };
        host::with_runtime(|runtime| load(&mut QuickJs(runtime))).ok_or_else(no_engine)?
    }

    /// The engine with the harness and no script. No runtime is used for anything else before this
    /// is made, so it is made in a fresh one.
    fn blank(js: &mut QuickJs<'_>) -> Option<&'static Self> {
        static BLANK: OnceLock<Option<Loaded>> = OnceLock::new();
        let mut make = || -> Result<Self, Stop> {
            js.start()?;
            // An import never resolves to a name that starts with "./", so no script can reach these.
            let schemas = js.evaluate("./schema", include_str!("schema.js"))?;
            let exports = js.evaluate("./harness", include_str!("harness.js"))?;
            let harness = Harness {
                adopt: js.member(exports, "adopt")?,
                call: js.member(exports, "call")?,
                explain: js.member(exports, "explain")?,
                below: js.dice_function()?,
                schemas,
            };
            Ok(Self { memory: js.snapshot()?, harness })
        };
        BLANK.get_or_init(|| make().ok()).as_ref()
    }

    /// How much memory is put back before each call.
    pub fn bytes(&self) -> usize {
        self.memory.len()
    }

    /// `request` is a JSON list of a function's name and its arguments.
    pub fn call(&self, request: &str, stream: Option<Stream>, work_max: u32) -> Answer {
        let answer = host::with_runtime(|runtime| {
            runtime.swap_dice(Dice { stream, was_used: false });
            let js = &mut QuickJs(runtime);
            let mut call = || {
                js.restore(&self.memory, work_max)?;
                let request = js.string(request)?;
                let answer = js.call(self.harness.call, &[request])?;
                js.text(answer, limits::VALUE_BYTES + PRINTED_BYTES)
            };
            let (called, work) = (call(), work_max - js.work_left());
            let (value, printed) = match called.map(|text| text.map(split_printed)) {
                Ok(Some((json, printed))) if json.len() <= limits::VALUE_BYTES => {
                    (Ok(json), printed)
                }
                Ok(_) => (Err(too_large()), String::new()),
                Err(stop) => {
                    let (failure, printed) = self.harness.explain(js, stop, work_max);
                    (Err(failure), printed)
                }
            };
            Answer { value, printed, work, used_dice: js.0.swap_dice(Dice::default()).was_used }
        });
        answer.unwrap_or_else(|| Answer {
            value: Err(no_engine()),
            printed: String::new(),
            work: 0,
            used_dice: false,
        })
    }
}

/// What the harness says of an error.
#[derive(Default, Deserialize)]
struct Explanation {
    words: String,
    line: Option<u32>,
    /// Set if a function returned what JSON cannot hold. It says where that is.
    path: Option<String>,
}

impl Harness {
    /// Also gives what the script had printed.
    fn explain(&self, js: &mut QuickJs<'_>, stop: Stop, work_max: u32) -> (Failure, String) {
        match (stop, js.exhausted()) {
            (Stop::Threw(error), None) => match self.describe(js, error) {
                Ok((explanation, printed)) => (explanation.into(), printed),
                Err(stop) if matches!(stop, Stop::Trapped) || js.exhausted().is_some() => {
                    self.explain(js, stop, work_max)
                }
                Err(_) => (Explanation::default().into(), String::new()),
            },
            (Stop::Stalled, None) => {
                let cause = message!("script.stalled", "it awaits something that never comes");
                (Failure::new(cause), String::new())
            }
            (stop, exhausted) => {
                js.use_reserves();
                let error = if let Stop::Threw(error) = stop { Ok(error) } else { js.new_error() };
                let found = error.and_then(|error| self.describe(js, error));
                let (Explanation { line, .. }, printed) = found.unwrap_or_default();
                (Failure { line, ..Failure::past_limit(ran_out(exhausted, work_max)) }, printed)
            }
        }
    }

    fn describe(&self, js: &mut QuickJs<'_>, error: Handle) -> Result<(Explanation, String), Stop> {
        let text = js.call(self.explain, &[error])?;
        let (json, printed) =
            split_printed(js.text(text, limits::VALUE_BYTES)?.unwrap_or_default());
        Ok((serde_json::from_str(&json).unwrap_or_default(), printed))
    }
}

impl From<Explanation> for Failure {
    fn from(Explanation { words, line, path }: Explanation) -> Self {
        if path.is_none() && TOO_LARGE_TO_TRY.contains(&&*words) {
            return Self { line, ..Self::past_limit(ran_out(Some(Exhausted::Memory), 0)) };
        }
        let quote = |text: &str| inert(&String::from_iter(text.chars().take(THROWN_CHARACTERS)));
        let what = quote(&words);
        let cause = match path.as_deref() {
            Some("") => message!(
                "script.returned",
                "it returned {what}, and only whole numbers, text, booleans, null, lists and plain objects can be kept",
                what
            ),
            Some(path) => message!(
                "script.returned_within",
                "it returned {what} at {path}, and only whole numbers, text, booleans, null, lists and plain objects can be kept",
                what,
                path = quote(path)
            ),
            None if what.starts_with("ReferenceError: could not load module") => {
                message!("script.imports", "a game is one file, and can import nothing")
            }
            None if what.is_empty() => message!("script.threw_something", "it threw an error"),
            None => message!("script.threw", "it threw {what}", what),
        };
        Self { line, ..Self::new(cause) }
    }
}

fn split_printed(mut text: String) -> (String, String) {
    let printed = text.find('\n').map(|end| text.split_off(end)[1..].into());
    (text, printed.unwrap_or_default())
}

fn ran_out(exhausted: Option<Exhausted>, work_max: u32) -> Message {
    match exhausted {
        Some(Exhausted::Work) => message!(
            "script.out_of_work",
            "it did more than {millions} million units of work, the limit for one call",
            millions = work_max / 1_000_000
        ),
        Some(Exhausted::Stack) => message!(
            "script.out_of_stack",
            "its calls went deeper than the stack's limit, which is about {depth}",
            depth = limits::DEPTH
        ),
        Some(Exhausted::Memory) => message!(
            "script.out_of_memory",
            "it needed more than {most} MiB, the limit on memory",
            most = limits::MEMORY_BYTES >> 20
        ),
        None => message!("script.engine_stopped", "the JavaScript engine could not go on here"),
    }
}

fn too_large() -> Failure {
    Failure::past_limit(message!(
        "script.too_large",
        "it returned more than {most} MiB, the limit on a state or any other value",
        most = limits::VALUE_BYTES >> 20
    ))
}

fn no_engine() -> Failure {
    Failure::past_limit(message!(
        "script.no_engine",
        "the JavaScript engine could not be started here, so nothing was checked"
    ))
}
