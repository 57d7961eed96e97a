//! The replay of Land Wars. It knows no rule of the game, and draws only what the engine replayed.

#[cfg(any(target_arch = "wasm32", test))]
mod mentions;
#[cfg(any(target_arch = "wasm32", test))]
mod threads;
#[cfg(any(target_arch = "wasm32", test))]
mod timeline;
#[cfg(target_arch = "wasm32")]
mod views;

#[cfg(test)]
fn six_models() -> gyoji_landwars::Story {
    let log = include_bytes!("../../../examples/logs/six-models.jsonl.gz");
    gyoji_landwars::Story::new(&gyoji_core::replay(log, &Default::default())).unwrap()
}
