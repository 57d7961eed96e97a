//! A Land Wars sheet, written on the board.
#![cfg(any(target_arch = "wasm32", test))]
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "the views are not compiled"))]

mod choice;
mod draft;
#[cfg(target_arch = "wasm32")]
mod views;

#[cfg(target_arch = "wasm32")]
pub use views::{Cover, Editor, Shield, explain};
