//! A message that is stored, or sent to another thread.

use serde::{Deserialize, Serialize};

use super::Message;

/// A [`Message`] whose JSON has its English too, so that it is whole when it is read back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(String, Message)", into = "(String, Message)")]
pub struct Sentence(pub Message);

impl From<(String, Message)> for Sentence {
    fn from((english, message): (String, Message)) -> Self {
        Self(message.with_english(english))
    }
}

impl From<Sentence> for (String, Message) {
    fn from(Sentence(message): Sentence) -> Self {
        (message.english().into(), message)
    }
}
