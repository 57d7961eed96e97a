//! The Python wheel, which carries the command. `python/packaging` makes it, as pip does for a user.

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::setup;

const QUIETLY: [&str; 2] = ["--quiet", "--disable-pip-version-check"];

/// Builds the wheel that `pip install .` would.
pub fn release(sh: &Shell) -> Result<PathBuf> {
    // Cargo's progress is shown only by a verbose pip.
    pack(sh, "target/wheels", &["--verbose"])
}

/// Packs the debug build, whose command and extension must have been built.
pub fn debug(sh: &Shell) -> Result<PathBuf> {
    let target = sh.var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let (built, stripped) = (Path::new(&target).join("debug"), sh.create_temp_dir()?);
    for name in [format!("gyoji{EXE_SUFFIX}"), format!("{DLL_PREFIX}gyoji_native{DLL_SUFFIX}")] {
        let (from, to) = (built.join(&name), stripped.path().join(&name));
        // Most of each file is symbols, which would be slow to zip. Windows keeps them elsewhere.
        if cfg!(unix) {
            cmd!(sh, "strip -S -x -o {to} {from}").run()?;
        } else {
            sh.copy_file(from, to)?;
        }
    }
    let _built = sh.push_env("GYOJI_BUILT", stripped.path());
    pack(sh, "target/debug-wheel", &QUIETLY)
}

fn pack(sh: &Shell, folder: &str, options: &[&str]) -> Result<PathBuf> {
    let python = setup::sdk(sh)?;
    sh.remove_path(folder)?;
    cmd!(sh, "{python} -m pip wheel {options...} --no-deps --wheel-dir {folder} .").run()?;
    sh.read_dir(folder)?.pop().context("pip made no wheel")
}

/// Installs it in a new environment with no Rust, plays, verifies and publishes, and prints the time.
pub fn try_out(sh: &Shell, wheel: &Path) -> Result<()> {
    let python = setup::sdk(sh)?;
    Ok(cmd!(sh, "{python} -B python/packaging/try_wheel.py {wheel}").run()?)
}

/// Puts a wheel or a folder's package into an environment that has its dependencies already.
pub fn install(sh: &Shell, python: &Path, package: &Path) -> Result<()> {
    let install = cmd!(sh, "{python} -m pip install {QUIETLY...} --force-reinstall --no-deps");
    Ok(install.arg(package).run()?)
}
