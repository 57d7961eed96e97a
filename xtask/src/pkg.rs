//! Builds `pkg/`, the npm package that holds the site and the replay.
//!
//! It is committed, so that a clone is a working site and a stock toolchain can install the
//! command. That is honest only if anyone can build the same bytes from the sources.

use std::{
    collections::BTreeSet,
    env,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use xshell::{Cmd, Shell, cmd};

use crate::{
    bindings,
    release::{self, Files, hash_file},
    setup,
    toolchain::{self, TARGET, Toolchain},
};

/// Files that go into the package as they are.
const COPIED: [&str; 5] = [
    "web/js/embed.html",
    "web/js/gyoji.d.ts",
    "web/js/package.json",
    "web/js/README.md",
    "LICENSE",
];
/// The JavaScript engine of script games and its licences, with their names in a release's folder.
/// A page must run the very bytes that the command does.
const ENGINE: [(&str, &str); 2] = [
    ("engine/script/src/sandbox/quickjs.wasm", "quickjs.wasm"),
    ("engine/script/src/sandbox/NOTICE", "quickjs-notice.txt"),
];
/// The folders of sources. The site offers the sample script games for play.
const SOURCES: [&str; 3] = ["engine", "examples/games", "web"];
/// The inputs that lie outside those.
const RECIPE: [&str; 5] = [
    "LICENSE",
    "xtask/src/bindings.rs",
    "xtask/src/pkg.rs",
    "xtask/src/release.rs",
    "xtask/src/toolchain.rs",
];
/// The file that says what the package was built from, and what came of it.
const HASHES: &str = "inputs.sha256";
const ADVICE: &str = "run `cargo xtask pkg`, and commit the result";

/// The bundle of `npx gyoji verify`. No page fetches it, so it is not worth making smaller.
const FOR_NODE: &str = "verifier";

/// Cargo's profiles.
pub const RELEASED: &str = "wasm";
pub const DRAFT: &str = "wasm-draft";

/// The first has Leptos share one type among views, which builds faster and is smaller. The second
/// keeps what is needed to split a bundle into parts.
const RUSTC: [&str; 2] = ["--cfg=erase_components", "-Clink-arg=--emit-relocs"];

/// An embed has a budget, and much of a wasm file is the standard library and the words of panics.
/// These options are unstable, which is safe with a compiler that is pinned.
const SMALL_CARGO: [&str; 2] =
    ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"];
const SMALL_RUSTC: [&str; 3] =
    ["-Zunstable-options", "-Cpanic=immediate-abort", "-Zlocation-detail=none"];

/// These are chosen for an embed's size in gzip. The stack comes first in memory and grows down
/// from 1 MiB, so the lowest addresses are never used.
const SMALL_WASM: [&str; 11] = [
    "--flatten",
    "--rereloop",
    "-Oz",
    "-Oz",
    "--zero-filled-memory",
    "--low-memory-unused",
    "--strip-target-features",
    "--strip-debug",
    "--strip-producers",
    "--one-caller-inline-max-function-size=40",
    "--skip-pass=merge-similar-functions",
];

/// Those that the compiler uses. The first round strips the section that lists them.
const FEATURES: [&str; 6] = [
    "--enable-bulk-memory",
    "--enable-multivalue",
    "--enable-mutable-globals",
    "--enable-nontrapping-float-to-int",
    "--enable-reference-types",
    "--enable-sign-ext",
];

/// The crates in a folder, as the names of their own folders with their manifests, in order.
pub fn crates_in(sh: &Shell, folder: &str) -> Result<Vec<(String, toml::Table)>> {
    let mut crates = Vec::new();
    for path in sh.read_dir(folder)?.iter().filter(|path| path.join("Cargo.toml").exists()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        crates.push((name, sh.read_file(path.join("Cargo.toml"))?.parse()?));
    }
    Ok(crates)
}

/// The crates in `web/` that set a `crate-type`. Each is `gyoji-web-NAME`, and becomes `NAME.js` and
/// `NAME_bg.wasm`.
fn bundles(sh: &Shell) -> Result<Vec<String>> {
    let mut crates = crates_in(sh, "web")?;
    crates.retain(|(_, manifest)| {
        manifest.get("lib").is_some_and(|lib| lib.get("crate-type").is_some())
    });
    Ok(crates.into_iter().map(|(name, _)| name).collect())
}

fn package_flag(bundle: &str) -> String {
    format!("--package=gyoji-web-{bundle}")
}

/// Builds some bundles, and leaves `pkg/` marked as out of date.
pub fn partly(sh: &Shell, profile: &str, bundles: &[String]) -> Result<()> {
    let committed = files(&sh.current_dir().join("pkg"))?;
    let mut built = build(sh, profile, bundles, release::contents(&committed))?;
    built.insert(HASHES.into(), "a draft\n".into());
    replace(sh, &committed, &built)
}

/// Builds `pkg/` again, unless neither its inputs nor its own files have changed.
pub fn refresh(sh: &Shell) -> Result<()> {
    let committed = files(&sh.current_dir().join("pkg"))?;
    if is_current(sh, &committed)? {
        eprintln!("pkg/ is up to date.");
        return Ok(());
    }
    replace(sh, &committed, &build_all(sh)?)
}

fn replace(sh: &Shell, committed: &Files, built: &Files) -> Result<()> {
    for name in differing(built, committed) {
        let path = Path::new("pkg").join(name);
        match built.get(name) {
            Some(bytes) => sh.write_file(path, bytes)?,
            None => sh.remove_path(path)?,
        }
    }
    if cfg!(unix) {
        // Otherwise `npx ./pkg` would do this, and so change a committed file.
        cmd!(sh, "chmod +x pkg/verifier-command.js").quiet().run()?;
    }
    for folder in sh.read_dir("pkg")?.iter().filter(|path| path.is_dir()) {
        if sh.read_dir(folder)?.is_empty() {
            sh.remove_path(folder)?;
        }
    }
    Ok(())
}

/// The quick half of [`check`], which builds nothing.
pub fn check_hashes(sh: &Shell) -> Result<()> {
    let is_current = is_current(sh, &files(&sh.current_dir().join("pkg"))?)?;
    ensure!(is_current, "pkg/ or its sources have changed since it was built: {ADVICE}");
    Ok(())
}

pub fn check(sh: &Shell) -> Result<()> {
    check_hashes(sh)?;
    let (committed, built) = (files(&sh.current_dir().join("pkg"))?, build_all(sh)?);
    let differing = differing(&built, &committed);
    // The compiler's output depends a little on its host, so one kind of host is the reference.
    let is_reference = cfg!(all(target_os = "linux", target_arch = "x86_64"));
    ensure!(
        differing.is_empty() || !is_reference,
        "these files of pkg/ are not what the sources give: {differing:?}; delete pkg/{HASHES}, {ADVICE}"
    );
    Ok(())
}

fn is_current(sh: &Shell, package: &Files) -> Result<bool> {
    Ok(package.get(Path::new(HASHES)) == Some(&hashes(&inputs_hash(sh)?, package)))
}

fn differing<'a>(one: &'a Files, other: &'a Files) -> BTreeSet<&'a PathBuf> {
    one.keys().chain(other.keys()).filter(|&name| one.get(name) != other.get(name)).collect()
}

fn build_all(sh: &Shell) -> Result<Files> {
    // Taken first, so that a source that is edited during the build leaves pkg/ out of date.
    let inputs = inputs_hash(sh)?;
    let mut built = build(sh, RELEASED, &bundles(sh)?, Files::new())?;
    built.insert(HASHES.into(), hashes(&inputs, &built));
    Ok(built)
}

/// A command of the pinned Cargo, for the wasm target.
pub fn cargo<'a>(
    sh: &'a Shell,
    toolchain: &Toolchain,
    command: &str,
    profile: &str,
) -> Result<Cmd<'a>> {
    let cargo = toolchain.cargo(sh)?.env("RUSTC_BOOTSTRAP", "1");
    Ok(cargo.args([command, "--locked", "--profile", profile, "--target", TARGET]))
}

