//! A turn under way, and what is recorded of it.

use std::{collections::BTreeMap, sync::Arc};

use gyoji_core::Exchange;
use serde::Serialize;

use crate::Data;

/// By seat, the last note that it left for itself.
pub type Memories = BTreeMap<usize, Arc<str>>;

#[derive(Clone)]
pub struct Turn {
    pub answers: gyoji_simple::Turn<Data>,
    pub memories: Memories,
}

/// A turn's private part.
#[derive(Clone, Debug, Serialize)]
pub struct Transcript {
    pub exchanges: Vec<Exchange>,
    /// As the turn left them. They follow from the replies.
    #[serde(skip)]
    pub memories: Memories,
}

impl Turn {
    pub fn new(briefing: &str, memories: Memories) -> Self {
        Self { answers: gyoji_simple::Turn::new(briefing), memories }
    }
}
