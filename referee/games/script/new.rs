//! `gyoji new`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gyoji_core::{canonical, check_name, inert};

use super::load::names_a_script;
use crate::files;

const STARTER: &str = include_str!("../../../examples/games/starter.js");
const TYPES: &str = include_str!("../../../examples/games/gyoji.d.ts");
const TYPES_FILE: &str = "gyoji.d.ts";

/// Begin a game of your own: write a small one as NAME.js, with types for an editor beside it
#[derive(Args)]
#[command(after_help = "Example:\n  gyoji new my-game")]
pub struct New {
    /// The game's name, or the path of its file
    name: PathBuf,
}

impl New {
    pub fn run(self) -> Result<()> {
        let is_file = self.name.extension().is_some() && names_a_script(self.name.as_os_str());
        let path = if is_file { self.name } else { self.name.with_added_extension("js") };
        let name =
            path.file_stem().and_then(|stem| stem.to_str()).context("a game needs a name")?;
        check_name(name)?;
        ensure!(!path.exists(), "{} exists already: name another", path.display());
        let source = STARTER
            .replacen(r#"name: "starter""#, &format!("name: {}", canonical(name)), 1)
            .replacen(r#"title: "Starter""#, &format!("title: {}", canonical(&title(name))), 1);
        files::write(&path, source.as_bytes(), false)?;
        let types = path.with_file_name(TYPES_FILE);
        if !types.exists() {
            files::write(&types, TYPES.as_bytes(), false)?;
        }
        let file = inert(&shlex::try_quote(&path.to_string_lossy())?);
        let mut out = io::stdout().lock();
        writeln!(
            out,
            "Wrote {file}, a small dice game to change into your own, and its types in {TYPES_FILE}.\n"
        )?;
        let steps = [
            (format!("play {file} --seat human bot:careful"), "play it yourself"),
            (format!("check {file}"), "look for faults in random games"),
            (format!("play {file} --out game.jsonl"), "write a log that anyone can verify"),
            ("serve game.jsonl".into(), "watch it, and copy the code that embeds it"),
        ];
        let width = steps[0].0.chars().count();
        Ok(steps
            .iter()
            .try_for_each(|(words, why)| writeln!(out, "  gyoji {words:width$}  # {why}"))?)
    }
}

/// "my-game" gives "My Game".
fn title(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        String::from_iter(
            letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters),
        )
    };
    Vec::from_iter(name.split(['-', '_']).map(capitalised)).join(" ")
}