/// `kept` are the files of a release's folder that stay, unless they are built anew.
fn build(sh: &Shell, profile: &str, bundles: &[String], kept: Files) -> Result<Files> {
    let staging = &toolchain::target_folder(sh).join("pkg");
    sh.remove_path(staging)?;
    let out = &sh.create_dir(staging.join(release::UNNAMED))?;
    for (name, bytes) in kept {
        sh.write_file(out.join(name), bytes)?;
    }
    let toolchain = &toolchain::find(sh)?;
    let mut flags = Vec::from(RUSTC.map(String::from));
    let mut cargo = cargo(sh, toolchain, "build", profile)?;
    if profile == RELEASED {
        flags.extend(path_flags(sh, toolchain)?);
        flags.extend(SMALL_RUSTC.map(String::from));
        cargo = cargo.args(SMALL_CARGO);
    }
    cargo
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .args(bundles.iter().map(|name| package_flag(name)))
        .run()?;
    for name in bundles {
        let compiled =
            toolchain::target_folder(sh).join(format!("{TARGET}/{profile}/gyoji_web_{name}.wasm"));
        let parts = bindings::generate(sh, &compiled, name, out)?;
        // A verdict waits for the first of a replay's two parts, which a second round makes a little smaller.
        let again = parts.first().filter(|_| parts.len() > 1);
        for wasm in parts.iter().chain(again).filter(|_| profile == RELEASED && name != FOR_NODE) {
            toolchain
                .wasm_opt(sh)
                .args(SMALL_WASM)
                .args(FEATURES)
                .arg(wasm)
                .arg("-o")
                .arg(wasm)
                .run()?;
        }
    }
    for file in COPIED {
        sh.copy_file(file, staging)?;
    }
    for (file, name) in ENGINE {
        sh.copy_file(file, out.join(name))?;
    }
    setup::node_modules(sh)?;
    cmd!(sh, "node web/build.js {out} {bundles...}").run()?;
    Ok(release::named(files(staging)?))
}

