//! What a turn's private part holds.

use std::collections::BTreeMap;

use gyoji_core::Exchange;
use serde::Serialize;

/// Each character's notes to itself, by its id. None is empty.
pub type Memories = BTreeMap<String, String>;

/// A turn's private part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Transcript {
    pub exchanges: Vec<Exchange>,
    /// As they are after the turn.
    #[serde(skip_serializing_if = "Memories::is_empty")]
    pub memories: Memories,
}
