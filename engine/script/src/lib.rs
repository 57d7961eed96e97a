//! Games that are written as one JavaScript module. `docs/script-games.md` is the authors' guide.
//!
//! A log carries its script, which runs in a sandbox that every host runs alike. Logs are verified
//! against all that is here but the pictures and the bots, so under rules 1 none of that may change.

mod calls;
mod data;
mod failure;
mod game;
pub mod limits;
pub mod picture;
mod playable;
mod prompt;
mod reply;
mod results;
mod sandbox;
mod script;
mod setup;
mod spectator;
mod steppable;
mod tidy;
mod turn;

pub use data::Data;
pub use failure::Failure;
pub use game::{Outcome, Played, ScriptGame};
pub use gyoji_simple::Input;
pub use playable::RANDOM_BOT;
pub use prompt::Question;
#[cfg(not(target_arch = "wasm32"))]
pub use sandbox::QUICKJS;
#[cfg(target_arch = "wasm32")]
pub use sandbox::install;
pub use script::{Info, Script};
pub use setup::Setup;
pub use spectator::Drawing;
pub use turn::{Transcript, Turn};

/// This crate's words in Japanese, as a JSON object.
pub const JAPANESE: &str = include_str!("../ja.json");
