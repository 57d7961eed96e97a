//! Playing in text: the prompt, the reader of replies, and the record of both in a log's private
//! parts. A verifier repeats all of it, so what this module and the view produce for a [`Version`]
//! can never change. Different wording or reading is a new version beside the others.

mod audit;
mod original_prompt;
mod plain;
mod prompt;
mod quoting;
mod reader;
mod record;
mod rejection;
mod shape;
mod tokens;
mod turn;
mod version;

pub use reader::read;
pub(crate) use record::Audit;
pub use record::{Attempt, Preamble, Testimony, Transcript};
pub use rejection::Rejection;
pub use shape::ParsedReply;
pub use tokens::estimate as estimate_tokens;
pub use turn::{Ask, Turn};
pub use version::Version;

/// The rules as a model is told them, unless a roster gives its own words.
/// It is data in each log, so it can be reworded, within the tokens that a prompt leaves for it.
pub const BRIEFING: &str = include_str!("briefing.txt");

/// The briefing of [`Version::Original`], for a league that began with it.
pub const ORIGINAL_BRIEFING: &str = include_str!("original_briefing.txt");

/// A briefing for a game with an open start, in which one sentence of [`BRIEFING`] would be untrue.
pub fn briefing_for_open_start(briefing: &str) -> String {
    // The new sentence is no longer than the old, so the briefing stays within its limit.
    briefing.replace(
        "You cannot see whether another player's cell is a resource.",
        "Every player is told which cells are resources.",
    )
}

/// The JSON Schema of a reply.
pub const SCHEMA: &str = include_str!("schema.json");
