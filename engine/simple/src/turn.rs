//! The answers of one turn.

use gyoji_core::{Absence, Exchange};
use serde::{Deserialize, Serialize};

/// What a seat that was to move did. Exactly one of `absence` and `chosen` is set.
#[derive(Clone, Serialize, Deserialize)]
pub struct Input<Move> {
    pub absence: Option<Absence>,
    #[serde(rename = "move")]
    pub chosen: Option<Move>,
    pub seat: u32,
}

/// A turn under way.
#[derive(Clone)]
pub struct Turn<Move> {
    pub(crate) briefing: String,
    /// Of the seats that are settled. Both lists are in the order in which the answers came.
    pub(crate) inputs: Vec<Input<Move>>,
    pub(crate) exchanges: Vec<Exchange>,
}

impl<Move> Turn<Move> {
    pub(crate) fn new(briefing: &str) -> Self {
        Self { briefing: briefing.into(), inputs: Vec::new(), exchanges: Vec::new() }
    }

    /// Why the seat's first try was refused, if it has had one.
    pub(crate) fn rejection(&self, seat: usize) -> Option<&str> {
        self.exchanges.iter().find(|exchange| exchange.seat == seat as u32)?.rejection.as_deref()
    }

    pub(crate) fn settle(&mut self, seat: usize, chosen: Result<Move, Absence>) {
        let absence = chosen.as_ref().err().copied();
        self.inputs.push(Input { absence, chosen: chosen.ok(), seat: seat as u32 });
    }
}
