//! What a verifier keeps of a match's private parts.

use gyoji_core::{PromptHasher, TickReply, Untraced};

use super::Notes;

/// The models' replies behind one record.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub replies: Vec<TickReply>,
    pub untraced: Untraced,
}

/// What a log's private parts have disclosed so far. A seat that has no model has `None`.
#[derive(Clone)]
pub struct Audit(pub(super) [Option<Model>; 2]);

#[derive(Clone)]
pub(super) struct Model {
    pub system: String,
    pub hasher: PromptHasher,
    pub notes: Notes,
    /// False from a reply that is abridged or withheld, until a later one gives a new memory.
    pub knows_notes: bool,
}
