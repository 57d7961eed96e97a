//! The formatters, linters and type checkers.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{pkg, setup, test, toolchain};

pub fn run(sh: &Shell) -> Result<()> {
    setup::node_modules(sh)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo fmt --manifest-path fuzz/Cargo.toml --check").run()?;
    cmd!(sh, "node node_modules/eslint/bin/eslint.js --max-warnings 0 .").run()?;
    cmd!(sh, "node node_modules/typescript/bin/tsc --project .").run()?;
    python(sh)?;
    clippy(sh)
}

/// Each group of packages is linted as it is built, so that both share their macros and build scripts.
fn clippy(sh: &Shell) -> Result<()> {
    let strictly = ["--", "-D", "warnings"];
    let tested = test::package_flags(&test::Part::available());
    cmd!(sh, "cargo clippy --locked {tested...} --all-targets {strictly...}").run()?;
    cmd!(sh, "cargo clippy --locked --package=xtask --all-targets {strictly...}").run()?;
    cmd!(sh, "cargo clippy --locked --manifest-path fuzz/Cargo.toml {strictly...}").run()?;
    let for_wasm = pkg::cargo(sh, &toolchain::find(sh)?, "clippy", pkg::RELEASED)?;
    Ok(for_wasm.args(["--package=gyoji-web-*"]).args(strictly).run()?)
}

fn python(sh: &Shell) -> Result<()> {
    let (python, cache) = (setup::python(sh)?, setup::cache_folder()?.join("mypy"));
    let sdk = sh.current_dir().join("sdk");
    for folder in [
        "tests/games",
        "tests/llama",
        "tests/providers",
        "benches",
        "sdk",
        "examples/bots",
        "ladder/tests/bots",
    ] {
        let (_folder, _sdk) = (sh.push_dir(folder), sh.push_env("MYPYPATH", &sdk));
        cmd!(sh, "{python} -m ruff format --no-cache --check").run()?;
        cmd!(sh, "{python} -m ruff check --no-cache").run()?;
        cmd!(sh, "{python} -m mypy --strict --cache-dir {cache} .").run()?;
    }
    Ok(())
}
