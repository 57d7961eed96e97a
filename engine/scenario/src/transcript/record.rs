//! What a turn's private part holds.

use std::collections::BTreeMap;

use gyoji_core::Exchange;
use serde::Serialize;

use super::Briefings;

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

/// What a log's private parts have disclosed so far.
#[derive(Clone, Debug)]
pub(crate) struct Audit {
    pub(super) briefings: Briefings,
    /// As they were after the latest turn. `None` while its private part is withheld.
    pub(super) memories: Option<Memories>,
}
