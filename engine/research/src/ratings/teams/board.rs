//! The sides of a scenario, and the ways in which they can win.

use gyoji_core::Digest;
use serde::{Deserialize, Serialize};

/// What ratings need of a scenario.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board {
    /// Games are pooled only if this is the same.
    pub digest: Digest,
    pub title: String,
    /// The roles of each. They always win or lose together.
    pub sides: Vec<Vec<String>>,
    /// Each way in which a game can end, as the sides that win by it.
    pub endings: Vec<Vec<usize>>,
}
