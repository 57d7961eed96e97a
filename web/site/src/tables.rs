//! The button that downloads what `gyoji export` writes, made by the worker in `tables.js`.

use gyoji_web_kit::{panel::Brief, tr};
use leptos::prelude::*;
use serde::Deserialize;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlElement, Url};

use crate::{season::parts::left_out, survey::LeftOut, worker::Worker};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    read: usize,
    selection: Option<Selection>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    zip: JsValue,
    failed: bool,
}

#[derive(Deserialize)]
struct Selection {
    games: usize,
    left_out: Vec<LeftOut>,
}

pub fn section(brief: Signal<Brief>) -> AnyView {
    let (notice, omitted) = (RwSignal::new(String::new()), RwSignal::new(Vec::new()));
    let worker = StoredValue::new_local(None::<Worker>);
    let hear = move |message: Option<Message>| {
        let words = match message.filter(|message| !message.failed) {
            Some(Message { selection: None, read, .. }) => {
                return notice.set(tr!("Replayed {0 log}…", read));
            }
            Some(Message { selection: Some(Selection { games, left_out }), zip, .. }) => {
                omitted.set(left_out);
                if games == 0 {
                    tr!("No log is verified and free of conflict, so there are no tables.")
                } else {
                    save(&zip);
                    tr!("The tables hold {0 game}.", games)
                }
            }
            None => tr!("The tables could not be made."),
        };
        notice.set(words);
        worker.set_value(None);
    };
    let begin = move |_| {
        if worker.read_value().is_some() {
            return;
        }
        notice.set(tr!("Replayed {0 log}…", 0));
        let started = Worker::start("tables.js", hear);
        match started.filter(|worker| worker.send(&*brief.read_untracked()).is_some()) {
            None => hear(None),
            started => worker.set_value(started),
        }
    };
    view! {
        <section class="tables">
            <h2>{tr!("The data")}</h2>
            <p>{tr!("Games, results, decisions, battles, messages and attitudes, as CSV and JSON Lines for pandas, R or a spreadsheet. Only verified logs give rows.")}</p>
            <div>
                <button class="button quiet" on:click=begin>{tr!("Download the tables")}</button>
                <span role="status">{notice}</span>
            </div>
            {move || left_out(omitted.read().iter())}
        </section>
    }
    .into_any()
}

fn save(zip: &JsValue) -> Option<()> {
    let link: HtmlElement = document().create_element("a").ok()?.unchecked_into();
    let address = Url::create_object_url_with_blob(zip.dyn_ref()?).ok()?;
    link.set_attribute("href", &address).ok()?;
    link.set_attribute("download", "gyoji-tables.zip").ok()?;
    link.click();
    Url::revoke_object_url(&address).ok()
}
