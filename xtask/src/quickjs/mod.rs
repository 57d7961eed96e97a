//! Makes the JavaScript engine of script games from its published build.
//!
//! The result is committed, and never changes, since logs are verified on it. This shows how it was made.

mod meter;
mod stubs;

use anyhow::{Result, ensure};
use sha2::{Digest, Sha256};
use walrus::{ExportItem, ModuleConfig};
use xshell::{Shell, cmd};

use crate::toolchain;
use meter::Meter;

const PACKAGE: &str = "quickjs-wasi@3.11.1";
const PUBLISHED_HASH: &str = "620dec23ff7e306113f6c5512f7db94aa1539700a4c5e6e8fe6c2290457d33e8";
const COMMITTED: &str = "engine/script/src/sandbox/quickjs.wasm";

/// The published build is made for size, and an interpreter of wasm pays much for each call.
const INLINING: [&str; 4] = [
    "-O3",
    "--always-inline-max-function-size=30",
    "--flexible-inline-max-function-size=30",
    "--one-caller-inline-max-function-size=30",
];

/// The functions that the sandbox calls. Whatever only the others reach is left out.
const KEPT: [&str; 17] = [
    "_initialize",
    "qjs_call",
    "qjs_eval",
    "qjs_execute_pending_job",
    "qjs_get_exception",
    "qjs_get_prop_string",
    "qjs_get_string_len",
    "qjs_init2",
    "qjs_is_exception",
    "qjs_new_error",
    "qjs_new_host_function",
    "qjs_new_string",
    "qjs_promise_result",
    "qjs_promise_state",
    "qjs_set_interrupt_handler",
    "qjs_set_max_stack_size",
    "wasm_malloc",
];

/// Writes the engine if there is none, and otherwise fails unless it is the same.
pub fn make(sh: &Shell) -> Result<()> {
    let made = transform(&download_and_inline(sh)?)?;
    if !sh.path_exists(COMMITTED) {
        return Ok(sh.write_file(COMMITTED, made)?);
    }
    ensure!(sh.read_binary_file(COMMITTED)? == made, "{COMMITTED} is not what {PACKAGE} gives");
    eprintln!("{COMMITTED} is what {PACKAGE} gives.");
    Ok(())
}

fn download_and_inline(sh: &Shell) -> Result<Vec<u8>> {
    let toolchain = toolchain::find(sh)?;
    let folder = sh.create_temp_dir()?;
    let _folder = sh.push_dir(folder.path());
    let archive = cmd!(sh, "npm pack --silent {PACKAGE}").read()?;
    cmd!(sh, "tar -xzf {archive}").run()?;
    let published = sh.read_binary_file("package/quickjs.wasm")?;
    ensure!(hex::encode(Sha256::digest(&published)) == PUBLISHED_HASH, "{PACKAGE} has changed");
    toolchain
        .wasm_opt(sh)
        .args(INLINING)
        .args(["package/quickjs.wasm", "-o", "inlined.wasm"])
        .run()?;
    Ok(sh.read_binary_file("inlined.wasm")?)
}

fn transform(published: &[u8]) -> Result<Vec<u8>> {
    let mut config = ModuleConfig::new();
    let mut module =
        config.generate_name_section(false).generate_producers_section(false).parse(published)?;
    let meter = Meter::new(&mut module)?;
    stubs::replace_imports(&mut module, meter.work)?;
    let unused = module.exports.iter().filter(|export| match export.item {
        ExportItem::Function(_) => !KEPT.contains(&export.name.as_str()),
        ExportItem::Table(_) => true,
        _ => false,
    });
    for export in Vec::from_iter(unused.map(|export| export.id())) {
        module.exports.delete(export);
    }
    walrus::passes::gc::run(&mut module);
    meter.add_to(&mut module);
    Ok(module.emit_wasm())
}
