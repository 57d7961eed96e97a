//! The asking of one turn: who is still to answer, and what becomes of each answer.
//!
//! It does no I/O and keeps no time. Every seat sees the same start of turn, so the order in which
//! answers arrive changes nothing.

use serde::Serialize;

use crate::{
    Absence, Board, Fault, Input, Inputs, LandWars, PerSeat, Seat, Sheet, legality::check_memory,
};

/// What a player gives for one turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Answer {
    #[serde(flatten)]
    pub sheet: Sheet,
    /// Shown to this seat alone on its next turn.
    pub memory: String,
}

#[derive(Clone, Debug, Default)]
enum SeatStatus {
    #[default]
    Asked,
    AskedAgain,
    Answered(Answer),
    Absent(Absence),
}

#[derive(Clone, Debug)]
pub struct Round {
    board: Board,
    statuses: PerSeat<SeatStatus>,
}

impl Round {
    pub fn new(game: &LandWars) -> Self {
        Self { board: game.state.board.clone(), statuses: PerSeat::default() }
    }

    /// Whether the seat is still to answer.
    pub fn awaits(&self, seat: Seat) -> bool {
        matches!(self.statuses[seat], SeatStatus::Asked | SeatStatus::AskedAgain)
    }

    /// Takes an answer, or rejects it with its faults. A seat that is rejected gets one more try.
    /// An answer that was not awaited changes nothing.
    pub fn answer(&mut self, seat: Seat, answer: Answer) -> Result<(), Vec<Fault>> {
        if !self.awaits(seat) {
            return Ok(());
        }
        self.take_if_legal(seat, answer).inspect_err(|_| self.reject(seat))
    }

    /// For an awaited seat. An illegal answer uses up no try.
    pub(crate) fn take_if_legal(&mut self, seat: Seat, answer: Answer) -> Result<(), Vec<Fault>> {
        let mut faults = answer.sheet.validate(&self.board, seat).err().unwrap_or_default();
        faults.extend(check_memory(&answer.memory));
        if faults.is_empty() {
            self.statuses[seat] = SeatStatus::Answered(answer);
            return Ok(());
        }
        Err(faults)
    }

    /// Uses up one of an awaited seat's two tries.
    pub(crate) fn reject(&mut self, seat: Seat) {
        self.statuses[seat] = match self.statuses[seat] {
            SeatStatus::Asked => SeatStatus::AskedAgain,
            _ => SeatStatus::Absent(Absence::Invalid),
        };
    }

    /// Stops waiting for a seat.
    pub fn give_up(&mut self, seat: Seat, why: Absence) {
        if self.awaits(seat) {
            self.statuses[seat] = SeatStatus::Absent(why);
        }
    }

    /// The turn's inputs. A seat that has not answered is missing, and keeps its memory.
    pub fn close(mut self, memories: &mut PerSeat<String>) -> Inputs {
        PerSeat::from_fn(|seat| match std::mem::take(&mut self.statuses[seat]) {
            SeatStatus::Answered(Answer { sheet, memory }) => {
                memories[seat] = memory;
                Input::Player(sheet)
            }
            SeatStatus::Absent(why) => Input::Fallback(why),
            SeatStatus::Asked | SeatStatus::AskedAgain => Input::Fallback(Absence::Missing),
        })
    }
}
