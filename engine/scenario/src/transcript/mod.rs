//! What is asked of players and narrators, and what is made of their replies.
//!
//! A verifier does all of this again, so within a [`VERSION`] none of it may change: not a view, a
//! prompt, the words of a fault, or the reading of a reply.

mod backstage;
mod prompt;
mod prune;
mod reader;
mod recall;
mod schema;
mod turn;

use gyoji_core::{Json, Message, message};
use serde::{Deserialize, Serialize};

pub use backstage::candidate_ops;
pub use gyoji_core::{Exchange, Silence, Transcript};
pub(crate) use recall::Recall;
pub use turn::{Ask, NARRATOR, Turn};

pub const VERSION: &str = "scenario-1";
pub const BRIEFING_BYTES_MAX: usize = 64 << 10;

/// The header's `private.transcript`. The briefings are data, so better wording breaks no log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Briefings {
    version: String,
    /// The narrator's briefing.
    pub briefing: String,
    pub seat_briefing: String,
    /// How much of the latest talk a prompt quotes.
    pub recall_bytes: u32,
}

/// The header's private part.
#[derive(Serialize)]
pub struct Preamble<'a> {
    pub transcript: &'a Briefings,
}

impl Default for Briefings {
    fn default() -> Self {
        Self {
            version: VERSION.into(),
            briefing: include_str!("narrator.txt").into(),
            seat_briefing: include_str!("seat.txt").into(),
            recall_bytes: 12_000,
        }
    }
}

impl Briefings {
    /// `None` if the header's private part is not of this version.
    pub(crate) fn disclosed(private: Json<'_>) -> Result<Option<Self>, Message> {
        let is_ours = |transcript: &Json<'_>| {
            transcript.get("version").and_then(Json::string).as_deref() == Some(VERSION)
        };
        let Some(transcript) = private.get("transcript").filter(is_ours) else { return Ok(None) };
        let briefings: Self = transcript.decode("transcript")?;
        if briefings.briefing.len().max(briefings.seat_briefing.len()) > BRIEFING_BYTES_MAX {
            return Err(message!(
                "scenario.transcript.long_briefing",
                "the transcript has a briefing of more than 64 KiB"
            ));
        }
        if briefings.recall_bytes as usize > BRIEFING_BYTES_MAX {
            return Err(message!(
                "scenario.transcript.long_recall",
                "the transcript recalls more than 64 KiB"
            ));
        }
        Ok(Some(briefings))
    }
}
