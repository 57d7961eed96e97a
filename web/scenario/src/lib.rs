//! The bundle for scenarios: `prepare`, which needs no DOM, and `mount`, which draws the replay.
//!
//! It knows no rule. What may be drawn comes from the engine's replay through the reader's `Eyes`,
//! and only up to the reader's moment, so that a spoiler is absent from the page and not just hidden.
#![cfg(any(target_arch = "wasm32", test))]
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "the views are not compiled"))]

mod deeds;
mod layout;
mod mentions;
mod reading;
mod scene;
#[cfg(target_arch = "wasm32")]
mod views;

#[cfg(target_arch = "wasm32")]
gyoji_web_kit::export_replay!(views::Reader);
