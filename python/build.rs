fn main() {
    // On macOS, the linker must be told that Python's symbols are found only when it is loaded.
    pyo3_build_config::add_extension_module_link_args();
}
