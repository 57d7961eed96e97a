//! The tests, in parts that each set up only what they need.

use std::{
    collections::BTreeSet,
    env,
    path::{Path, PathBuf},
    thread,
    time::Instant,
};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use xshell::{Cmd, Shell, cmd};

use crate::{background::Background, lint, llama, pkg, setup, wheel};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    /// The rules, the verifier, the analyses, and the pages' logic. Needs only Rust
    Engine,
    /// The `gyoji` command, and the checks of every game. Needs Rust and Node
    Command,
    /// The sample games' rules, against OpenSpiel and PokerKit. Needs only Node and Python
    Games,
    /// The Python SDK
    Sdk,
    /// The wheel: its installation, the Python API, the environments and the notebook. Needs Chromium
    Python,
    /// The site and the embeds, in Chromium and Firefox
    Web,
    /// The hosted ladder, with its sandbox, Temporal and its pages. Needs Linux
    Ladder,
    /// A few calls to a real model, under llama.cpp, and requests held to the providers' SDKs
    Model,
    /// Seals and the stand-in log, against Sigsum's own commands
    Sigsum,
}

pub const HAS_LADDER: bool = cfg!(target_os = "linux");
const LADDER_PAGES_TEST: &str = "ladder.test.js";

impl Part {
    /// All that this system can run.
    pub fn available() -> Vec<Self> {
        let can_run = |&part: &Self| part != Self::Ladder || HAS_LADDER;
        Self::value_variants().iter().copied().filter(can_run).collect()
    }

    /// Whether Cargo runs its tests. The others need at most the command to be built.
    fn is_cargo_test(self) -> bool {
        matches!(self, Self::Engine | Self::Command | Self::Ladder)
    }

    /// Installs what is missing, and gives the variables that tell the tests where it is.
    fn set_up(self, sh: &Shell) -> Result<Vec<(&'static str, PathBuf)>> {
        let chromium = || setup::node_modules(sh).and_then(|()| setup::chromium(sh));
        Ok(match self {
            Self::Engine => vec![],
            Self::Command => setup::node_modules(sh).map(|()| vec![])?,
            Self::Games => vec![("GYOJI_PEERS_PYTHON", setup::game_peers(sh)?)],
            Self::Sdk => setup::sdk(sh).map(|_| vec![])?,
            Self::Python => {
                setup::sdk(sh)?;
                setup::wheel_tests(sh)?;
                vec![("CHROMIUM", chromium()?)]
            }
            Self::Web => {
                setup::japanese_font(sh)?;
                vec![("CHROMIUM", chromium()?), ("FIREFOX", setup::firefox(sh)?)]
            }
            Self::Ladder => {
                setup::sandbox(sh)?;
                vec![("CHROMIUM", chromium()?), ("GYOJI_TEMPORAL", setup::temporal(sh)?)]
            }
            Self::Model => vec![
                ("GYOJI_LLAMA_SERVER", llama::server(sh)?),
                ("GYOJI_LLAMA_MODEL", llama::model(sh)?),
                ("GYOJI_SDKS_PYTHON", setup::provider_sdks(sh)?),
            ],
            Self::Sigsum => vec![("GYOJI_SIGSUM", setup::sigsum(sh)?)],
        })
    }
}

/// Selects the packages that these parts build. Cargo builds a crate again for each set of
/// features that is asked of it, so all parts of one run are built together.
pub fn package_flags(parts: &[Part]) -> Vec<String> {
    let has = |part| parts.contains(&part);
    let has_command =
        parts.iter().any(|part| !matches!(part, Part::Engine | Part::Games | Part::Ladder));
    if !has(Part::Engine) {
        let packages = [
            (has_command, "gyoji"),
            (has(Part::Command), "gyoji-conformance"),
            (has(Part::Ladder), "gyoji-ladder"),
            (has(Part::Python), "gyoji-python"),
            // The pages' playouts are compared with those of its example.
            (has(Part::Web), "gyoji-luck"),
            (has(Part::Web), "gyoji-standins"),
        ];
        let wanted = packages.into_iter().filter(|(is_wanted, _)| *is_wanted);
        return wanted.map(|(_, name)| format!("--package={name}")).collect();
    }
    // The engine is all the rest, so that a new crate cannot go untested.
    let mut left_out = BTreeSet::from(["xtask"]);
    left_out.extend((!has_command).then_some("gyoji"));
    left_out.extend((!has(Part::Command)).then_some("gyoji-conformance"));
    left_out.extend((!has(Part::Ladder)).then_some("gyoji-ladder"));
    let excluded = left_out.into_iter().map(|name| format!("--exclude={name}"));
    ["--workspace".into()].into_iter().chain(excluded).collect()
}

