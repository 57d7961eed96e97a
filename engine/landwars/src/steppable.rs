//! Land Wars as a training environment steps it.

use gyoji_core::{Message, Prompt, Reply, Steppable};
use serde::Serialize;
use serde_json::Value;

use crate::{
    Cell, LandWars, Outcome, Seat, TURNS, View,
    transcript::{Rejection, Turn},
};

const RINGS: i8 = 6;

#[derive(Serialize)]
struct Observation<'a> {
    view: &'a View,
    rejection: Option<Value>,
}

impl Steppable for LandWars {
    fn prompt(&self, turn: &Turn, seat: usize) -> Option<Prompt> {
        turn.prompt(Seat::ALL[seat])
    }

    fn observation<'a>(&'a self, turn: &'a Turn, seat: usize) -> Result<impl Serialize, Message> {
        let seat = Seat::ALL[seat];
        let rejection = turn.rejection(seat).filter(|_| turn.awaits(seat));
        Ok(Observation { view: turn.view(seat), rejection: rejection.map(Rejection::for_program) })
    }

    fn submit_unrecorded(&self, turn: &mut Turn, seat: usize, reply: &Reply) -> Option<String> {
        turn.hear_unrecorded(Seat::ALL[seat], reply).map(Rejection::to_string)
    }

    fn places(&self, outcome: &Outcome) -> Vec<u32> {
        Seat::ALL.map(|seat| outcome.place(seat)).into()
    }

    fn render(&self, _: &Turn) -> Result<Vec<String>, Message> {
        let board = &self.state.board;
        let hex = |cell| {
            let owner = board.owner(cell).map_or("-".into(), |seat| seat.to_string());
            let mark = if board.is_resource(cell) { '*' } else { ':' };
            format!("{owner}{mark}{:<4}", board.troops(cell))
        };
        let row = |row: i8| {
            let at = |column| Cell::all().find(|cell| cell.position() == (column, row));
            let hexes = String::from_iter((-RINGS..=RINGS).filter_map(at).map(hex));
            "   ".repeat(row.unsigned_abs().into()) + hexes.trim_end()
        };
        let title = format!(
            "After turn {} of {TURNS}. A cell is seat:troops, or seat*troops if it is a resource.",
            self.turns_played()
        );
        let said =
            self.recent.messages.iter().map(|it| format!("{} to {}: {}", it.from, it.to, it.text));
        Ok([title].into_iter().chain((-RINGS..=RINGS).map(row)).chain(said).collect())
    }
}
