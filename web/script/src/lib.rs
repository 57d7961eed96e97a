//! The bundle for script games. It runs twice: in a worker, which checks the log and runs its script,
//! and on the page, which only draws what that worker reports. `web/js/script-replay.js` joins the two.
#![cfg(any(target_arch = "wasm32", test))]
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "the views are not compiled"))]

mod checked;
mod place;
mod report;
mod states;
mod verdict;
#[cfg(target_arch = "wasm32")]
mod views;
#[cfg(target_arch = "wasm32")]
mod worker;

#[cfg(target_arch = "wasm32")]
gyoji_web_kit::export_replay! {
    views::Reader,
    pub fn reported(verdict: String, outline: Option<String>, ask: js_sys::Function) -> Prepared {
        Prepared(views::prepared(verdict, outline, ask))
    }
}
