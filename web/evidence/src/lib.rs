//! The evidence of a game or a season. The engine makes every figure; this only draws them.

#[cfg(target_arch = "wasm32")]
mod dossier;
#[cfg(any(target_arch = "wasm32", test))]
mod grid;
#[cfg(target_arch = "wasm32")]
mod views;
#[cfg(target_arch = "wasm32")]
mod worker;
