//! Installs what the tests need and the machine lacks.

use std::{
    env, fs,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const NODE_ADVICE: &str = "the tests need Node.js 20.19 or later, with npm";

pub fn cache_folder() -> Result<PathBuf> {
    Ok(dirs::cache_dir().context("this user has no cache folder")?.join("gyoji"))
}

pub fn node_modules(sh: &Shell) -> Result<()> {
    let (lock, stamp) = (sh.read_file("package-lock.json")?, "node_modules/.installed-from");
    if sh.read_file(stamp).ok().as_ref() != Some(&lock) {
        cmd!(sh, "{NPM} ci --no-audit --no-fund").run().context(NODE_ADVICE)?;
        sh.write_file(stamp, lock)?;
    }
    Ok(())
}

/// The interpreter of a virtual environment that holds the tests' Python packages.
pub fn python(sh: &Shell) -> Result<PathBuf> {
    python_with(sh, "python", "tests/llama/requirements.txt")
}

/// The interpreter of a virtual environment for the SDK's tests.
pub fn sdk(sh: &Shell) -> Result<PathBuf> {
    python_with(sh, "sdk", "sdk/tests/requirements.txt")
}

/// The interpreter of a virtual environment for the wheel's tests, with its extras and their types.
pub fn wheel_tests(sh: &Shell) -> Result<PathBuf> {
    python_with(sh, "wheel", "tests/python/requirements.txt")
}

/// The interpreter of a virtual environment that holds the providers' own SDKs.
pub fn provider_sdks(sh: &Shell) -> Result<PathBuf> {
    python_with(sh, "providers", "tests/providers/requirements.txt")
}

/// The interpreter of a virtual environment that holds other implementations of the sample games.
pub fn game_peers(sh: &Shell) -> Result<PathBuf> {
    python_with(sh, "games", "tests/games/requirements.txt")
        .context("OpenSpiel and PokerKit need Python 3.11 or later")
}

/// The interpreter of the virtual environment `name`, which holds the packages in the file `list`.
pub fn python_with(sh: &Shell, name: &str, list: &str) -> Result<PathBuf> {
    let folder = cache_folder()?.join(name);
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let (wanted, stamp) = (sh.read_file(list)?, folder.join(".installed-from"));
    if !python.is_file() || sh.read_file(&stamp).ok().as_ref() != Some(&wanted) {
        let create = || cmd!(sh, "{PYTHON} -m venv --clear {folder}").run();
        if create().is_err() {
            apt_install(sh, "python3-venv")
                .context("the tests need Python 3.10 or later, with venv")?;
            create()?;
        }
        cmd!(
            sh,
            "{python} -m pip install --quiet --disable-pip-version-check --requirement {list}"
        )
        .run()?;
        sh.write_file(stamp, wanted)?;
    }
    Ok(python)
}

pub fn on_path(names: &[&str]) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let mut files = env::split_paths(&path).flat_map(|folder| {
        names.iter().map(move |name| folder.join(name).with_extension(env::consts::EXE_EXTENSION))
    });
    files.find(|file| file.is_file())
}

/// The path of Chromium or Chrome. The build with no window of its own is much quicker to open a page.
pub fn chromium(sh: &Shell) -> Result<PathBuf> {
    let find = || {
        let on_mac = PathBuf::from("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome");
        env::var_os("CHROMIUM")
            .map(PathBuf::from)
            .or_else(|| on_path(&["chromium-headless-shell"]))
            .or_else(|| on_path(&["chromium", "chromium-browser", "google-chrome"]))
            .or_else(|| on_mac.is_file().then_some(on_mac))
    };
    let advice = "the tests need Chromium or Chrome: install it, or give its path in CHROMIUM";
    if find().is_none() {
        apt_install(sh, "chromium-headless-shell").context(advice)?;
    }
    find().context(advice)
}

/// Without one, a browser draws narrow boxes for Japanese, and text that would overflow seems to fit.
pub fn japanese_font(sh: &Shell) -> Result<()> {
    if cfg!(target_os = "linux")
        && cmd!(sh, "fc-list :lang=ja").read().unwrap_or_default().is_empty()
    {
        apt_install(sh, "fontconfig fonts-ipaexfont-gothic")
            .context("the tests need fontconfig and a Japanese font")?;
    }
    Ok(())
}

/// The path of Firefox.
pub fn firefox(sh: &Shell) -> Result<PathBuf> {
    let prefix = cache_folder()?.join("firefox");
    let ours = prefix.join("bin/FirefoxApp/firefox");
    let known = [ours.clone(), "/Applications/Firefox.app/Contents/MacOS/firefox".into()];
    let found = env::var_os("FIREFOX")
        .map(PathBuf::from)
        .or_else(|| known.into_iter().find(|path| path.is_file()))
        .or_else(|| on_path(&["firefox", "firefox-esr"]));
    if found.is_none() {
        cmd!(sh, "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge firefox")
            .run()
            .context("the tests need Firefox: install it, or give its path in FIREFOX")?;
    }
    Ok(found.unwrap_or(ours))
}

