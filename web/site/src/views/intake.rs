//! Logs that the reader brings: picked, dropped, pasted or played.

use gloo::events::{EventListener, EventListenerOptions};
use gyoji_summary::{Entry, Shelf};
use gyoji_web_kit::{mount::Source, tr};
use gyoji_web_pages::Opened;
use js_sys::{Math, Promise};
use leptos::{prelude::*, task::spawn_local};
use serde::Deserialize;
use wasm_bindgen::JsCast;
use web_sys::{
    Blob, ClipboardEvent, CustomEvent, DataTransfer, DragEvent, Element, Event, HtmlInputElement,
    Url,
};

use super::{history, site::Site};
use crate::{
    moment::Moment,
    route::{Route, ShelfPage},
};

#[derive(Deserialize)]
struct Brought {
    folder: Option<String>,
    logs: Vec<Source>,
    plans: Vec<String>,
}

/// Takes drops and pastes anywhere but in a field. Returns whether a file is being dragged over it.
pub fn listen(site: Site) -> RwSignal<bool> {
    let dragging = RwSignal::new(false);
    let on = |name, handle: Box<dyn Fn(&Event)>| {
        EventListener::new_with_options(
            &window(),
            name,
            EventListenerOptions::enable_prevent_default(),
            handle,
        )
        .forget();
    };
    let dragged = |event: &Event| event.dyn_ref::<DragEvent>()?.data_transfer();
    on(
        "dragover",
        Box::new(move |event| {
            if dragged(event).as_ref().is_some_and(has_files) {
                event.prevent_default();
                dragging.set(takes_files(event));
            }
        }),
    );
    on("dragleave", Box::new(move |_| dragging.set(false)));
    on(
        "drop",
        Box::new(move |event| {
            dragging.set(false);
            let Some(data) = dragged(event).filter(has_files) else { return };
            // Even on a field, since the browser itself would leave the page to show the file.
            event.prevent_default();
            if takes_files(event) {
                open_files(site, &data);
            }
        }),
    );
    on(
        "paste",
        Box::new(move |event| {
            let data = event.dyn_ref::<ClipboardEvent>().and_then(ClipboardEvent::clipboard_data);
            if let Some(data) = data.filter(|_| field_of(event).is_none()) {
                pasted(site, &data);
            }
        }),
    );
    on(
        "played",
        Box::new(move |event| {
            let detail = event.dyn_ref().map(CustomEvent::detail).unwrap_or_default();
            if let Ok(log) = serde_wasm_bindgen::from_value(detail) {
                open_own(site, log);
            }
        }),
    );
    dragging
}

/// The field that is pasted into or dropped on. An event's `target` would stop at a shadow root.
fn field_of(event: &Event) -> Option<Element> {
    let target = event.composed_path().iter().find_map(|node| node.dyn_into::<Element>().ok())?;
    target.closest("input:not([type=file]), textarea, select, [contenteditable]").ok()?
}

/// Of all fields, only the front page's box for a log opens a file that is dropped on it.
fn takes_files(event: &Event) -> bool {
    field_of(event).is_none_or(|field| field.id() == "log-text")
}

fn has_files(data: &DataTransfer) -> bool {
    data.types().includes(&"Files".into(), 0)
}

pub fn picked(site: Site, event: &Event) {
    let input: HtmlInputElement = event_target(event);
    if let Some(files) = input.files().filter(|files| files.length() > 0) {
        open_brought(site, site.host.read_value().picked(&files));
    }
    // So that the same file, once edited, can be picked again.
    input.set_value("");
}

fn pasted(site: Site, data: &DataTransfer) {
    if has_files(data) {
        return open_files(site, data);
    }
    let text = data.get_data("text/plain").unwrap_or_default();
    let trimmed = text.trim().trim_start_matches('\u{feff}');
    // A stray paste must not replace the log that is being read, or the game that is being played.
    let is_log = trimmed.starts_with(['{', '[']) && trimmed.contains("\"hash\"");
    let is_meant = match &*site.route.read_untracked() {
        Route::Shelf(page) if page.folder.is_none() && page.page == Default::default() => true,
        Route::Play | Route::Scripts(_) => is_log,
        _ => is_log || is_address(trimmed),
    };
    if is_meant {
        open_text(site, &text);
    } else if trimmed.len() == 64
        && trimmed.bytes().all(|byte| byte.is_ascii_hexdigit())
        && let Some(field) = document().get_element_by_id("pin-digest")
    {
        // The browser pastes into whatever has the focus once this event is over.
        let field: HtmlInputElement = field.unchecked_into();
        field.focus().ok();
        field.select();
    }
}

fn is_address(text: &str) -> bool {
    (text.starts_with("https://") || text.starts_with("http://")) && !text.contains('\n')
}

pub fn open_address(site: Site, address: &str) {
    history::show(site, &Route::Log(Opened::at(address)), &Moment::default());
}

/// Opens a log's text, or its web address.
pub fn open_text(site: Site, text: &str) {
    let trimmed = text.trim();
    if is_address(trimmed) {
        open_address(site, trimmed);
    } else if !trimmed.is_empty()
        && let Ok(blob) = Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into()))
        && let Ok(src) = Url::create_object_url_with_blob(&blob)
    {
        open_own(site, Source { name: tr!("Pasted text"), src, plan: None });
    }
}

fn open_files(site: Site, data: &DataTransfer) {
    open_brought(site, site.host.read_value().dropped(data));
}

fn open_brought(site: Site, brought: Promise) {
    spawn_local(async move {
        let Ok(Ok(brought)) = brought.await.map(serde_wasm_bindgen::from_value) else { return };
        match brought {
            Brought { folder: None, mut logs, .. } if logs.len() == 1 => {
                open_own(site, logs.remove(0))
            }
            brought => open_folder(site, brought),
        }
    });
}

fn open_folder(site: Site, Brought { folder: name, logs, plans }: Brought) {
    let entry =
        |Source { name, src, plan }| Entry { log: src, title: name, plan, ..Entry::default() };
    let (title, games) =
        (name.unwrap_or_else(|| tr!("Your files")), Vec::from_iter(logs.into_iter().map(entry)));
    let key = ((Math::random() * 1e9) as u32).to_string();
    site.own.update_value(|own| {
        own.names.extend(games.iter().map(|entry| (entry.log.clone(), entry.title.clone())));
        own.folders.insert(
            key.clone(),
            vec![Shelf { title, verify: true, games, plans, ..Shelf::default() }].into(),
        );
    });
    // A reader who has pinned a plan, and then brings its games, wants them held to it.
    let pins = match site.route.get_untracked() {
        Route::Shelf(page) => page.links(&site.links()).pins,
        _ => Default::default(),
    };
    let route = Route::Shelf(ShelfPage { folder: Some(key), pins, ..ShelfPage::default() });
    history::show(site, &route, &Moment::default());
}

fn open_own(site: Site, Source { name, src, plan }: Source) {
    site.own.write_value().names.insert(src.clone(), name);
    history::show(site, &Route::Log(Opened { plan, ..Opened::at(src) }), &Moment::default());
}
