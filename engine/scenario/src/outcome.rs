//! How a game ends.

use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// `None` if the game ran out of turns.
    pub goal: Option<String>,
    pub title: String,
    pub turns: u32,
    /// As they were dealt.
    pub roles: BTreeMap<String, String>,
    pub winners: Vec<String>,
    pub dead: Vec<String>,
    /// Whether it reached a goal, with no seat leaving over a third of its moves to the fallback.
    pub qualified: bool,
}

impl Outcome {
    /// Of a character, or of the narrator. The winners are first, and so is everyone if nobody wins.
    pub fn place(&self, who: Option<&str>) -> u32 {
        let has_won = self.winners.iter().any(|winner| Some(winner.as_str()) == who);
        1 + u32::from(!self.winners.is_empty() && !has_won)
    }
}
