//! What `web/js/start-site.js` lends to the site.

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{DataTransfer, Element, FileList, Worker};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;

    /// The data of a page that was drawn ahead of time, as JSON.
    #[wasm_bindgen(method, getter)]
    pub fn published(this: &Host) -> Option<String>;

    /// Remembers a language, sets it on the page, and gives its catalogue.
    #[wasm_bindgen(method)]
    pub fn choose(this: &Host, language: &str) -> Promise;

    /// Both give the `Brought` of `intake.rs`.
    #[wasm_bindgen(method)]
    pub fn dropped(this: &Host, data: &DataTransfer) -> Promise;
    #[wasm_bindgen(method)]
    pub fn picked(this: &Host, files: &FileList) -> Promise;

    /// Gives a function that returns the reader to where they are, or to the link that they leave by.
    #[wasm_bindgen(method, js_name = notePlace)]
    pub fn note_place(this: &Host, link: Option<Element>) -> Function;

    #[wasm_bindgen(method, catch, js_name = startTables)]
    pub fn start_tables(this: &Host) -> Result<Worker, JsValue>;
}
