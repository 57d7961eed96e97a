//! The `<gyoji-replay>` that a replay is drawn in. `web/js/landwars.d.ts` has the other half.

use std::sync::Arc;

use gyoji_core::Verdict;
use js_sys::{Function, Reflect};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use crate::words::Language;

/// What the page asks of a replay. A change of any of it draws the replay anew.
#[derive(Clone)]
pub struct Setting {
    /// Its children are the author's captions.
    pub element: Element,
    pub language: Language,
    /// The first and last turn that the author chose to show.
    pub range: Option<(usize, usize)>,
    pub expanded: bool,
    /// The names of the pins that came from the site that shows the log, and not from the reader.
    pub site_pins: String,
    on_seek: Function,
    on_share: Function,
}

impl Setting {
    pub(super) fn read(setting: &JsValue) -> Self {
        let member = |name: &str| Reflect::get(setting, &name.into()).unwrap_or_default();
        let turn = |name| member(name).as_f64().map(|turn| turn as usize);
        Self {
            element: member("host").unchecked_into(),
            language: Language::from_js(member("language")),
            range: turn("first").zip(turn("last")),
            expanded: member("expanded").is_truthy(),
            site_pins: member("sitePins").as_string().unwrap_or_default(),
            on_seek: member("onSeek").unchecked_into(),
            on_share: member("onShare").unchecked_into(),
        }
    }
}

/// Every component of a replay can get this from its context.
#[derive(Clone, Copy)]
pub struct Host {
    pub(super) verdict: RwSignal<Arc<Verdict>>,
    pub(super) is_live: RwSignal<bool>,
    setting: StoredValue<Setting, LocalStorage>,
}

impl Host {
    pub(super) fn new(verdict: Arc<Verdict>, setting: Setting) -> Self {
        let (verdict, is_live) = (RwSignal::new(verdict), RwSignal::new(false));
        Self { verdict, is_live, setting: StoredValue::new_local(setting) }
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// It changes with each turn of a game in progress.
    pub fn verdict(self) -> Arc<Verdict> {
        self.verdict.get()
    }

    /// Whether the page follows the log.
    pub fn is_live(self) -> bool {
        self.is_live.get()
    }

    pub fn setting(self) -> Setting {
        self.setting.get_value()
    }

    /// Fires `seek`, given its detail as JSON.
    pub fn announce(self, moment: &str) {
        self.setting().on_seek.call1(&JsValue::NULL, &moment.into()).ok();
    }

    pub(super) fn share(self, form: &str) {
        self.setting().on_share.call1(&JsValue::NULL, &form.into()).ok();
    }
}
