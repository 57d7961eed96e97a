//! The pinned tools that build the wasm. The rest of the project builds with any recent Rust.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use xshell::{Cmd, Shell, cmd};

const RUST: &str = "1.96.0";
const BINARYEN: &str = "121";
pub const TARGET: &str = "wasm32-unknown-unknown";

pub struct Toolchain {
    /// The folder with `bin/cargo` and `bin/rustc`.
    pub sysroot: PathBuf,
    /// The command that runs `wasm-opt`.
    wasm_opt: Vec<OsString>,
}

/// Finds the pinned tools, installing them if need be: by rustup where it can, else from conda-forge.
pub fn find(sh: &Shell) -> Result<Toolchain> {
    match env::var("GYOJI_TOOLCHAIN").as_deref() {
        Ok("rustup") => from_rustup(sh),
        Ok("conda") => from_conda(sh),
        Ok(other) => bail!("GYOJI_TOOLCHAIN is {other}, but must be rustup or conda"),
        Err(_) => from_rustup(sh).or_else(|_| from_conda(sh)).with_context(|| {
            format!("the wasm needs Rust {RUST} with {TARGET}, which neither rustup nor micromamba could install")
        }),
    }
}

fn from_rustup(sh: &Shell) -> Result<Toolchain> {
    let installed = || -> Result<PathBuf> {
        let sysroot = cmd!(sh, "rustup run {RUST} rustc --print sysroot").ignore_stderr().read()?;
        cmd!(sh, "rustup run {RUST} cargo-clippy --version").ignore_stderr().read()?;
        Some(PathBuf::from(sysroot))
            .filter(|sysroot| is_whole(sysroot))
            .context("the target or the sources of its library are missing")
    };
    let sysroot = installed().or_else(|_| {
        cmd!(sh, "rustup toolchain install {RUST} --profile minimal --component clippy,rust-src --target {TARGET} --no-self-update").run()?;
        installed()
    })?;
    crate::setup::node_modules(sh)?;
    Ok(Toolchain {
        sysroot,
        wasm_opt: vec!["node".into(), "node_modules/binaryen/bin/wasm-opt".into()],
    })
}

fn from_conda(sh: &Shell) -> Result<Toolchain> {
    let sysroot = crate::setup::cache_folder()?.join(format!("rust-{RUST}"));
    if !is_whole(&sysroot) {
        cmd!(sh, "micromamba create --yes --quiet --prefix {sysroot} --channel conda-forge rust={RUST} rust-src={RUST} rust-std-{TARGET}={RUST} binaryen={BINARYEN}").run()?;
    }
    Ok(Toolchain { wasm_opt: vec![sysroot.join("bin/wasm-opt").into()], sysroot })
}

fn is_whole(sysroot: &Path) -> bool {
    [TARGET, "src/rust/library"].iter().all(|part| sysroot.join("lib/rustlib").join(part).is_dir())
}

pub fn target_folder(sh: &Shell) -> PathBuf {
    sh.current_dir().join("target/wasm")
}

impl Toolchain {
    /// Cargo, with a target folder of its own, and none of the caller's settings.
    pub fn cargo<'a>(&self, sh: &'a Shell) -> Result<Cmd<'a>> {
        let bin = self.sysroot.join("bin");
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&path)))?;
        let mut cargo = sh.cmd(bin.join("cargo"));
        for (name, _) in env::vars_os() {
            let inherited = |prefix| name.as_encoded_bytes().starts_with(prefix);
            if [&b"CARGO_PROFILE_"[..], b"CARGO_INCREMENTAL", b"RUSTFLAGS"]
                .into_iter()
                .any(inherited)
            {
                cargo = cargo.env_remove(name);
            }
        }
        Ok(cargo
            .env("PATH", path)
            .env("RUSTC", bin.join("rustc"))
            .env("RUSTUP_TOOLCHAIN", RUST)
            .env("CARGO_TARGET_DIR", target_folder(sh)))
    }

    pub fn wasm_opt<'a>(&self, sh: &'a Shell) -> Cmd<'a> {
        sh.cmd(&self.wasm_opt[0]).args(&self.wasm_opt[1..])
    }
}
