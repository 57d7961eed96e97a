//! Makes a bundle's JavaScript bindings, less what only costs bytes.

use std::path::Path;

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;

/// Leptos links a crate of streams for its server functions. Being exports, they are never dropped.
const UNUSED_EXPORTS: &str = "intounderlying";

/// Writes `NAME.js` and `NAME_bg.wasm`.
pub fn generate(sh: &Shell, compiled: &Path, name: &str, out: &Path) -> Result<()> {
    let mut output = Bindgen::new()
        .input_path(compiled)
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
    let unused = wasm.exports.iter().filter(|export| export.name.contains(UNUSED_EXPORTS));
    for export in Vec::from_iter(unused.map(|export| export.id())) {
        wasm.exports.delete(export);
    }
    // These names hold hashes, which do not compress.
    let imports = wasm.imports.iter_mut().map(|import| &mut import.name);
    let names = imports.chain(wasm.exports.iter_mut().map(|export| &mut export.name));
    let mut renamed = Vec::new();
    for name in names.filter(|name| is_hashed(name)) {
        let short = format!("_{}", renamed.len());
        renamed.push((std::mem::replace(name, short.clone()), short));
    }
    output.emit(out)?;

    // One name may begin another.
    renamed.sort_by_key(|(long, _)| usize::MAX - long.len());
    let script = out.join(format!("{name}.js"));
    let text = sh.read_file(&script)?;
    sh.write_file(
        script,
        renamed.iter().fold(text, |text, (long, short)| text.replace(long, short)),
    )?;
    Ok(())
}

fn is_hashed(name: &str) -> bool {
    name.split('_')
        .any(|part| part.len() >= 14 && part.bytes().all(|digit| digit.is_ascii_hexdigit()))
}
