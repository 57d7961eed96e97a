//! A log and its pins, as JavaScript gives them.

use gyoji_core::{
    Game, LOG_BYTES_MAX, Message, Pins, Replay, Verdict, fetch_failure, replay, too_large,
};
use js_sys::{Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};

/// `source` is a file's bytes, or the reason that `web/js/lib/source.js` gives for having none.
pub fn bytes_of(source: &JsValue) -> Result<Vec<u8>, Message> {
    match source.dyn_ref::<Uint8Array>() {
        Some(bytes) if bytes.length() as usize > LOG_BYTES_MAX => Err(too_large()),
        Some(bytes) => Ok(bytes.to_vec()),
        None => Err(fetch_failure(&source.as_string().unwrap_or_default())),
    }
}

/// Whether a file did not arrive, so that asking again might help.
pub fn is_unfetched(source: &JsValue) -> bool {
    source.as_string().is_some_and(|reason| reason != "too_large")
}

/// Reads the `Pins` of `web/js/gyoji.d.ts`, of which each is a string or absent.
pub fn pins_of(pins: &JsValue) -> Pins {
    let pin = |name: &str| Reflect::get(pins, &name.into()).ok()?.as_string();
    Pins {
        digest: pin("digest"),
        signer: pin("signer"),
        header: pin("header"),
        plan: pin("plan"),
        trust: pin("trust"),
        keys: pin("keys"),
    }
}

/// Replays the bytes of a log, or says why there are none.
pub fn replay_of<G: Game>(source: Result<Vec<u8>, Message>, pins: &Pins) -> Replay<G> {
    source.map_or_else(|why| Replay::unplayed(Verdict::unreadable(why)), |file| replay(&file, pins))
}
