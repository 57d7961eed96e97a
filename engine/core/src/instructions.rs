//! Words that one seat is told after the briefing, and the others are not.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::{BRIEFING_BYTES_MAX, Digest, Json, Message, Player};

/// By seat. A header's private part has the texts, and each seat's notes the hash of its own. So a
/// plan can fix them, and ratings tell players apart by them, while the texts are withheld.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Instructions(Arc<[Option<String>]>);

impl Instructions {
    /// The member of a header's private part, and of a seat's notes.
    pub const MEMBER: &str = "instructions";

    pub fn new(by_seat: impl IntoIterator<Item = Option<String>>) -> Self {
        Self(by_seat.into_iter().collect())
    }

    /// What a seat's notes hold of its text.
    pub fn note(text: &str) -> String {
        Digest::of(text.as_bytes()).to_string()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    pub fn of(&self, seat: usize) -> Option<&str> {
        self.0.get(seat)?.as_deref()
    }

    /// A seat's `system` prompt. All seats' begin alike, so that a provider can cache that part.
    pub fn after(&self, briefing: String, seat: usize) -> String {
        match self.of(seat) {
            Some(text) => format!("{}\n\n{text}", briefing.trim_ascii_end()),
            None => briefing,
        }
    }

    /// Reads a header's private part, and holds it to the seats' notes.
    pub fn disclosed(seats: &[Player], private: Json<'_>) -> Result<Self, Message> {
        let texts: Vec<Option<String>> = match private.get(Self::MEMBER) {
            Some(listed) => listed.decode(Self::MEMBER)?,
            None => vec![None; seats.len()],
        };
        let is_too_long = |text: &String| text.len() > BRIEFING_BYTES_MAX;
        if texts.len() != seats.len() || texts.iter().flatten().any(is_too_long) {
            return Err(message!(
                "instructions.form",
                "the instructions are not null, or a text of at most 64 KiB, for each seat"
            ));
        }
        for (seat, (player, text)) in seats.iter().zip(&texts).enumerate() {
            if player.note(Self::MEMBER) != text.as_deref().map(Self::note) {
                let fault = message!(
                    "instructions.other",
                    "it was not given the instructions whose hash the header has"
                );
                return Err(fault.in_seat(seat));
            }
        }
        Ok(Self::new(texts))
    }
}

impl Serialize for Instructions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0[..].serialize(serializer)
    }
}
