//! The components and words that Gyoji's pages and replays share. It knows no game.
//!
//! A component's styles are in the `.css` file beside it, nested within its own class.
//! `theme.css` alone applies everywhere.

mod figure;
mod mark;
mod panel;
mod phrases;
mod player;
mod text;
pub mod words;

#[cfg(target_arch = "wasm32")]
pub mod mount;
#[cfg(target_arch = "wasm32")]
pub mod replay;

pub use figure::{Figure, FigureSource};
pub use mark::Mark;
pub use panel::{Fold, Panel};
pub use phrases::Phrases;
pub use player::{Chip, Player};
pub use text::{Name, Quoted, inert_passage, isolated};

#[doc(hidden)]
pub use leptos;

/// This crate's words in Japanese, as a JSON object.
pub const JAPANESE: &str = include_str!("../ja.json");
