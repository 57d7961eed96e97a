//! The formatters, linters and type checkers.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{pkg, setup, test, toolchain};

/// All the lints that compile nothing, and so can run while Cargo is at work.
pub fn without_building(sh: &Shell) -> Result<()> {
    setup::node_modules(sh)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo fmt --manifest-path fuzz/Cargo.toml --check").run()?;
    cmd!(sh, "node node_modules/eslint/bin/eslint.js --max-warnings 0 .").run()?;
    cmd!(sh, "node node_modules/typescript/bin/tsc --project .").run()?;
    python(sh)?;
    shared_features(sh)
}

/// Each group of packages is linted as it is built, so that both share their macros and build scripts.
pub fn clippy(sh: &Shell) -> Result<()> {
    let strictly = ["--", "-D", "warnings"];
    let tested = test::package_flags(&test::Part::available());
    cmd!(sh, "cargo clippy --locked {tested...} --all-targets {strictly...}").run()?;
    cmd!(sh, "cargo clippy --locked --package=xtask --all-targets {strictly...}").run()?;
    cmd!(sh, "cargo clippy --locked --manifest-path fuzz/Cargo.toml {strictly...}").run()?;
    let for_wasm = pkg::cargo(sh, &toolchain::find(sh)?, "clippy", pkg::RELEASED)?;
    Ok(for_wasm.args(["--package=gyoji-web-*"]).args(strictly).run()?)
}

fn python(sh: &Shell) -> Result<()> {
    let (python, cache) = (&setup::python(sh)?, setup::cache_folder()?.join("mypy"));
    let with_extras = &setup::wheel_tests(sh)?;
    // Each folder, with the environment that holds what it imports.
    let typed = [
        ("tests/games", python),
        ("tests/llama", python),
        ("tests/providers", python),
        ("ladder/tests/bots", python),
        ("benches", with_extras),
        ("examples/bots", with_extras),
        ("python/packaging", with_extras),
        ("sdk", with_extras),
    ];
    let untyped = ["examples/ablation.ipynb", "tests/python"];
    let paths = &Vec::from_iter(typed.iter().map(|(folder, _)| *folder).chain(untyped));
    cmd!(sh, "{python} -m ruff format --no-cache --check {paths...}").run()?;
    cmd!(sh, "{python} -m ruff check --no-cache {paths...}").run()?;
    let _sdk = sh.push_env("MYPYPATH", sh.current_dir().join("sdk"));
    for (folder, environment) in typed {
        let _folder = sh.push_dir(folder);
        // PettingZoo has annotations, but does not declare them.
        let mypy =
            cmd!(sh, "{python} -m mypy --strict --follow-untyped-imports --cache-dir {cache}");
        mypy.arg("--python-executable").arg(environment).arg(".").run()?;
    }
    Ok(())
}

/// Holds `referee/features` to its purpose.
fn shared_features(sh: &Shell) -> Result<()> {
    let crates = |package: &str| -> Result<BTreeSet<String>> {
        let options = ["--edges=normal", "--prefix=none", "--format={p} [{f}]"];
        let tree = cmd!(sh, "cargo tree --locked --target x86_64-unknown-linux-gnu {options...}");
        let tree = tree.args(["--package", package]).read()?;
        Ok(tree.lines().map(|line| line.trim_end_matches(" (*)").into()).collect())
    };
    let (command, ladder) = (crates("gyoji")?, crates("gyoji-ladder")?);
    let rebuilt = Vec::from_iter(command.difference(&ladder));
    ensure!(
        rebuilt.is_empty(),
        "the ladder gives these crates more features than the command does, so its build would \
         repeat the command's. Add the features to referee/features/Cargo.toml: {rebuilt:#?}"
    );
    Ok(())
}
