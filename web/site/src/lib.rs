//! The site in a browser: its addresses, the checking of its shelves, and the ways to open logs.
//! It holds no engine. Logs are checked by the `<gyoji-replay>` element, by panels, or by workers.

#[cfg(any(target_arch = "wasm32", test))]
mod moment;
#[cfg(any(target_arch = "wasm32", test))]
mod query;
#[cfg(any(target_arch = "wasm32", test))]
mod route;
#[cfg(target_arch = "wasm32")]
mod views;
