//! `<gyoji-figure kind="ratings">` and `kind="timeline"`. They have the site's components, worker and memory.
#![cfg(target_arch = "wasm32")]

mod figure;

gyoji_web_kit::export_panel!(figure::draw);
