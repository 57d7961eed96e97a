//! Where a game stands in a plan.

use serde::{Deserialize, Serialize};

use crate::Digest;

/// A header's `plan`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// Of the plan's first document.
    pub digest: Digest,
    /// The digest of the document that governs the game: the first, or an amendment.
    pub document: Digest,
    pub number: u32,
}
