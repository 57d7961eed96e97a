//! A long log takes a second or two to check, so the page is given back between its records.

use gloo::timers::callback::Timeout;
use gyoji_core::{Game, Message, Replay, Verdict, Verifier, unpack};
use gyoji_web_inputs::{bytes_of, pins_of};
use js_sys::{Date, Promise};
use wasm_bindgen::JsValue;

const SLICE_MS: f64 = 30.0;

/// Replays a log, and gives whatever `keep` takes from the game after each record that holds.
pub async fn check<G: Game, Kept>(
    source: &JsValue,
    pins: &JsValue,
    keep: fn(&G) -> Option<Kept>,
) -> (Replay<G>, Vec<Kept>) {
    let mut kept = Vec::new();
    let checking = async {
        let bytes = bytes_of(source)?;
        let text = unpack(&bytes)?;
        let (mut verifier, mut since) = (Verifier::new(&text), Date::now());
        while verifier.step() {
            kept.extend(verifier.game().and_then(keep));
            if Date::now() - since > SLICE_MS {
                pause().await.ok();
                since = Date::now();
            }
        }
        Ok::<_, Message>(verifier.finish(&pins_of(pins)))
    };
    (checking.await.unwrap_or_else(|why| Replay::unplayed(Verdict::unreadable(why))), kept)
}

fn pause() -> Promise {
    Promise::new(&mut |wake, _| {
        Timeout::new(0, move || drop(wake.call0(&JsValue::NULL))).forget();
    })
}
