//! All that outlasts a page, and a change of language.

use std::collections::BTreeMap;

use gloo::timers::callback::Interval;
use gyoji_summary::{Settings, Time};
use gyoji_web_pages::{Links, Published, survey::Survey};
use js_sys::{Date, Function};
use leptos::{
    prelude::*,
    task::{spawn_local, tick},
};
use wasm_bindgen::JsValue;
use web_sys::Url;

use super::{host::Host, own::OwnFiles};
use crate::{query::Query, route::Route};

#[derive(Clone, Copy)]
pub struct Site {
    pub route: RwSignal<Route>,
    pub host: StoredValue<Host, LocalStorage>,
    /// Fires when the language has changed.
    pub language: Trigger,
    /// The absolute address of the site's root.
    pub root: StoredValue<String>,
    /// The page that was loaded, if it was drawn ahead of time, with its path.
    pub published: StoredValue<Option<(Published, String)>>,
    pub own: StoredValue<OwnFiles>,
    /// Of `games.json`, and of the reader's latest folder.
    pub listed: Survey,
    pub brought: Survey,
    /// By the key of an entry of the history, the way back to the reader's place there.
    pub places: StoredValue<BTreeMap<String, Function>, LocalStorage>,
    pub now: RwSignal<Option<Time>>,
}

/// An address that means the same in a worker, and after the page's own has changed.
pub fn absolute(address: &str, base: &str) -> String {
    Url::new_with_base(address, base).map_or_else(|_| address.into(), |url| url.href())
}

pub fn language() -> String {
    document().document_element().and_then(|html| html.get_attribute("lang")).unwrap_or_default()
}

/// Calls a function of [`Host::note_place`] once the page has been drawn.
pub fn come_back(place: Function) {
    spawn_local(async move {
        tick().await;
        place.call0(&JsValue::NULL).ok();
    });
}

impl Site {
    pub fn new(host: Host) -> Self {
        let published =
            host.published().and_then(|json| serde_json::from_str::<Published>(&json).ok());
        let root = absolute(
            published.as_ref().map_or("./", |it| &it.root),
            &location().href().unwrap_or_default(),
        );
        let host = StoredValue::new_local(host);
        let keep_place = Callback::new(move |()| come_back(host.read_value().note_place(None)));
        let time = || Some(Time((Date::now() / 1000.0) as i64));
        let now = RwSignal::new(time());
        Interval::new(1000, move || now.set(time())).forget();
        Self {
            route: RwSignal::new(Route::Shelf(Default::default())),
            host,
            language: Trigger::new(),
            root: StoredValue::new(root),
            published: StoredValue::new(
                published.map(|it| (it, location().pathname().unwrap_or_default())),
            ),
            own: StoredValue::default(),
            listed: Survey::new(keep_place),
            brought: Survey::new(keep_place),
            places: StoredValue::new_local(BTreeMap::new()),
            now,
        }
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// They name the language if the present address does.
    pub fn links(self) -> Links {
        let is_named = Query::read(&location().search().unwrap_or_default()).get("lang").is_some();
        Links {
            root: self.root.get_value(),
            is_published: self.published.read_value().is_some(),
            language: is_named.then(language),
            ..Links::default()
        }
    }

    pub fn absolute(self, address: &str) -> String {
        absolute(address, &self.root.read_value())
    }

    /// `None` on a site that has no name of its own.
    pub fn settings(self) -> Option<Settings> {
        let listed =
            self.listed.shelves.read().as_ref().and_then(|shelves| shelves.first()?.site.clone());
        listed.or_else(|| Some(self.published.read_value().as_ref()?.0.settings.clone()))
    }

    /// The same, but for what changes with each turn.
    pub fn lasting_settings(self) -> Memo<Option<Settings>> {
        Memo::new(move |_| self.settings().map(|settings| Settings { next: None, ..settings }))
    }

    pub fn set_title(self, title: &str) {
        let site = untrack(|| self.settings())
            .map_or_else(|| "Gyoji".into(), |it| gyoji_web_pages::site_title(&it));
        document().set_title(&format!("{title} · {site}"));
    }
}
