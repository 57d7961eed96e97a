//! The worker that runs the script. `web/js/script-referee.js` is the other half.

use gloo::timers::callback::Timeout;
use js_sys::Promise;
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::prelude::*;

use crate::request::{Answer, Request};

/// After this long, the person is offered a way to stop the script.
const PATIENCE_MS: u32 = 3000;

#[wasm_bindgen(raw_module = "./script-referee.js")]
extern "C" {
    type Worker;
    #[wasm_bindgen(js_name = newReferee)]
    fn new_referee(bundle: JsValue) -> Worker;
    #[wasm_bindgen(method)]
    fn ask(this: &Worker, request: &str, log: Option<String>) -> Promise;
    #[wasm_bindgen(method)]
    fn end(this: &Worker);
}

#[derive(Clone, Copy)]
pub struct Referee {
    pub is_busy: RwSignal<bool>,
    pub is_slow: RwSignal<bool>,
    worker: StoredValue<Worker, LocalStorage>,
    /// Counts the requests, since only the latest is heard.
    asked: StoredValue<u32>,
}

impl Referee {
    pub fn new() -> Self {
        let (is_busy, is_slow, asked) = Default::default();
        let worker = StoredValue::new_local(new_referee(wasm_bindgen::module()));
        on_cleanup(move || _ = worker.try_with_value(Worker::end));
        Self { is_busy, is_slow, worker, asked }
    }

    /// `hear` gets `None` if the worker cannot run. `log` is the address of one that the request is about.
    pub fn ask(
        self,
        request: &Request,
        log: Option<String>,
        hear: impl FnOnce(Option<Answer>) + 'static,
    ) {
        self.settle();
        self.is_busy.set(true);
        let own = self.asked.get_value();
        let is_latest = move || self.asked.try_get_value() == Some(own);
        let request = serde_json::to_string(request).expect("a request serialises");
        let asking = self.worker.read_value().ask(&request, log);
        spawn_local(async move {
            let _patience =
                Timeout::new(PATIENCE_MS, move || _ = is_latest().then(|| self.is_slow.set(true)));
            let answer =
                asking.await.ok().and_then(|json| serde_json::from_str(&json.as_string()?).ok());
            if is_latest() {
                self.settle();
                hear(answer);
            }
        });
    }

    /// Ends the worker, whatever it is doing. The next request starts another.
    pub fn end(self) {
        self.settle();
        self.worker.read_value().end();
    }

    fn settle(self) {
        *self.asked.write_value() += 1;
        self.is_busy.set(false);
        self.is_slow.set(false);
    }
}
