//! A table as a training environment steps it.

use gyoji_core::{Header, Message, Prompt, Reply, Steppable};
use serde::Serialize;

use crate::{BriefedTurn, Outcome, Play, Setup};

impl Steppable for Play {
    fn restart(&self, header: &Header<Setup>) -> Result<Self, Message> {
        Ok(self.again(&header.key))
    }

    fn prompt(&self, open: &BriefedTurn, seat: usize) -> Option<Prompt> {
        let is_awaited = open.turn.awaits(self) == Some(seat);
        is_awaited.then(|| open.turn.prompt(self, &open.briefings, seat))
    }

    fn observation<'a>(
        &'a self,
        open: &'a BriefedTurn,
        seat: usize,
    ) -> Result<impl Serialize, Message> {
        let who = self.setup().character(seat);
        let who = who.ok_or_else(|| Message::verbatim("a narrator's seat cannot be stepped"))?;
        Ok(open.turn.observation(self, &open.briefings, who))
    }

    fn submit_unrecorded(&self, open: &mut BriefedTurn, _: usize, reply: &Reply) -> Option<String> {
        open.turn.hear_unrecorded(self, &open.briefings, reply)
    }

    fn places(&self, outcome: &Outcome) -> Vec<u32> {
        (0..self.setup().seats()).map(|seat| outcome.place(self.setup().character(seat))).collect()
    }

    /// A side wins or loses whatever its size. If nobody wins, nobody loses.
    fn rewards(&self, outcome: &Outcome) -> Vec<f64> {
        let won = if outcome.winners.is_empty() { 0.0 } else { 1.0 };
        self.places(outcome).iter().map(|&place| if place == 1 { won } else { -1.0 }).collect()
    }

    fn render(&self, open: &BriefedTurn) -> Result<Vec<String>, Message> {
        Ok(open.turn.public_lines(self))
    }
}
