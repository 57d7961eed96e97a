//! The board of Land Wars, as components. It knows no rule, and draws the [`Scene`] that it is given.

mod board;
pub mod geometry;
mod land;
mod legend;
mod names;
mod scene;
mod table;

pub use board::Board;
pub use land::{ArrowMark, Land, Patterns};
pub use legend::Legend;
pub use names::{Names, absence};
pub use scene::{Arrow, Fate, Hex, Scene};
pub use table::BoardTable;

/// This crate's words in Japanese, as a JSON object.
pub const JAPANESE: &str = include_str!("../ja.json");
