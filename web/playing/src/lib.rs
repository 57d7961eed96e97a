//! What the pages on which a person plays share: their look, the saved game, and the way to its log.
#![cfg(target_arch = "wasm32")]

pub mod browser;
mod erase;
mod frame;
mod log;
mod title;

pub use erase::GiveUp;
pub use frame::{Consent, PlayFrame};
pub use log::LogActions;
pub use title::Title;
