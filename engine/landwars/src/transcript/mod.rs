//! Playing in text: the prompt, the reader of replies, and the record of both in a log's private
//! parts. A verifier repeats all of it, so what this module and the view produce for a [`version`]
//! can never change. Different wording or reading is a new version beside this one.

mod audit;
mod prompt;
mod reader;
mod record;
mod rejection;
mod shape;
mod turn;

pub(crate) use audit::Audit;
pub use audit::BRIEFING_BYTES_MAX;
pub use reader::read;
pub use record::{Attempt, Preamble, Testimony, Transcript};
pub use rejection::Rejection;
pub use shape::ParsedReply;
pub use turn::{Ask, Turn};

use crate::Setup;

/// The second differs from the first only in what an open start adds to the view and the prompt.
pub fn version(setup: &Setup) -> &'static str {
    if setup.open_start { "gyoji-landwars-2" } else { "gyoji-landwars-1" }
}

/// The rules as a model is told them, unless a roster gives its own words.
/// It is data in each log, so it can be reworded freely.
pub const BRIEFING: &str = include_str!("briefing.txt");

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
