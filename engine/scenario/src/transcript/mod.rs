//! What is asked of players and narrators, and what is made of their replies.
//!
//! A verifier does all of this again, so within a [`VERSION`] none of it may change: not a view, a
//! prompt, the words of a fault, or the reading of a reply.

mod backstage;
mod hearing;
mod prompt;
mod prune;
mod reader;
mod recall;
mod schema;

use gyoji_core::{Digest, Json, REPLY_BYTES_MAX, Reply, mismatch};
use serde::{Deserialize, Serialize};

pub use backstage::candidate_ops;
pub use hearing::{Ask, Hearing, NARRATOR};
pub(crate) use recall::Recall;

use crate::{Absence, Inputs, Play};

pub const VERSION: &str = "scenario-1";
pub const BRIEFING_BYTES_MAX: usize = 64 << 10;

/// The header's `private.transcript`. The briefings are data, so better wording breaks no log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Briefings {
    version: String,
    /// The narrator's.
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

/// A turn's private part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Transcript {
    pub exchanges: Vec<Exchange>,
}

/// One question, and what came of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Exchange {
    pub seat: u32,
    pub prompt_hash: Digest,
    /// The part that changes from turn to turn. The log holds only the hash.
    #[serde(skip)]
    pub prompt: String,
    pub reply: Option<Reply>,
    pub rejection: Option<String>,
    pub silence: Option<Silence>,
}

/// Why no reply came, by the referee's account.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Silence {
    pub why: Absence,
    pub words: String,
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
    pub(crate) fn disclosed(private: Json<'_>) -> Result<Option<Self>, String> {
        let is_ours = |transcript: &Json<'_>| {
            transcript.get("version").and_then(Json::string).as_deref() == Some(VERSION)
        };
        let Some(transcript) = private.get("transcript").filter(is_ours) else { return Ok(None) };
        let briefings: Self = transcript.decode("transcript")?;
        if briefings.briefing.len().max(briefings.seat_briefing.len()) > BRIEFING_BYTES_MAX {
            return Err("the transcript has a briefing of more than 64 KiB".into());
        }
        if briefings.recall_bytes as usize > BRIEFING_BYTES_MAX {
            return Err("the transcript recalls more than 64 KiB".into());
        }
        Ok(Some(briefings))
    }
}

/// Holds the turn's hearing again from the recorded replies, and compares.
pub(crate) fn audit(
    game: &Play,
    briefings: &Briefings,
    inputs: &Inputs,
    private: Json<'_>,
) -> Result<Transcript, String> {
    let recorded = private.get("exchanges").ok_or("the private part has no exchanges")?;
    let mut hearing = Hearing::default();
    for exchange in recorded.items() {
        let seat = hearing.awaits(game).ok_or("a seat was asked after the turn was settled")?;
        let member = |name| exchange.get(name).filter(|value| !value.is_null());
        match (member("reply"), member("silence")) {
            (Some(reply), _) => {
                let reply: Reply = reply.decode("reply")?;
                if reply.text.len() > REPLY_BYTES_MAX {
                    return Err(format!(
                        "seat {seat}: a reply is longer than any that a referee keeps"
                    ));
                }
                hearing.hear(game, briefings, reply);
            }
            (None, silence) => {
                let Silence { why, words } =
                    silence.ok_or("an exchange has no reply and no silence")?.decode("silence")?;
                if why == Absence::Invalid {
                    return Err(format!(
                        "seat {seat}: only its replies can show that they were invalid"
                    ));
                }
                hearing.give_up(game, briefings, why, words);
            }
        }
    }
    if let Some(seat) = hearing.awaits(game) {
        return Err(format!("seat {seat}: it was due, but no reply or silence is recorded"));
    }
    let (heard, transcript) = hearing.close();
    let fault = recorded.mismatch(
        "exchanges",
        &transcript.exchanges,
        "the rules and the recorded reply give",
    );
    fault
        .or_else(|| mismatch("inputs", inputs, &heard, "the recorded replies give"))
        .map_or(Ok(transcript), Err)
}