/// With no part named, runs all of them and the lints.
pub fn run(sh: &Shell, named: &[Part], check_pkg: bool) -> Result<()> {
    let available = Part::available();
    ensure!(named.iter().all(|part| available.contains(part)), "the ladder's tests need Linux");
    let parts = if named.is_empty() { &available } else { named };
    let has = |part| parts.contains(&part);
    let mut times = Times::default();

    if check_pkg {
        pkg::check_hashes(sh)?;
    } else if has(Part::Web) || has(Part::Python) {
        times.of("pkg", || pkg::refresh(sh))?;
    }
    let packages = &package_flags(parts);
    let variables = times.of("set-up and build", || {
        let build = cmd!(sh, "cargo test --locked {packages...} --no-run");
        let build =
            (!packages.is_empty()).then(|| Background::start(sh, "build", build)).transpose()?;
        let variables: Result<Vec<_>> = parts.iter().map(|part| part.set_up(sh)).collect();
        let variables = variables?.concat();
        if named.is_empty() {
            lint::without_building(sh)?;
        }
        build.map_or(Ok(()), Background::wait).map(|()| variables)
    })?;
    let _variables = Vec::from_iter(variables.iter().map(|(name, path)| sh.push_env(name, path)));
    if named.is_empty() {
        times.of("clippy", || lint::clippy(sh))?;
        cmd!(sh, "cargo test --locked --package=xtask").run()?;
    }
    if has(Part::Python) {
        times.of("extension module", || build_extension(sh, packages))?;
    }

    // These two leave a core idle, or can fill one that the tests leave idle as they wait.
    let pkg_check = check_pkg.then(|| Background::start(sh, "pkg", pkg_check(sh)?)).transpose()?;
    let model = cmd!(
        sh,
        "cargo test --locked {packages...} --test command -- --ignored llama:: sdk_types::"
    );
    let model = has(Part::Model).then(|| Background::start(sh, "model", model)).transpose()?;

    let in_rust = Vec::from_iter(parts.iter().copied().filter(|part| part.is_cargo_test()));
    if !in_rust.is_empty() {
        let packages = package_flags(&in_rust);
        times.of("Rust tests", || rust_tests(sh, &packages))?;
    }
    if has(Part::Sigsum) {
        let tests =
            cmd!(sh, "cargo test --locked {packages...} --test command -- --ignored sigsum::");
        times.of("Sigsum's commands", || Ok(tests.run()?))?;
    }
    if has(Part::Games) {
        times.of("sample games", || game_tests(sh))?;
    }
    if has(Part::Sdk) {
        times.of("SDK tests", || sdk_tests(sh))?;
    }
    if has(Part::Python) {
        times.of("Python tests", || python_tests(sh))?;
    }
    if has(Part::Web) || has(Part::Ladder) {
        times.of("browser tests", || browser_tests(sh, parts))?;
    }
    times.of("waiting for the rest", || {
        [model, pkg_check].into_iter().flatten().try_for_each(Background::wait)
    })?;
    times.print();
    if named.is_empty() && !has(Part::Ladder) {
        eprintln!("The ladder needs Linux, so it was NOT tested here.");
    }
    Ok(())
}

/// At the lowest priority, so that it never makes a test miss a deadline.
fn pkg_check(sh: &Shell) -> Result<Cmd<'_>> {
    let xtask = env::current_exe()?;
    Ok(if cfg!(unix) {
        cmd!(sh, "nice -n 19 {xtask} pkg --check")
    } else {
        cmd!(sh, "{xtask} pkg --check")
    })
}

fn rust_tests(sh: &Shell, packages: &[String]) -> Result<()> {
    // The commands' tests spend half their time waiting for deadlines and ticks.
    let threads = format!("--test-threads={}", 2 * thread::available_parallelism()?.get());
    Ok(cmd!(sh, "cargo test --locked {packages...} -- {threads}").run()?)
}

