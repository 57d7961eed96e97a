//! The messages of `exec:` and `remote` seats. `docs/programs.md` describes them.

use std::time::Duration;

use gyoji_core::{Finish, Reply, Usage, Verdict};
use gyoji_games::ReplyProof;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::{Question, joined::FromPlayer};

/// A message goes into a pipe or a socket at once, unless the player has long stopped reading.
pub(super) const SENDING_TIME: Duration = Duration::from_millis(500);
/// After its last message, for a player to act on it and leave.
pub(super) const LEAVING_TIME: Duration = Duration::from_secs(2);

/// One line of JSON.
pub fn ask(
    id: u64,
    Question { game, request, deadline, is_practice, .. }: &Question<'_>,
) -> String {
    let time_left = deadline.saturating_duration_since(Instant::now());
    let common = [
        ("t", json!("ask")),
        ("id", json!(id)),
        ("game", json!(game)),
        ("practice", json!(is_practice)),
        ("deadline_ms", json!(time_left.as_millis() as u64)),
        ("reply_schema", request.schema.clone()),
    ];
    let members =
        common.into_iter().chain(request.members.iter().map(|(name, it)| (&**name, it.clone())));
    Value::from_iter(members.chain([("prompt", json!(request.prompt))])).to_string()
}

/// One line of JSON, for a seat of a game whose log has been verified.
pub fn end(verdict: &Verdict, seat: usize, place: u32, won: bool) -> String {
    let Verdict { game, result, summary, digest, .. } = verdict;
    let end = json!({
        "t": "end",
        "game": game,
        "seat": seat,
        "place": place,
        "won": won,
        "result": result,
        "summary": summary,
        "digest": digest,
    });
    end.to_string()
}

/// A player's message.
#[derive(Clone)]
pub struct Answer {
    /// The question that it answers, if that is known.
    pub id: Option<u64>,
    text: String,
    finish: Finish,
    pub proof: Option<ReplyProof>,
}

impl Answer {
    /// `None` if the message is blank.
    pub fn read(message: &[u8]) -> Option<Self> {
        #[derive(Deserialize)]
        struct Addressed {
            id: u64,
        }
        /// Carries what one line cannot: a text with line breaks, or an empty one.
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Wrapped {
            id: u64,
            reply_text: String,
        }
        let text = String::from_utf8_lossy(message);
        let text = text.trim_start_matches('\u{feff}').trim_ascii();
        if text.starts_with('{')
            && let Ok(Wrapped { id, reply_text: text }) = serde_json::from_str(text)
        {
            return Some(Self { id: Some(id), text, finish: Finish::Complete, proof: None });
        }
        let id = serde_json::from_str(text).ok().map(|addressed: Addressed| addressed.id);
        (!text.is_empty()).then(|| Self {
            id,
            text: text.into(),
            finish: Finish::Complete,
            proof: None,
        })
    }

    /// Its text is kept to the byte, since it is signed.
    pub fn of_joined(id: u64, FromPlayer { text, finish, salt, sig, .. }: FromPlayer) -> Self {
        let proof = salt.zip(sig).map(|(salt, sig)| ReplyProof { salt, sig });
        Self { id: Some(id), text, finish, proof }
    }

    pub fn into_reply(self, asked: Instant) -> Reply {
        let milliseconds = asked.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
        Reply::new(self.text, self.finish, Usage { milliseconds, ..Usage::default() })
    }
}
