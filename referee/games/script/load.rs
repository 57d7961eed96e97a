//! Finds a script by its path, or by the name of one that is shipped.

use std::{ffi::OsStr, path::Path, sync::Arc};

use anyhow::{Context, Result};
use gyoji_script::Script;

use crate::files::read_text;

macro_rules! shipped {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../examples/games/", $name, ".js")))),*]
    };
}

/// Each name with its source.
pub const SHIPPED: [(&str, &str); 5] =
    shipped!("chess", "connect-four", "holdem", "liars-dice", "prisoners-dilemma");

/// "connect_four", "ConnectFour" and "hold'em" are the same names as those above.
fn shipped(word: &OsStr) -> Option<&'static str> {
    let plain = |name: &str| name.replace(['-', '_', ' ', '\''], "").to_lowercase();
    let wanted = plain(word.to_str()?);
    SHIPPED.iter().find(|(name, _)| plain(name) == wanted).map(|&(_, source)| source)
}

pub fn names_a_script(word: &OsStr) -> bool {
    let ends =
        |ending| Path::new(word).extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    ends("js") || ends("mjs") || shipped(word).is_some()
}

pub fn source(word: &OsStr) -> Result<String> {
    shipped(word).map_or_else(|| read_text(word.as_ref()), |source| Ok(source.into()))
}

pub fn load(word: &OsStr) -> Result<Arc<Script>> {
    let script = Script::load(&source(word)?).map_err(|failure| failure.message());
    script.with_context(|| word.display().to_string())
}
