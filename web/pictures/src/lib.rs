//! Draws the pictures of script games, for the replay and for a person who plays.
//!
//! A picture is data. Its text becomes text nodes, its numbers become geometry and its colours become
//! classes, so that nothing of a script's is ever markup, a style or an address.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "the views are not compiled"))]

mod picking;
#[cfg(target_arch = "wasm32")]
mod views;

use gyoji_core::Sentence;
use gyoji_script::{Drawing, picture::Picture};
use serde::{Deserialize, Serialize};
#[cfg(target_arch = "wasm32")]
pub use views::{Canvas, Names, Painter, Scores, Seated};

/// A [`Drawing`] that keeps the English of its fault on its way from a worker.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawn {
    pub picture: Picture,
    pub fault: Option<Sentence>,
}

impl From<Drawing> for Drawn {
    fn from(Drawing { picture, fault }: Drawing) -> Self {
        Self { picture, fault: fault.map(Sentence) }
    }
}
