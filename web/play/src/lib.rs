//! A person plays a seat against the bots.
#![cfg(any(target_arch = "wasm32", test))]
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "the views are not compiled"))]

mod game;
mod version_1;
#[cfg(target_arch = "wasm32")]
mod views;
mod words;

#[cfg(target_arch = "wasm32")]
gyoji_web_kit::export_panel!(|_| views::page());
