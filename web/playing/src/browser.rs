//! What a game needs of the browser: storage, a seed, and a way out for the log.

use gyoji_core::Seed;
use js_sys::{Array, Function, JSON, Reflect};
use leptos::prelude::{document, queue_microtask, window};
use serde_json::json;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, Event, Storage, Url};

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

/// The text of the saved game, sound or not.
pub fn stored(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

/// Returns whether the browser let it.
pub fn store(key: &str, text: Option<&str>) -> bool {
    let write = |storage: Storage| match text {
        Some(text) => storage.set_item(key, text).ok(),
        None => storage.remove_item(key).ok(),
    };
    storage().and_then(write).is_some()
}

pub fn fresh_seed() -> Option<Seed> {
    let mut bytes = [0; 32];
    window().crypto().ok()?.get_random_values_with_u8_array(&mut bytes).ok()?;
    Some(Seed(bytes))
}

/// The address is never revoked, because the site goes on using it once the panel is gone.
pub(crate) fn address_of(log: &str) -> Result<String, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type("application/jsonl");
    let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&log.into()), &options)?;
    Url::create_object_url_with_blob(&blob)
}

/// Asks the site to open a log.
pub(crate) fn announce(name: &str, src: &str) -> Result<(), JsValue> {
    let init = json!({ "bubbles": true, "composed": true, "detail": { "name": name, "src": src } });
    let class: Function = Reflect::get(&window(), &"CustomEvent".into())?.dyn_into()?;
    let arguments = Array::of2(&"played".into(), &JSON::parse(&init.to_string())?);
    let event: Event = Reflect::construct(&class, &arguments)?.dyn_into()?;
    // The site may take the panel away, which must not happen inside the panel's own handler.
    queue_microtask(move || drop(document().dispatch_event(&event)));
    Ok(())
}

/// Takes a member out of the address's query, and leaves the page as it is.
pub fn forget_in_address(name: &str) -> Option<()> {
    let (address, history) =
        (Url::new(&window().location().href().ok()?).ok()?, window().history().ok()?);
    address.search_params().delete(name);
    history.replace_state_with_url(&history.state().ok()?, "", Some(&address.href())).ok()
}
