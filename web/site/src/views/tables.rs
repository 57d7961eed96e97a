//! The button that downloads what `gyoji export` writes, made by the worker in `tables.js`.

use gloo::events::EventListener;
use gyoji_summary::page::{Few, LeftOut};
use gyoji_web_kit::{mount::Brief, tr};
use gyoji_web_pages::{LeftOutLogs, Part};
use leptos::prelude::*;
use serde::Deserialize;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlElement, MessageEvent, Url, Worker};

use super::site::Site;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    read: usize,
    /// A `Selection`, as JSON.
    selection: Option<String>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    zip: JsValue,
    failed: bool,
}

#[derive(Deserialize)]
struct Selection {
    games: usize,
    left_out: Vec<LeftOut>,
}

/// Dropping it ends the work.
struct Export {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Export {
    /// `hear` gets `None` if the worker breaks.
    fn start(
        site: Site,
        brief: &Brief,
        hear: impl Fn(Option<Message>) + Copy + 'static,
    ) -> Option<Self> {
        let worker = site.host.read_value().start_tables().ok()?;
        let listeners = ["error", "message"].map(|name| {
            EventListener::new(&worker, name, move |event| {
                let data = event.dyn_ref().map(MessageEvent::data);
                hear(data.and_then(|data| serde_wasm_bindgen::from_value(data).ok()));
            })
        });
        let export = Self { worker, _listeners: listeners };
        export.worker.post_message(&serde_wasm_bindgen::to_value(brief).ok()?).ok()?;
        Some(export)
    }
}

impl Drop for Export {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

#[component]
pub fn Tables(brief: Brief) -> impl IntoView {
    let site = Site::get();
    let (notice, omitted) = (RwSignal::new(String::new()), RwSignal::new(Few::default()));
    let export = StoredValue::new_local(None::<Export>);
    let hear = move |message: Option<Message>| {
        let ending = match message.filter(|message| !message.failed) {
            Some(Message { selection: None, read, .. }) => {
                return notice.set(tr!("Replayed {0 log}…", read));
            }
            Some(Message { selection: Some(json), zip, .. }) => {
                serde_json::from_str(&json).ok().zip(Some(zip))
            }
            None => None,
        };
        notice.set(match &ending {
            Some((Selection { games: 0, .. }, _)) => {
                tr!("No log is verified and free of conflict, so there are no tables.")
            }
            Some((Selection { games, .. }, zip)) => {
                save(zip);
                tr!("The tables hold {0 game}.", games)
            }
            None => tr!("The tables could not be made."),
        });
        let first = ending.map(|(selection, _)| selection.left_out).unwrap_or_default();
        omitted.set(Few { total: first.len(), first });
        export.set_value(None);
    };
    let begin = move |_| {
        if export.read_value().is_none() {
            notice.set(tr!("Replayed {0 log}…", 0));
            match Export::start(site, &brief, hear) {
                None => hear(None),
                started => export.set_value(started),
            }
        }
    };
    let guide = tr!(
        "Games, results, decisions, battles, messages and attitudes, as CSV and JSON Lines for pandas, R or a spreadsheet. Only verified logs give rows."
    );
    view! {
        <Part class="tables" title=tr!("The data") guide>
            <div class="download">
                <button class="button" on:click=begin>{tr!("Download the tables")}</button>
                <span role="status">{notice}</span>
            </div>
            {move || view! { <LeftOutLogs logs=omitted.get() /> }}
        </Part>
    }
}

fn save(zip: &JsValue) -> Option<()> {
    let link: HtmlElement = document().create_element("a").ok()?.unchecked_into();
    let address = Url::create_object_url_with_blob(zip.dyn_ref()?).ok()?;
    link.set_attribute("href", &address).ok()?;
    link.set_attribute("download", "gyoji-tables.zip").ok()?;
    link.click();
    Url::revoke_object_url(&address).ok()
}