fn game_tests(sh: &Shell) -> Result<()> {
    let mut files = sh.read_dir("tests/games")?;
    files.retain(|file| file.to_string_lossy().ends_with(".test.js"));
    Ok(cmd!(sh, "node --test --test-reporter=spec {files...}").run()?)
}

/// Tests the SDK as it is installed, and not as it lies in the checkout.
fn sdk_tests(sh: &Shell) -> Result<()> {
    let python = setup::sdk(sh)?;
    wheel::install(sh, &python, Path::new("./sdk"))?;
    Ok(cmd!(sh, "{python} -B -m unittest discover --start-directory sdk/tests").run()?)
}

/// `cargo test` builds no library that only Python can load. A test is named here so that Cargo
/// gives each crate the features that it has in the tests, and builds none of them again.
fn build_extension(sh: &Shell, packages: &[String]) -> Result<()> {
    let is_workspace = packages.iter().any(|flag| flag == "--workspace");
    let no_bundles = is_workspace.then_some("--exclude=gyoji-web-*");
    Ok(cmd!(sh, "cargo build --locked {packages...} {no_bundles...} --lib --test command").run()?)
}

/// Tests the wheel as it is installed, and not the package as it lies in the checkout.
fn python_tests(sh: &Shell) -> Result<()> {
    let (python, wheel) = (setup::wheel_tests(sh)?, wheel::debug(sh)?);
    wheel::try_out(sh, &wheel)?;
    wheel::install(sh, &python, &wheel)?;
    let path = env::var_os("PATH").unwrap_or_default();
    let path = [python.with_file_name("")].into_iter().chain(env::split_paths(&path));
    let tests = cmd!(sh, "{python} -B -m pytest -p no:cacheprovider --quiet tests/python");
    let tests = tests.env("PATH", env::join_paths(path)?).env("GYOJI_WHEEL", wheel);
    Ok(tests.env_remove("GYOJI_COMMAND").env_remove("PYTHONPATH").run()?)
}

fn browser_tests(sh: &Shell, parts: &[Part]) -> Result<()> {
    let mut files = sh.read_dir("tests/browser")?;
    files.retain(|file| {
        let part = if file.ends_with(LADDER_PAGES_TEST) { Part::Ladder } else { Part::Web };
        file.to_string_lossy().ends_with(".test.js") && parts.contains(&part)
    });
    // Each file has a browser, a folder and ports of its own, and keeps about one core busy.
    let at_once = format!("--test-concurrency={}", thread::available_parallelism()?.get().min(4));
    let options = ["--test-reporter=spec", &at_once, "--test-timeout=900000"];
    Ok(cmd!(sh, "node --test {options...} {files...}").run()?)
}

/// How long each step took, so that a step that has grown slow is noticed.
#[derive(Default)]
struct Times(Vec<(&'static str, u64)>);

impl Times {
    fn of<T>(&mut self, step: &'static str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let start = Instant::now();
        let done = work()?;
        self.0.push((step, start.elapsed().as_secs()));
        Ok(done)
    }

    fn print(&self) {
        let total = ("all passed in", self.0.iter().map(|(_, seconds)| seconds).sum());
        for (step, seconds) in self.0.iter().chain([&total]) {
            eprintln!("{step:>22} {:>3}:{:02}", seconds / 60, seconds % 60);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Part::*, *};

    #[test]
    fn a_part_builds_only_the_packages_that_it_needs() {
        let flags = |parts: &[Part]| package_flags(parts).join(" ");
        assert_eq!(flags(&[Command, Model]), "--package=gyoji --package=gyoji-conformance");
        assert_eq!(flags(&[Web]), "--package=gyoji --package=gyoji-luck --package=gyoji-standins");
        assert_eq!(flags(&[Games]), "");
        assert_eq!(flags(&[Python]), "--package=gyoji --package=gyoji-python");
        assert_eq!(flags(&[Ladder]), "--package=gyoji-ladder");
        assert_eq!(
            flags(&[Engine]),
            "--workspace --exclude=gyoji --exclude=gyoji-conformance --exclude=gyoji-ladder \
             --exclude=xtask"
        );
    }

    #[test]
    fn a_whole_run_builds_once_and_leaves_out_no_native_package() {
        let everything = ["--workspace", "--exclude=xtask"];
        assert_eq!(package_flags(Part::value_variants()), everything);
        assert_eq!(package_flags(&[Engine, Command, Ladder]), everything);
    }
}
