//! What `web/js/scriptplay-worker.js` calls.

use std::cell::RefCell;

use gyoji_core::{Message, Pins, Sentence, replay, unpack};
use gyoji_script::{Script, ScriptGame};
use gyoji_web_inputs::bytes_of;
use js_sys::{Date, WebAssembly};
use wasm_bindgen::prelude::*;

use crate::{
    request::{Answer, Offer, Request},
    table::Table,
};

/// In a hurry, the page still hears of the game this often.
const HURRY_MS: f64 = 300.0;

thread_local!(static TABLE: RefCell<Option<Table>> = const { RefCell::new(None) });

#[wasm_bindgen]
pub fn install(quickjs: &WebAssembly::Module) -> Result<(), JsValue> {
    gyoji_script::install(quickjs)
}

#[wasm_bindgen]
pub fn answer(request: &str, log: &JsValue) -> Result<String, JsError> {
    let request = serde_json::from_str(request)?;
    let answer = TABLE.with_borrow_mut(|table| act(table, request, log));
    Ok(serde_json::to_string(&answer.unwrap_or_else(|why| Answer::Refused(Sentence(why))))?)
}

fn act(table: &mut Option<Table>, request: Request, log: &JsValue) -> Result<Answer, Message> {
    match (request, &mut *table) {
        (Request::Inspect { source }, _) => {
            return Ok(Answer::Offer(Offer::of(&*Script::load(&source)?).into()));
        }
        (Request::InspectLog, _) => {
            return Ok(offer_in(&bytes_of(log)?)?
                .map_or(Answer::Unreadable, |it| Answer::Offer(it.into())));
        }
        (Request::Begin(terms), _) => *table = Table::begin(terms)?,
        (Request::Resume { saved }, _) => *table = Table::resume(&saved),
        (Request::Move(chosen), Some(table)) => table.play(chosen)?,
        (Request::Advance { hurries }, Some(table)) => {
            let began = Date::now();
            while table.advance() && hurries && Date::now() - began < HURRY_MS {}
        }
        (_, None) => {}
    }
    Ok(table.as_ref().map_or(Answer::Unreadable, |table| Answer::Position(table.position().into())))
}

/// The game of a log, with its seats and options, if its header holds.
fn offer_in(file: &[u8]) -> Result<Option<Offer>, Message> {
    let text = unpack(file)?;
    // A log has a record on each line, unless somebody has laid it out anew. Then all of it is replayed.
    let first_line = text.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let mut replays =
        [first_line, &text].into_iter().map(|part| replay::<ScriptGame>(part, &Pins::default()));
    Ok(replays.find_map(|replay| {
        let (offer, header) = (Offer::of(replay.latest()?.program()), replay.header()?);
        let given = Some(header.setup.options.clone()).filter(|given| !given.is_empty());
        Some(Offer {
            usual_seats: header.seats.len(),
            options: given.or(offer.options.clone()),
            ..offer
        })
    }))
}
