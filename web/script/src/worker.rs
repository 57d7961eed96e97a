//! What `web/js/lib/script-checker.js` calls, in a worker or in Node.

use gyoji_script::ScriptGame;
use gyoji_web_inputs::{Beside, bytes_of, pins_of};
use js_sys::{Date, WebAssembly};
use wasm_bindgen::prelude::*;

use crate::checked::Checked;

const STATES_BYTES_MAX: usize = 32 << 20;

#[wasm_bindgen]
pub fn install(quickjs: &WebAssembly::Module) -> Result<(), JsValue> {
    gyoji_script::install(quickjs)
}

#[wasm_bindgen]
pub struct CheckedLog(Checked);

#[wasm_bindgen]
pub async fn check(source: JsValue, pins: JsValue, beside: Beside, plan: String) -> CheckedLog {
    let mut checked = Checked::new(bytes_of(&source), &pins_of(&pins), STATES_BYTES_MAX, Date::now);
    beside.check(&plan, &mut checked.replay.verdict).await;
    beside.check_previous::<ScriptGame>(&source, &mut checked.replay.verdict).await;
    CheckedLog(checked)
}

#[wasm_bindgen]
impl CheckedLog {
    pub fn verdict(&self) -> String {
        serde_json::to_string(&self.0.replay.verdict).expect("a verdict serialises")
    }

    pub fn outline(&self) -> Option<String> {
        Some(serde_json::to_string(&self.0.outline()?).expect("an outline serialises"))
    }

    pub fn answer(&mut self, request: &str) -> Result<String, JsError> {
        Ok(self.0.answer(serde_json::from_str(request)?))
    }
}
