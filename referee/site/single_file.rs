//! One HTML file that holds logs, the replay and the engine, and so works from disk.

use std::{collections::BTreeSet, fmt::Write, path::Path};

use anyhow::{Context, Result, bail, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use gyoji_core::game_of;
use sha2::{Digest, Sha256};

use super::{Secrecy, assets, edition, secrecy::Release, shelf};
use crate::{files, logs, registry::registry, say::say};

/// Returns how many logs the page holds.
pub fn write(source: &Path, out: &Path, secrecy: Secrecy, force: bool) -> Result<u32> {
    files::check_replaceable(out)?;
    ensure!(force || !out.exists(), "{} exists: add --force to replace it", out.display());
    ensure!(!logs::is_log_name(out), "{} is a log's name: try game.html", out.display());
    let source =
        source.canonicalize().with_context(|| format!("cannot read {}", source.display()))?;
    let mut carried = Vec::new();
    for (name, path) in shelf::named_logs(&source)? {
        // The page never changes, so it has no use for a note that a log will come.
        let released = secrecy.release(&path).and_then(|Release { bytes, hold }| {
            hold.map_or(Ok(bytes), |hold| Err(hold.to_string()))
        });
        match released.and_then(with_a_replay) {
            Ok(bytes) => {
                edition::check_aloud(&name, &bytes);
                carried.push((name, gzipped(bytes)));
            }
            Err(fault) if path == source => bail!("cannot publish {name}: {fault}"),
            Err(fault) => say(format!("{name} is left out: {fault}")),
        }
    }
    ensure!(!carried.is_empty(), "{} holds no log", source.display());
    files::write(out, page(&carried)?.as_bytes(), force)?;
    Ok(carried.len() as u32)
}

/// Refuses the log of a game that this command plays, but that no page can show.
fn with_a_replay(file: Vec<u8>) -> Result<Vec<u8>, String> {
    match game_of(&file).and_then(|name| registry().named(&name)).map(|rules| rules.info()) {
        Some(game) if assets::get(&format!("pkg/{}_bg.wasm", game.name)).is_none() => {
            Err(format!("{} has no replay that a page could show", game.title))
        }
        _ => Ok(file),
    }
}

fn gzipped(file: Vec<u8>) -> Vec<u8> {
    if gyoji_core::is_gzip(&file) { file } else { logs::gzip(&file) }
}

/// Its policy lets the page run its own script, and reach nothing.
fn page(logs: &[(String, Vec<u8>)]) -> Result<String> {
    let asset = |name: &str| assets::get(&format!("pkg/{name}")).context("pkg/ is not whole");
    let script = str::from_utf8(asset("single-file.js")?)?;
    let hash = BASE64_STANDARD.encode(Sha256::digest(script));
    let mut held = String::new();
    for (index, (name, bytes)) in logs.iter().enumerate() {
        let (name, bytes) =
            (html_escape::encode_double_quoted_attribute(name), BASE64_STANDARD.encode(bytes));
        writeln!(
            held,
            r#"<script type="text/plain" id="log-{index}" data-name="{name}">{bytes}</script>"#
        )?;
    }
    // The loader has the first game's engine read any header that it cannot place at a glance.
    let played = logs.iter().filter_map(|(_, bytes)| registry().named(&game_of(bytes)?));
    let games = played.chain(registry().iter().next()).map(|rules| rules.info().name);
    for engine in BTreeSet::from_iter(games).into_iter().map(|game| format!("{game}_bg.wasm")) {
        let bytes = BASE64_STANDARD.encode(asset(&engine)?);
        writeln!(held, r#"<script type="text/plain" id="{engine}">{bytes}</script>"#)?;
    }
    Ok(format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-{hash}' 'wasm-unsafe-eval'; img-src blob: data:">
<title>Gyoji</title>
<link rel="icon" href="data:,">
<header></header>
<main>This replay needs JavaScript and WebAssembly.</main>
<footer></footer>
{held}<script type="module">{script}</script>
</html>
"#
    ))
}
