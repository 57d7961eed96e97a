//! Splits a bundle where its code asks for that, and makes its JavaScript bindings.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;

/// The splitter's library exports this, followed by a hash of its own path on the building machine.
const MARKER: &str = "_WASM_SPLIT_MARKER";

/// The name by which the code of a replay asks to have its views loaded.
const VIEWS_LOADER: &[u8] = b"__wasm_split_load_views";

/// Writes `NAME.js` and `NAME_bg.wasm`, and for a replay `NAME_views.wasm`. Gives the wasm files.
pub fn generate(sh: &Shell, compiled: &Path, name: &str, out: &Path) -> Result<Vec<PathBuf>> {
    let (whole, parts) = (sh.read_binary_file(compiled)?, sh.create_temp_dir()?);
    let (mut main, mut written) = (compiled.to_owned(), vec![out.join(format!("{name}_bg.wasm"))]);
    if whole.windows(VIEWS_LOADER.len()).any(|bytes| bytes == VIEWS_LOADER) {
        main = parts.path().join("main.wasm");
        let mut options = wasm_split_cli_support::Options::new(&whole);
        (options.output_dir, options.main_out_path) = (parts.path(), &main);
        let split =
            wasm_split_cli_support::transform(options).map_err(|fault| anyhow!("{fault:#}"))?;
        let [views] = &split.split_modules[..] else { bail!("{name} must split into two parts") };
        written.push(out.join(format!("{name}_views.wasm")));
        sh.copy_file(views, &written[1])?;
    }
    bind(&main, name, out).map(|()| written)
}

fn bind(compiled: &Path, name: &str, out: &Path) -> Result<()> {
    let mut output = Bindgen::new()
        .input_path(compiled)
        // The views import the stack pointer.
        .keep_lld_exports(true)
        .out_name(name)
        .web(true)?
        .typescript(false)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let wasm = output.wasm_mut();
    // Sections of the linker's, which nothing reads once the bundle is split.
    let is_linkers = |name: &str| name == "linking" || name.starts_with("reloc.");
    let sections = wasm.customs.iter().filter(|(_, section)| is_linkers(section.name()));
    for section in Vec::from_iter(sections.map(|(id, _)| id)) {
        wasm.customs.delete(section);
    }
    let markers = wasm.exports.iter().filter(|export| export.name.starts_with(MARKER));
    for export in Vec::from_iter(markers.map(|export| export.id())) {
        wasm.exports.delete(export);
    }
    output.emit(out)
}