/// The path of Temporal's command, whose development server the ladder's tests start.
pub fn temporal(sh: &Shell) -> Result<PathBuf> {
    let prefix = cache_folder()?.join("temporal");
    let ours = prefix.join("bin/temporal");
    let found = on_path(&["temporal"]).or_else(|| ours.is_file().then(|| ours.clone()));
    if found.is_none() {
        cmd!(
            sh,
            "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge temporalio-cli"
        )
        .run()
        .context("the ladder's tests need the `temporal` command, or micromamba to install it")?;
    }
    Ok(found.unwrap_or(ours))
}

/// The folder of Sigsum's own commands. Debian's package is unpacked there, so the system needs no
/// backports of its own, and nobody need be root.
pub fn sigsum(sh: &Shell) -> Result<PathBuf> {
    const SOURCE: &str = "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] \
                          http://deb.debian.org/debian bookworm-backports main";
    if let Some(command) = on_path(&["sigsum-monitor"]) {
        return Ok(command.with_file_name(""));
    }
    let prefix = cache_folder()?.join("sigsum");
    let install = || -> Result<()> {
        let work = sh.create_temp_dir()?;
        let (work, _within) = (work.path(), sh.push_dir(work.path()));
        sh.write_file("sources.list", SOURCE)?;
        sh.create_dir("lists/partial")?;
        let options = &[
            format!("-oDir::Etc::SourceList={}", work.join("sources.list").display()),
            "-oDir::Etc::SourceParts=-".into(),
            format!("-oDir::State::Lists={}", work.join("lists").display()),
            format!("-oDir::Cache={}", work.display()),
        ];
        cmd!(sh, "apt-get -qq {options...} update").run()?;
        cmd!(sh, "apt-get -qq {options...} download sigsum-go").run()?;
        let mut files = sh.read_dir(work)?.into_iter();
        let package = files.find(|file| file.extension().is_some_and(|ending| ending == "deb"));
        let (package, unpacked) =
            (package.context("apt gave no package")?, prefix.with_extension("new"));
        sh.create_dir(&unpacked)?;
        cmd!(sh, "dpkg-deb --extract {package} {unpacked}").run()?;
        Ok(fs::rename(unpacked, &prefix)?)
    };
    if !prefix.exists() {
        install()
            .context("the tests need sigsum-go 0.11 or later: put its commands on the PATH")?;
    }
    Ok(prefix.join("usr/bin"))
}

/// The sandbox, and the languages in which the tests' bots are written, where bots can see them.
pub fn sandbox(sh: &Shell) -> Result<()> {
    for (program, package) in [("bwrap", "bubblewrap"), ("python3", "python3"), ("node", "nodejs")]
    {
        if !["/usr/bin", "/usr/local/bin"].iter().any(|bin| Path::new(bin).join(program).exists()) {
            apt_install(sh, package)
                .with_context(|| format!("the ladder's tests need {package}"))?;
        }
    }
    Ok(())
}

pub fn gnu_time(sh: &Shell) -> Result<()> {
    if on_path(&["time"]).is_none() {
        apt_install(sh, "time").context("this benchmark needs GNU time")?;
    }
    Ok(())
}

/// The path of a program from crates.io.
pub fn cargo_tool(sh: &Shell, name: &str, version: &str) -> Result<PathBuf> {
    let root = cache_folder()?.join("cargo");
    cmd!(sh, "cargo install --quiet --locked --debug --root {root} {name}@{version}").run()?;
    Ok(root.join("bin").join(name))
}

fn apt_install(sh: &Shell, package: &str) -> Result<()> {
    let is_root = cmd!(sh, "id -u").read()? == "0";
    ensure!(
        is_root || may_use_sudo(sh, package)?,
        "{package} is missing. Install it, or set GYOJI_SUDO=yes to allow `sudo apt-get install`"
    );
    let launcher = if is_root { "env" } else { "sudo" };
    cmd!(sh, "{launcher} apt-get update -qq").run()?;
    let packages = package.split(' ');
    cmd!(sh, "{launcher} DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends {packages...}").run()?;
    Ok(())
}

/// With nobody to ask, the answer is no.
fn may_use_sudo(sh: &Shell, package: &str) -> Result<bool> {
    let mut answer = sh.var("GYOJI_SUDO").unwrap_or_default();
    if answer.is_empty() && io::stdin().is_terminal() {
        eprint!("The tests need {package}. Run `sudo apt-get install {package}`? [y/N] ");
        io::stdin().read_line(&mut answer)?;
    }
    Ok(["y", "yes"].iter().any(|yes| answer.trim().eq_ignore_ascii_case(yes)))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Installs a package as a user who is not root, and says whether `sudo` was run.
    fn runs_sudo(answer: &str) -> bool {
        let sh = Shell::new().unwrap();
        let folder = sh.create_temp_dir().unwrap();
        sh.change_dir(folder.path());
        sh.write_file("id", "#!/bin/sh\necho 1000").unwrap();
        sh.write_file("sudo", "#!/bin/sh\n: > ran").unwrap();
        cmd!(sh, "chmod +x id sudo").run().unwrap();
        sh.set_var("PATH", folder.path());
        sh.set_var("GYOJI_SUDO", answer);
        assert_eq!(apt_install(&sh, "anything").is_ok(), sh.path_exists("ran"));
        sh.path_exists("ran")
    }

    #[test]
    fn sudo_is_run_only_with_consent() {
        assert_eq!(["no", "maybe", "Yes"].map(runs_sudo), [false, false, true]);
    }
}
