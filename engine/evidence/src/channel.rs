//! One kind of evidence, such as attitudes or attacks: its score, and the events behind it.

use serde::{Deserialize, Serialize};

use crate::Score;

#[derive(Debug, Serialize, Deserialize)]
pub struct Channel<Event> {
    /// `None` if there is nothing to score.
    pub score: Option<Score>,
    pub events: Vec<Logged<Event>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Logged<Event> {
    pub log: usize,
    pub turn: u32,
    #[serde(flatten)]
    pub event: Event,
}

impl<Event> Default for Channel<Event> {
    fn default() -> Self {
        Self { score: None, events: Vec::new() }
    }
}
