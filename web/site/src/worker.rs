//! Starts one of the package's workers.

use std::rc::Rc;

use gloo::events::EventListener;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, WorkerOptions, WorkerType};

/// Dropping it ends the work.
pub struct Worker {
    thread: web_sys::Worker,
    _listeners: [EventListener; 2],
}

impl Worker {
    /// `hear` gets `None` if the worker breaks, or says something unknown.
    pub fn start<M: DeserializeOwned>(
        script: &str,
        hear: impl Fn(Option<M>) + 'static,
    ) -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let styles = leptos::prelude::document().query_selector("link[rel=stylesheet]").ok()??;
        let script = web_sys::Url::new_with_base(script, &styles.get_attribute("href")?).ok()?;
        let thread = web_sys::Worker::new_with_options(&script.href(), &options).ok()?;
        let hear = Rc::new(hear);
        let listeners = ["error", "message"].map(|name| {
            let hear = hear.clone();
            EventListener::new(&thread, name, move |event| {
                let data = event.dyn_ref().map(MessageEvent::data);
                hear(data.and_then(|data| serde_wasm_bindgen::from_value(data).ok()));
            })
        });
        Some(Self { thread, _listeners: listeners })
    }

    pub fn send(&self, request: &impl serde::Serialize) -> Option<()> {
        self.thread.post_message(&serde_wasm_bindgen::to_value(request).ok()?).ok()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.thread.terminate();
    }
}
