//! They bound the work of a turn, whoever wrote the scenario. Texts are counted in code points.

/// The size of the scenario as JSON.
pub const BYTES: usize = 256 << 10;
/// Any name or value in a scenario, as against its prose.
pub const ID: usize = 200;
pub const CHARACTERS: usize = 100;
pub const MEMBERS: usize = 24;
pub const POWERS: usize = 16;
pub const TRIGGERS: usize = 500;
/// The stats, attributes, skills, items, flags and effects together. They bound the state.
pub const FACTS: usize = 3000;
/// The items that all the characters hold together.
pub const ITEMS: usize = 1000;
pub const GATE_DEPTH: usize = 16;
/// The number of triggers multiplied by the number of gates in them. At the end of a turn, every
/// gate may be read again after each trigger that fires.
pub const GATE_READINGS: usize = 500_000;
/// The gates within all vote rules and powers, which are read for each character.
pub const RULE_GATES: usize = 256;
/// How many gates a refusal quotes, and how many each may hold.
pub const QUOTED_GATES: usize = 12;
/// The ops and dice that all the triggers could use at the end of one turn.
pub const EFFECTS: usize = 20_000;
pub const SIDES: i32 = 1_000_000;
pub const DICE: i32 = 100;
pub const TIMES: i32 = 1_000_000;
pub const TURNS: u32 = 1000;
/// The number of seats multiplied by `turns_max`.
pub const SEAT_TURNS: u32 = 9000;
pub const TRIES: u32 = 8;
pub const OPS: usize = 64;
pub const NARRATION: usize = 4000;
pub const SUMMARY: usize = 2000;
pub const SPEECH: usize = 600;
/// What a report says was seen.
pub const NAME: usize = 64;
/// A seat's notes to itself.
pub const MEMORY: usize = 800;
/// The longest day of talk whose vote is foreseen.
pub const ROUNDS_FORESEEN: u32 = 32;
