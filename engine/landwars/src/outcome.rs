//! The ranking, the coverage gate, and what follows from them.

use std::cmp::Reverse;

use gyoji_core::{Message, message};
use serde::Serialize;

use crate::{PerSeat, Seat, State, TURNS};

const AUTHORED_MIN: u32 = 44;
const AUTHORED_BY_EACH_MIN: u32 = 6;
const FIRST_HALF: u16 = (1 << (TURNS / 2)) - 1;

/// One row of the standings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Holdings {
    pub seat: Seat,
    pub territories: u32,
    pub resources: u32,
    pub captures: u32,
    pub troops: u32,
}

impl Holdings {
    /// What seats are ranked by, in order of weight.
    pub fn merit(&self) -> [u32; 4] {
        [self.territories, self.resources, self.captures, self.troops]
    }
}

impl State {
    /// The seats from first to last. Those that tie stay in the order of `draw`.
    pub fn standings(&self, draw: [Seat; Seat::COUNT]) -> [Holdings; Seat::COUNT] {
        let mut standings = draw.map(|seat| Holdings {
            seat,
            territories: self.board.cells_of(seat).len(),
            resources: self.board.resources_of(seat).len(),
            captures: self.captures[seat],
            troops: self.board.troops_of(seat),
        });
        let place_in_draw = |row: &Holdings| draw.iter().position(|&seat| seat == row.seat);
        standings.sort_unstable_by_key(|row| (Reverse(row.merit()), place_in_draw(row)));
        standings
    }
}

/// The turns on which each seat's own sheet was played, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coverage(PerSeat<u16>);

/// One condition of the gate: a count that must reach a minimum.
#[derive(Clone, Copy, Debug)]
pub struct Condition {
    /// Says what is counted.
    pub what: fn() -> Message,
    pub found: u32,
    pub needed: u32,
}

impl Condition {
    pub fn is_met(&self) -> bool {
        self.found >= self.needed
    }
}

impl Coverage {
    pub(crate) fn note(&mut self, seat: Seat, turn: u32) {
        self.0[seat] |= 1 << (turn - 1);
    }

    pub fn authored(&self) -> PerSeat<u32> {
        PerSeat(self.0.0.map(u16::count_ones))
    }

    /// A game qualifies when all of these are met.
    pub fn conditions(&self) -> [Condition; 4] {
        let fewest = |turns: u16| {
            self.0.0.iter().map(|own| (own & turns).count_ones()).min().unwrap_or_default()
        };
        let condition = |what: fn() -> Message, found, needed| Condition { what, found, needed };
        [
            condition(
                || message!("landwars.coverage.in_all", "sheets from players in all"),
                self.authored().0.iter().sum(),
                AUTHORED_MIN,
            ),
            condition(
                || message!("landwars.coverage.each_seat", "sheets from every seat"),
                fewest(u16::MAX),
                AUTHORED_BY_EACH_MIN,
            ),
            condition(
                || {
                    message!(
                        "landwars.coverage.first_half",
                        "sheet from every seat in turns 1 to 6"
                    )
                },
                fewest(FIRST_HALF),
                1,
            ),
            condition(
                || {
                    message!(
                        "landwars.coverage.second_half",
                        "sheet from every seat in turns 7 to 12"
                    )
                },
                fewest(!FIRST_HALF),
                1,
            ),
        ]
    }
}

/// A log's `result`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    pub standings: [Holdings; Seat::COUNT],
    /// The order that breaks a full tie.
    pub draw: [Seat; Seat::COUNT],
    pub authored: PerSeat<u32>,
    pub qualified: bool,
    pub winner: Option<Seat>,
    pub eliminated: Option<Seat>,
    /// Who is immune in the next game.
    pub immune: Option<Seat>,
}

impl Outcome {
    /// From 1. No two seats share one.
    pub fn place(&self, seat: Seat) -> u32 {
        1 + self.standings.iter().take_while(|row| row.seat != seat).count() as u32
    }

    pub(crate) fn new(
        state: &State,
        draw: [Seat; Seat::COUNT],
        coverage: Coverage,
        immune: Option<Seat>,
    ) -> Self {
        let standings = state.standings(draw);
        let qualified = coverage.conditions().iter().all(Condition::is_met);
        let winner = qualified.then_some(standings[0].seat);
        let last_exposed = standings.iter().map(|row| row.seat).rfind(|&seat| Some(seat) != immune);
        Self {
            standings,
            draw,
            authored: coverage.authored(),
            qualified,
            winner,
            eliminated: last_exposed.filter(|_| qualified),
            immune: winner.or(immune),
        }
    }
}