/// Panic messages name source files, and must not tell where those lay on the building machine.
fn path_flags(sh: &Shell, toolchain: &Toolchain) -> Result<Vec<String>> {
    let cargo_home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::home_dir()?.join(".cargo")));
    let rustc = toolchain.sysroot.join("bin/rustc");
    let version = cmd!(sh, "{rustc} --version --verbose").read()?;
    let commit = version
        .lines()
        .find_map(|line| line.strip_prefix("commit-hash: "))
        .context("rustc names no commit")?;
    let mut remaps = vec![
        (sh.current_dir(), "gyoji".to_owned()),
        // Where the standard library's sources are installed, rustc names them by their local path.
        (toolchain.sysroot.join("lib/rustlib/src/rust"), format!("/rustc/{commit}")),
    ];
    let registries = sh.read_dir(cargo_home.context("cargo has no home")?.join("registry/src"))?;
    remaps.extend(registries.into_iter().map(|registry| (registry, "crates".to_owned())));
    let flags: Vec<_> = remaps
        .iter()
        .map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display()))
        .collect();
    Ok(flags)
}

/// The contents of [`HASHES`].
fn hashes(inputs: &str, package: &Files) -> Vec<u8> {
    let mut outputs = Sha256::new();
    for (path, bytes) in package.iter().filter(|(path, _)| *path != Path::new(HASHES)) {
        hash_file(&mut outputs, path, bytes);
    }
    format!("inputs {inputs}\noutputs {}\n", hex::encode(outputs.finalize())).into()
}

/// A hash of all that decides the package: its sources, the locked crates with their features,
/// Cargo's profiles, esbuild's version, and the recipe in this crate, which pins the other tools.
fn inputs_hash(sh: &Shell) -> Result<String> {
    let packages = Vec::from_iter(bundles(sh)?.iter().map(|name| package_flag(name)));
    // The macros' own dependencies differ from host to host, so they are left out.
    let options = ["--prefix=none", "--edges=normal,no-proc-macro", "--format={p} [{f}]"];
    let tree =
        cmd!(sh, "cargo tree --locked {options...} --target {TARGET} {packages...}").read()?;
    // A crate's path, and the mark of a repeat, stand in brackets.
    let crates = tree.lines().map(|line| {
        let name = line.split(' ').take(2);
        name.chain(line.rsplit(['[', ']']).nth(1)).collect::<Vec<_>>()
    });
    let crates = BTreeSet::from_iter(crates);
    let manifest: toml::Table = sh.read_file("Cargo.toml")?.parse()?;
    let profiles = ["release", RELEASED].map(|name| manifest["profile"][name].to_string());
    let tools: serde_json::Value = serde_json::from_str(&sh.read_file("package.json")?)?;
    let esbuild = &tools["devDependencies"]["esbuild"];
    let mut hasher = Sha256::new_with_prefix(format!("{crates:?} {profiles:?} {esbuild}"));
    for file in RECIPE {
        hash_file(&mut hasher, Path::new(file), &sh.read_binary_file(file)?);
    }
    for folder in SOURCES {
        for (path, bytes) in files(&sh.current_dir().join(folder))? {
            let mut parts = path.iter().map(|part| part.to_string_lossy());
            if !parts.any(|part| part.starts_with('.') || part == "tests" || part == "examples") {
                hash_file(&mut hasher, &Path::new(folder).join(path), &bytes);
            }
        }
    }
    Ok(hex::encode(hasher.finalize()))
}

/// Every file below a folder, by its relative path.
fn files(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in
        WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file())
    {
        files.insert(entry.path().strip_prefix(folder)?.to_owned(), std::fs::read(entry.path())?);
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bundles_that_are_found_are_those_of_the_package() {
        let sh = Shell::new().unwrap();
        sh.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
        let built = release::contents(&files(&sh.current_dir().join("pkg")).unwrap()).into_keys();
        let built =
            built.filter_map(|path| Some(path.to_str()?.strip_suffix("_bg.wasm")?.to_owned()));
        assert_eq!(bundles(&sh).unwrap(), Vec::from_iter(built));
    }

    #[test]
    fn the_hashes_change_with_the_inputs_and_with_any_file_of_the_package() {
        let of = |inputs, files: &[(&str, &str)]| {
            let files = files.iter().map(|&(name, text)| (name.into(), text.into()));
            hashes(inputs, &files.collect())
        };
        let built = of("1", &[("a.js", "a"), ("b.js", "b")]);
        assert_eq!(built, of("1", &[("a.js", "a"), ("b.js", "b"), (HASHES, "any")]));
        assert_ne!(built, of("2", &[("a.js", "a"), ("b.js", "b")]));
        assert_ne!(built, of("1", &[("a.js", "a"), ("b.js", "edited")]));
        assert_ne!(built, of("1", &[("a.js", "a")]));
    }
}
