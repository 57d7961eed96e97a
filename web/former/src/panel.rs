//! A part of the site that is a bundle of its own, and so loads only when it is used.
//! `web/js/panel.js` is the other half.

use gyoji_core::Pins;
use js_sys::{Function, Reflect};
use leptos::{
    mount::{UnmountHandle, mount_to},
    prelude::*,
    tachys::view::any_view::AnyViewState,
};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::{parts::div, words};

/// What a panel is about. It verifies the logs itself, and takes nothing on the site's word.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Brief {
    pub logs: Vec<Source>,
    pub pins: Pins,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    /// An absolute address, which may be a blob's.
    pub src: String,
    /// The absolute address of the plan that the log may name, if it could have one.
    pub plan: Option<String>,
}

/// Asks the site to show a moment of one of the brief's logs.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Visit {
    pub log: usize,
    pub turn: u32,
    /// 0 for the orders, `n` for the nth attack, and `None` for the end of the turn.
    pub battle: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Site(StoredValue<Function, LocalStorage>);

impl Site {
    /// Call this while drawing; an event handler has no context to find it in.
    pub fn get() -> Self {
        expect_context()
    }

    pub fn visit(self, visit: Visit) {
        let visit = serde_wasm_bindgen::to_value(&visit).expect("a visit serialises");
        self.0.get_value().call1(&JsValue::NULL, &visit).ok();
    }
}

/// Freeing it takes it off the page.
pub struct Mounted {
    _handle: UnmountHandle<AnyViewState>,
}

pub fn mount(setting: &JsValue, draw: impl FnOnce(Brief) -> AnyView + 'static) -> Mounted {
    let member = |name: &str| Reflect::get(setting, &name.into()).unwrap_or_default();
    words::speak(member("language").dyn_into().ok());
    let brief = serde_wasm_bindgen::from_value(member("brief")).unwrap_or_default();
    let visit = member("visit").unchecked_into();
    let handle = mount_to(member("parent").unchecked_into(), move || {
        provide_context(Site(StoredValue::new_local(visit)));
        div("frame", vec![div("replay", vec![draw(brief)])])
    });
    Mounted { _handle: handle }
}

/// Exports the `mount` that `panel.js` calls, given a `fn(Brief) -> AnyView`.
#[macro_export]
macro_rules! export_panel {
    ($draw:expr) => {
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub struct Panel {
            _mounted: $crate::panel::Mounted,
        }

        #[wasm_bindgen::prelude::wasm_bindgen]
        pub fn mount(setting: &wasm_bindgen::JsValue) -> Panel {
            Panel { _mounted: $crate::panel::mount(setting, $draw) }
        }
    };
}
