//! How much of a game was luck.

#[cfg(any(target_arch = "wasm32", test))]
mod numbers;
#[cfg(any(target_arch = "wasm32", test))]
mod plot;
#[cfg(target_arch = "wasm32")]
mod views;
#[cfg(target_arch = "wasm32")]
mod worker;
