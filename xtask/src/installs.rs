//! Installs the commands in each way that a user can, and tries them outside the checkout.
//! The tests do the same for the npm package and the SDK.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{pkg, test::HAS_LADDER, wheel};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The crates of `web/` that the command draws a site's pages with, and those that they depend on.
const DRAWING_CRATES: [&str; 4] = ["hexes", "inputs", "kit", "pages"];

pub fn run(sh: &Shell) -> Result<()> {
    wheel::try_out(sh, &wheel::release(sh)?)?;

    let (checkout, scratch) = (sh.current_dir(), sh.create_temp_dir()?);
    let commands = &["gyoji", "gyoji-ladder"][..1 + usize::from(HAS_LADDER)];
    let crates = Vec::from_iter(
        pkg::crates_in(sh, "engine")?
            .iter()
            .map(|(name, _)| format!("gyoji-{name}"))
            .chain(DRAWING_CRATES.map(|name| format!("gyoji-web-{name}")))
            .chain(["gyoji-features".into()])
            .chain(commands.iter().map(|&name| name.into())),
    );
    let chosen = crates.iter().map(|name| format!("--package={name}"));
    cmd!(sh, "cargo package --locked --no-verify {chosen...}").run()?;

    // Only so that other people's crates are not built again.
    let target = checkout.join("target");
    let (_elsewhere, _target) =
        (sh.push_dir(scratch.path()), sh.push_env("CARGO_TARGET_DIR", &target));
    let url = format!("file://{}", checkout.display());
    for command in commands {
        cmd!(sh, "cargo install --locked --root from-git --git {url} {command}").run()?;
    }
    try_out(sh, &checkout, &scratch.path().join("from-git"))?;

    // The unpacked crates stand in for crates.io.
    let mut patches = String::from("[patch.crates-io]\n");
    for name in &crates {
        let archive = target.join(format!("package/{name}-{VERSION}.crate"));
        cmd!(sh, "tar -xzf {archive}").run()?;
        patches += &format!("{name}.path = '{name}-{VERSION}'\n");
    }
    sh.write_file(".cargo/config.toml", patches)?;
    for command in commands {
        let folder = format!("{command}-{VERSION}");
        cmd!(sh, "cargo fetch --quiet --manifest-path {folder}/Cargo.toml").run()?;
        cmd!(sh, "cargo install --locked --root from-crates --path {folder}").run()?;
    }
    try_out(sh, &checkout, &scratch.path().join("from-crates"))
}

fn try_out(sh: &Shell, checkout: &Path, root: &Path) -> Result<()> {
    let (_root, _keys) = (sh.push_dir(root), sh.push_env("GYOJI_DATA_DIR", root.join("keys")));
    let gyoji = root.join("bin/gyoji");
    cmd!(sh, "{gyoji} play landwars --out games/played.jsonl").run()?;
    // The released logs are of every game.
    let released = checkout.join("tests/logs/released");
    cmd!(sh, "{gyoji} verify games {released}").run()?;
    cmd!(sh, "{gyoji} publish games --out site").run()?;
    ensure!(
        sh.read_dir("site/pkg")?.iter().any(|folder| folder.join("landwars_bg.wasm").is_file()),
        "the site has no engine"
    );
    ensure!(sh.path_exists("site/games/played.png"), "the site has no picture of its game");
    if HAS_LADDER {
        cmd!(sh, "{root}/bin/gyoji-ladder --version").run()?;
    }
    Ok(())
}
