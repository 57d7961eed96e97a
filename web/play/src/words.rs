//! What the person says in public. All of it may be left out.

use gyoji_landwars::{Attitude, Message, PerSeat, Seat, Sheet};
use serde::{Deserialize, Serialize};

/// The rules want a strategy and reasons, so this stands in for those that were not given.
pub const UNSTATED: &str = "(not stated)";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Words {
    pub strategy: String,
    pub messages: PerSeat<String>,
    pub scores: PerSeat<i64>,
    pub reasons: PerSeat<String>,
}

impl Words {
    /// The whole sheet of `seat`.
    pub fn on(&self, orders: Sheet, seat: Seat) -> Sheet {
        let written = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let stated = |text: &str| written(text).unwrap_or_else(|| UNSTATED.into());
        let message =
            |to: Seat| Some(Message { text: written(&self.messages[to])?, to: to.into() });
        let attitude = |toward: Seat| Attitude {
            reason: stated(&self.reasons[toward]),
            score: self.scores[toward],
            seat: toward.into(),
        };
        Sheet {
            strategy: stated(&self.strategy),
            messages: seat.others().filter_map(message).collect(),
            attitudes: seat.others().map(attitude).collect(),
            ..orders
        }
    }

    /// Attitudes last until they are changed. The rest is said once.
    pub fn carried_over(self) -> Self {
        Self { scores: self.scores, reasons: self.reasons, ..Self::default() }
    }
}
