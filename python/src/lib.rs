//! `gyoji._native`: the engine's episodes, for `gyoji.env`. `sdk/gyoji/_native.pyi` has its types.

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
