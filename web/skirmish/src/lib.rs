//! The bundle for Skirmish: `prepare` and `verify`, which need no DOM, and `mount`, which draws the
//! replay. It knows no rule: every frame is a state that the engine has replayed.
#![cfg(target_arch = "wasm32")]

mod camera;
mod conduct;
mod controls;
mod cursor;
mod figures;
mod glyphs;
mod graphs;
mod ground;
mod headline;
mod page;
mod prepare;
mod replies;
mod scores;
mod screen;

use prepare::Prepared;

gyoji_web_kit::export_viewer!(Prepared, Prepared::told, cursor::Cursor, page::page);

#[wasm_bindgen]
pub fn verify(source: &Prepared) -> String {
    json(&source.verdict)
}
