//! `gyoji._native`: the engine's episodes, for `gyoji.env`. `sdk/gyoji/_native.pyi` describes it.

mod action;
mod episode;
mod shared;
mod to_python;

/// A step makes many small strings and lists, and spent a quarter of its time in glibc's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::episode::Episode;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn reply_text(action: &Bound<'_, PyAny>) -> PyResult<String> {
        crate::action::reply_text(action)
    }
}
