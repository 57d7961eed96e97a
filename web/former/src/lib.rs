//! What the browser bundles share: words, elements, the board, and the frame of a replay.
#![cfg(target_arch = "wasm32")]

pub mod board;
pub mod panel;
pub mod parts;
pub mod replay;
pub mod tag;
pub mod words;
