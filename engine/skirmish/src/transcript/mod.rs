//! A language model in a seat: what it is told, how its reply is read, and the check of both.
//! `docs/arena.md` describes them. Logs are checked against all this, so it never changes.

mod audit;
mod interpreter;
mod prompt;
mod reader;
mod record;
mod replies;

use gyoji_core::{Private, Salt};
use serde::{Deserialize, Serialize};
use serde_json::json;

pub(crate) use interpreter::Interpreter;
pub(crate) use prompt::{prompt, reply_schema};
pub(crate) use reader::Notes;
pub(crate) use record::Audit;
pub use record::Transcript;
pub(crate) use replies::each_reply;

use crate::Setup;

pub const BRIEFING: &str = include_str!("briefing.txt");
const VERSION: &str = "gyoji-skirmish-1";

/// All that a match starts from, beside its players, seed and briefing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Start {
    #[serde(flatten)]
    pub setup: Setup,
    /// By seat, whether a model's replies are to be recorded for it. `None` in the journal of a match
    /// that began before there was a transcript, which plays on with the first reader.
    pub models: Option<[bool; 2]>,
}

impl Start {
    /// The header's private part. A match with no model has none.
    pub(crate) fn preamble(&self, briefing: &str, salt: Salt) -> Option<Private> {
        let models = self.models.filter(|models| models.contains(&true))?;
        let transcript = json!({ "version": VERSION, "briefing": briefing, "models": models });
        Some(Private::new(salt, &json!({ "transcript": transcript })))
    }
}
