//! What a script may use. `docs/script-games.md` states each of these.

pub const SOURCE_BYTES: usize = 1 << 20;
/// Of a state, a view, a prompt, or anything else that a function returns, as JSON.
pub const VALUE_BYTES: usize = 1 << 20;
pub const MOVE_BYTES: usize = 16 << 10;
/// Of lists and objects within each other. The harness has the same figure.
pub const NESTING: usize = 32;
/// It leaves room for a state to hold the move.
pub const MOVE_NESTING: usize = 8;
pub const SEATS: usize = 32;
pub const TURNS: u32 = 10_000;
/// In a row, on which nobody is asked.
pub const IDLE_TURNS: u32 = 100;
/// What is longer than these two is cut.
pub const SUMMARY_CHARACTERS: usize = 300;
pub const MEMORY_CHARACTERS: usize = 2_000;

/// A unit of work is one pass of any loop in the JavaScript engine, which is about one operation of
/// the script's.
pub const CALL_WORK: u32 = 50_000_000;
/// For a bot's move, which no verifier works out again.
pub const BOT_WORK: u32 = 200_000_000;
/// For all the calls of a game but those of bots and pictures.
pub const GAME_WORK: u64 = 2_000_000_000;
/// Counted for each byte that a function returns, so that the limit on work also bounds what a verifier holds.
pub const WORK_PER_BYTE: u64 = 8;
/// Putting the memory back before a call is work too, and a script's own tables can make it large.
pub const RESTORED_BYTES_PER_WORK: u64 = 256;

pub const MEMORY_BYTES: u32 = 64 << 20;
/// Of calls within calls. One through a built-in, such as `map`, counts three times. A worker of
/// Chromium's, which has the smallest stack of any host, overflows at about 1,000.
pub const DEPTH: u32 = 700;
