//! What the page around the replay asks of it. `web/js/landwars.d.ts` has the other half.

use js_sys::{Function, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::Element;

use crate::words::Language;

pub struct Setting {
    /// The `<gyoji-replay>`, whose children are the author's captions.
    pub host: Element,
    pub language: Language,
    /// The first and last turn that the author chose to show.
    pub range: Option<(usize, usize)>,
    pub expanded: bool,
    on_seek: Function,
    on_share: Function,
}

impl Setting {
    pub fn read(setting: &JsValue) -> Self {
        let member = |name: &str| Reflect::get(setting, &name.into()).unwrap_or_default();
        let turn = |name| member(name).as_f64().map(|turn| turn as usize);
        Self {
            host: member("host").unchecked_into(),
            language: member("language").dyn_into().ok(),
            range: turn("first").zip(turn("last")),
            expanded: member("expanded").is_truthy(),
            on_seek: member("onSeek").unchecked_into(),
            on_share: member("onShare").unchecked_into(),
        }
    }

    pub fn announce(&self, moment: &str) {
        self.on_seek.call1(&JsValue::NULL, &moment.into()).ok();
    }

    pub fn share(&self, form: &str) {
        self.on_share.call1(&JsValue::NULL, &form.into()).ok();
    }
}
