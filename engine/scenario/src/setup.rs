//! What is fixed before a game: a log's `setup`.

use gyoji_core::{Message, excerpt, message};
use serde::{Deserialize, Serialize};

use crate::{PLAYER, Scenario, limits};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub scenario: Scenario,
    pub mode: Mode,
    /// How many proposals the narrator may make on each turn.
    pub tries: u32,
    /// After so many records the game ends with no goal reached.
    pub turns_max: u32,
    /// Set at a table under rules 2, where a seat may pass, claim a role, or be ready to vote.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<TableOptions>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableOptions {
    /// Whether each seat is given its character's profile.
    pub personas: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Seat 0 is the protagonist, and seat 1 the narrator.
    Narrated,
    /// Each member of the deal is a seat, and nobody narrates.
    Table,
}

impl Setup {
    /// Under the latest rules for the mode.
    pub fn new(scenario: Scenario, mode: Mode) -> Self {
        let turns_max = if mode == Mode::Table { 200 } else { limits::TURNS };
        let table = (mode == Mode::Table).then_some(TableOptions { personas: true });
        Self { scenario, mode, tries: 4, turns_max, table }
    }

    pub fn has_personas(&self) -> bool {
        self.table.is_none_or(|table| table.personas)
    }

    pub fn seats(&self) -> usize {
        if self.mode == Mode::Table { self.scenario.members().len() } else { 2 }
    }

    /// The character that a seat plays. The narrator's plays none.
    pub fn character(&self, seat: usize) -> Option<&str> {
        match self.mode {
            Mode::Narrated => (seat == 0).then_some(PLAYER),
            Mode::Table => self.scenario.members().get(seat).map(String::as_str),
        }
    }

    pub fn seat(&self, who: &str) -> Option<usize> {
        (0..self.seats()).find(|&seat| self.character(seat) == Some(who))
    }

    pub(crate) fn check(&self) -> Result<(), Message> {
        if let Some(flaw) = self.scenario.flaws().first() {
            return Err(message!(
                "scenario.setup.unsound",
                "the scenario is not sound: {path}: {flaw}",
                path = excerpt(&flaw.path.join(".")),
                flaw = flaw.message
            ));
        }
        if !(1..=limits::TRIES).contains(&self.tries)
            || !(1..=limits::TURNS).contains(&self.turns_max)
        {
            return Err(message!(
                "scenario.setup.out_of_range",
                "a game has 1 to {tries} tries and 1 to {turns} turns",
                tries = limits::TRIES,
                turns = limits::TURNS
            ));
        }
        if self.table.is_some() && self.mode != Mode::Table {
            return Err(message!(
                "scenario.setup.narrated_table",
                "a narrated game has no options of a table"
            ));
        }
        if self.seats() < 2 {
            return Err(message!(
                "scenario.setup.too_few_seats",
                "a table needs a role_assignment among two characters or more"
            ));
        }
        if self.seats() as u32 * self.turns_max > limits::SEAT_TURNS {
            return Err(message!(
                "scenario.setup.too_long",
                "the seats times the turns may not pass {most}",
                most = limits::SEAT_TURNS
            ));
        }
        Ok(())
    }
}
