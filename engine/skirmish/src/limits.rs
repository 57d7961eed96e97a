//! They bound the work of a tick and the size of a log, whatever the bots do.

/// How many of one slot's actions can take effect on one tick.
pub const ACTIONS: usize = 32;
/// How many of one slot's actions on one tick are read, answered and recorded one by one.
pub const ACTIONS_READ: usize = 256;
/// Once a slot has sent this many actions beyond [`ACTIONS`] in a match, only [`ACTIONS`] are read
/// on each tick.
pub const SURPLUS: u32 = 50_000;
/// Why an action could not be read, in characters.
pub const EXCUSE: usize = 80;
pub const MESSAGE_BYTES: usize = 256 << 10;
pub const TICKS: u32 = 18_000;
pub const TICK_MS: u32 = 10_000;
pub const GAME_MS: u32 = 3_600_000;
/// The game milliseconds that a record covers, rounded up to whole ticks, unless the match ends
/// first.
pub const RECORD_MS: u32 = 10_000;
pub const FOOD: i32 = 100;
pub const BUILDINGS: usize = 80;
pub const QUEUE: usize = 7;
pub const ORDERS_WAITING: usize = 8;
/// The greatest width or height of a map, in cells.
pub const SIDE: usize = 127;
pub const MINES: usize = 16;
pub const PLACED: usize = 200;
/// A coordinate or a radius, either way from 0. All of any map lies within it.
pub const COORDINATE: i32 = 1_000_000;
