//! A match takes a second or two to check, so the page is given back between its records.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gyoji_core::{Message, Pins, Replay, Verdict, Verifier, unpack};
use gyoji_skirmish::{Match, Story};
use gyoji_web_kit::replay::{bytes_of, pins_of};
use js_sys::{Date, Promise};
use wasm_bindgen::prelude::*;

const SLICE_MS: f64 = 30.0;

/// A log that has been checked. It stands in for the source in every other call.
#[wasm_bindgen]
pub struct Prepared {
    story: Option<Rc<Story>>,
    pub(crate) verdict: Verdict,
}

impl Prepared {
    /// The pins have been applied already.
    pub fn told(&self, _: Pins) -> (Option<Rc<Story>>, Verdict) {
        (self.story.clone(), self.verdict.clone())
    }
}

#[wasm_bindgen]
pub async fn prepare(source: JsValue, pins: JsValue) -> Prepared {
    let mut stills = Vec::new();
    let checked = check(&source, &pins_of(&pins), &mut stills).await;
    let mut replay = checked.unwrap_or_else(|why| Replay::unplayed(Verdict::unreadable(why)));
    Prepared { story: Story::new(&mut replay, stills).map(Rc::new), verdict: replay.verdict }
}

async fn check(
    source: &JsValue,
    pins: &Pins,
    stills: &mut Vec<Match>,
) -> Result<Replay<Match>, Message> {
    let bytes = bytes_of(source)?;
    let text = unpack(&bytes)?;
    let (mut verifier, mut since) = (Verifier::new(&text), Date::now());
    while verifier.step() {
        stills.extend(verifier.game().cloned());
        if Date::now() - since > SLICE_MS {
            let pause = Promise::new(&mut |wake, _| {
                Timeout::new(0, move || drop(wake.call0(&JsValue::NULL))).forget();
            });
            pause.await.ok();
            since = Date::now();
        }
    }
    Ok(verifier.finish(pins))
}
