//! The analysis bundle: verifies many logs together, rates their players, and makes their tables.
//! It needs no DOM, so the site runs it in workers.
#![cfg(target_arch = "wasm32")]

mod export;
mod library;

use gyoji_core::{Game, Message, Pins, Replay, Verdict, fetch_failure, replay};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

/// A log's bytes, or why there are none.
type Source = Result<Vec<u8>, Message>;

fn read(source: &JsValue) -> Source {
    let bytes = source.dyn_ref().map(Uint8Array::to_vec);
    bytes.ok_or_else(|| fetch_failure(&source.as_string().unwrap_or_default()))
}

fn replay_of<G: Game>(source: Source, pins: &Pins) -> Replay<G> {
    source.map_or_else(|why| Replay::unplayed(Verdict::unreadable(why)), |file| replay(&file, pins))
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("reports serialise")
}
