//! A script's game, as a training environment steps it.

use gyoji_core::{Game, Message, Prompt, Steppable, TurnGame};
use serde::Serialize;
use serde_json::Value;

use crate::{Outcome, ScriptGame, Turn, prompt::members};

impl Steppable for ScriptGame {
    fn prompt(&self, turn: &Turn, seat: usize) -> Option<Prompt> {
        self.ask(turn, seat).map(|(_, prompt)| prompt)
    }

    fn observation<'a>(&'a self, turn: &'a Turn, seat: usize) -> Result<impl Serialize, Message> {
        let members = if self.awaited(turn).contains(&seat) {
            let question = self.question(seat)?;
            members(&question.view, Some(&question), seat, turn)
        } else {
            // The referee would not make this call, so it must not count toward the game's work.
            members(&self.program().view(self.state(), Some(seat))?, None, seat, turn)
        };
        Ok(Value::from_iter(members))
    }

    fn places(&self, outcome: &Outcome) -> Vec<u32> {
        outcome.places.clone()
    }

    /// The script's own scores, since a game need not be one of winning and losing.
    fn rewards(&self, outcome: &Outcome) -> Vec<f64> {
        outcome.scores.iter().map(|&score| score as f64).collect()
    }

    fn render(&self, _: &Turn) -> Result<Vec<String>, Message> {
        let view = self.program().view(self.state(), None)?.to_value();
        Ok(match &view {
            Value::Object(members) => {
                members.iter().map(|(name, it)| format!("{name}: {it}")).collect()
            }
            _ => vec![view.to_string()],
        })
    }
}
