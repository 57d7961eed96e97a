//! The environment variables that a program is given. Any variable might hold a key, so a program
//! gets only those that are known to be harmless, and those that its operator names.

use std::{env, ffi::OsString};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::{Deserialize, Serialize};

/// What programs need to find their interpreter, libraries and hardware. A `*` stands for any ending.
/// Proxies are not among them, since their addresses may hold a password.
const HARMLESS: &str = "\
    PATH HOME USER LOGNAME SHELL TERM TZ LANG LANGUAGE LC_* TMPDIR TEMP TMP XDG_* NO_COLOR \
    LD_LIBRARY_PATH DYLD_LIBRARY_PATH SSL_CERT_FILE SSL_CERT_DIR \
    CUDA_VISIBLE_DEVICES OMP_NUM_THREADS \
    PYTHONPATH PYTHONHOME PYTHONUNBUFFERED PYTHONUTF8 PYTHONIOENCODING PYTHONHASHSEED \
    PYTHONDONTWRITEBYTECODE VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PYENV_VERSION \
    NODE_PATH NODE_OPTIONS JAVA_HOME CLASSPATH DOTNET_ROOT GOPATH GOROOT GEM_HOME GEM_PATH \
    CARGO_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN RUST_BACKTRACE \
    SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERNAME USERPROFILE HOMEDRIVE HOMEPATH \
    APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES";

/// The name of a variable. It is saved with a game, and so must never be a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct VariableName(String);

impl VariableName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for VariableName {
    type Error = anyhow::Error;

    fn try_from(name: String) -> Result<Self> {
        let name = name.trim();
        ensure!(
            !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_'),
            "a variable is passed by its name alone, such as OPENAI_API_KEY"
        );
        Ok(Self(name.into()))
    }
}

#[derive(Args)]
pub struct PassEnv {
    /// Give this environment variable to every exec: program. By default they get only harmless
    /// ones, such as PATH, and no key
    #[arg(long = "pass-env", value_name = "NAME", value_delimiter = ',', value_parser = |name: &str| VariableName::try_from(name.to_owned()))]
    pub names: Vec<VariableName>,
}

fn is_harmless(name: &str) -> bool {
    // Windows ignores the case of names.
    let name = if cfg!(windows) { name.to_ascii_uppercase() } else { name.into() };
    HARMLESS.split_whitespace().any(|known| match known.strip_suffix('*') {
        Some(start) => name.starts_with(start),
        None => name == known,
    })
}

/// Fails if a variable that is to be passed is not set, since a program without its key would
/// lose every turn.
pub fn for_program<'a>(
    passed: impl IntoIterator<Item = &'a VariableName>,
) -> Result<Vec<(OsString, OsString)>> {
    let harmless = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_harmless));
    let passed = passed.into_iter().map(|VariableName(name)| {
        let value = env::var_os(name);
        Ok((
            name.into(),
            value.with_context(|| format!("it is to be given {name}, which is not set"))?,
        ))
    });
    harmless.map(Ok).chain(passed).collect()
}
