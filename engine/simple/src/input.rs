//! What a log records of one seat on one turn.

use gyoji_core::{Absence, Message, SeatInput, message};
use gyoji_research::SeatResult;
use serde::{Deserialize, Serialize};

/// How many replies a seat may give on one turn.
const TRIES: usize = 2;

/// What a seat that was to move did. Exactly one of `absence` and `chosen` is set.
#[derive(Clone, Serialize, Deserialize)]
pub struct Input<Move> {
    pub absence: Option<Absence>,
    #[serde(rename = "move")]
    pub chosen: Option<Move>,
    pub seat: u32,
}

impl<Move> Input<Move> {
    pub fn new(seat: usize, chosen: Result<Move, Absence>) -> Self {
        Self { absence: chosen.as_ref().err().copied(), chosen: chosen.ok(), seat: seat as u32 }
    }

    /// Checks that a turn has an input for each seat that is to move, and that each move is legal.
    pub fn check_all(
        inputs: &[Self],
        movers: impl IntoIterator<Item = usize>,
        check: impl Fn(usize, &Move) -> Result<(), Message>,
    ) -> Result<(), Message> {
        if !inputs.iter().map(|input| input.seat as usize).eq(movers) {
            return Err(message!(
                "simple.movers",
                "the inputs are not those of the seats that are to move, in order"
            ));
        }
        inputs.iter().try_for_each(|input| {
            let seat = input.seat as usize;
            let checked = match (&input.chosen, input.absence) {
                (Some(chosen), None) => check(seat, chosen),
                (None, Some(_)) => Ok(()),
                _ => Err(message!("simple.input", "an input has either a move or an absence")),
            };
            checked.map_err(|fault| fault.in_seat(seat))
        })
    }

    /// What [`Game::seat_inputs`](gyoji_core::Game::seat_inputs) gives.
    pub fn of_seat(inputs: &[Self], seat: usize) -> Vec<SeatInput>
    where
        Move: Serialize,
    {
        let own = inputs.iter().filter(|input| input.seat as usize == seat);
        let read = |input: &Self| match input.absence {
            Some(why) => SeatInput::fallback(why, TRIES),
            None => SeatInput::own(&input.chosen),
        };
        own.map(read).collect()
    }

    /// How each seat did, given its place and the inputs of the whole game.
    pub fn results<'a>(inputs: impl Iterator<Item = &'a Self>, places: &[u32]) -> Vec<SeatResult>
    where
        Move: 'a,
    {
        let unasked = |&place| SeatResult { place, asked: 0, missed: 0, unanswered: 0 };
        let mut results = Vec::from_iter(places.iter().map(unasked));
        for input in inputs {
            let own = &mut results[input.seat as usize];
            own.asked += 1;
            own.missed += u32::from(input.absence.is_some());
            own.unanswered += u32::from(input.absence.is_some_and(|why| why != Absence::Invalid));
        }
        results
    }
}
