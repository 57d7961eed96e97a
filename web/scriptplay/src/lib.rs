//! A person plays a script game against its bots. The bundle runs twice: in a worker, which is the
//! referee and runs the script, and on the page, which is told only the person's own view.
#![cfg(any(target_arch = "wasm32", test))]
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "the views are not compiled"))]

mod field;
mod request;
mod saved;
mod table;
#[cfg(target_arch = "wasm32")]
mod views;
#[cfg(target_arch = "wasm32")]
mod worker;

#[cfg(target_arch = "wasm32")]
gyoji_web_kit::export_panel!(views::page);
