//! The analysis bundle: verifies many logs together, rates their players, and makes their tables.
//! It needs no DOM, so the site runs it in workers.
#![cfg(target_arch = "wasm32")]

mod export;
mod library;

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("reports serialise")
}
