//! One HTML file that holds logs, the replay and the engine, and so works from disk.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use gyoji_core::{Game, Standing, Status, game_of};
use gyoji_script::ScriptGame;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::{
    Source, assets,
    examine::{self, Outcome},
    plan_files,
    secrecy::Release,
    shelf,
};
use crate::{files, logs, plan::AtHand, registry::registry, say::say, site_settings::SiteTable};

/// What a page carries, beside its script and the engines.
#[derive(Default)]
struct Cargo {
    /// Each log's name, and its bytes in gzip.
    logs: Vec<(String, Vec<u8>)>,
    /// The plans and seals that those need, by name.
    plan_files: BTreeMap<String, Vec<u8>>,
    has_seals: bool,
    has_ratings: bool,
}

/// Returns how many logs the page holds.
pub fn write(source: &Source, out: &Path, force: bool) -> Result<u32> {
    files::check_replaceable(out)?;
    ensure!(force || !out.exists(), "{} exists: add --force to replace it", out.display());
    ensure!(!logs::is_log_name(out), "{} is a log's name: try game.html", out.display());
    let settings = source.settings()?.unwrap_or_default();
    let cargo = gather(source)?;
    ensure!(!cargo.logs.is_empty(), "{} holds no log", source.path.display());
    files::write(out, page(&cargo, &settings.table)?.as_bytes(), force)?;
    Ok(cargo.logs.len() as u32)
}

fn gather(source: &Source) -> Result<Cargo> {
    let named = shelf::named_logs(&source.path)?;
    let released =
        named.par_iter().map(|(_, path)| match examine::read(path, source.secrecy)?.outcome {
            Outcome::Shown(Release { bytes, draft, .. }) => {
                Ok((gzipped(with_a_replay(bytes)?), draft.verdict))
            }
            // The page never changes, so it has no use for a note that a log will come.
            Outcome::Held(hold) => Err(hold.to_string()),
            Outcome::LeftOut(why) => Err(why),
        });
    let (mut cargo, mut verdicts) = (Cargo::default(), Vec::new());
    for ((name, path), released) in named.iter().zip(Vec::from_par_iter(released)) {
        match released {
            Ok((bytes, verdict)) => {
                cargo.logs.push((name.clone(), bytes));
                verdicts.push((path.as_path(), verdict));
            }
            Err(fault) if *path == source.path => bail!("cannot publish {name}: {fault}"),
            Err(fault) => say(format!("{name} is left out: {fault}")),
        }
    }
    let mut beside = BTreeMap::from_iter(shelf::named_plan_files(&source.path)?);
    let mut folders = Vec::new();
    for ((name, _), (_, verdict)) in cargo.logs.iter().zip(&verdicts) {
        let needed = verdict.plan.iter().flat_map(|it| plan_files::names_for(it.place.number));
        let needed = needed.map(|file| format!("{}{file}", split(name).0));
        for (name, path) in needed.filter_map(|name| beside.remove_entry(&name)) {
            match plan_files::read(&path) {
                Ok(bytes) => {
                    folders.extend(plan_files::is_plan(&path).then(|| path.with_file_name("")));
                    cargo.plan_files.insert(name, bytes);
                }
                Err(fault) => say(format!("{name} is left out: {fault}")),
            }
        }
    }
    let at_hand = AtHand::read(folders.iter().map(AsRef::as_ref));
    at_hand.judge(verdicts.iter_mut().map(|(path, verdict)| (*path, verdict)));
    for ((name, _), (_, verdict)) in cargo.logs.iter().zip(&verdicts) {
        examine::warning_about(verdict).inspect(|warning| say(format!("{name} {warning}")));
        cargo.has_seals |=
            verdict.plan.is_some() && verdict.claims.sealed.status != Standing::NotApplicable;
    }
    // One game gives no rating that is worth the weight of the code.
    let finished = verdicts.iter().filter(|(_, verdict)| verdict.status == Status::Verified);
    let games = Vec::from_iter(finished.map(|(_, verdict)| verdict.game));
    cargo.has_ratings = BTreeSet::from_iter(&games).len() < games.len()
        || (verdicts.len() > 1 && !folders.is_empty());
    Ok(cargo)
}

/// A name's folder, with its slash, and the rest.
fn split(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('/').map_or(0, |slash| slash + 1))
}

/// Refuses the log of a game that this command plays, but that no page can show.
fn with_a_replay(file: Vec<u8>) -> Result<Vec<u8>, String> {
    match game_of(&file).and_then(|name| registry().named(&name)).map(|rules| rules.info()) {
        Some(game) if assets::released(&format!("{}_bg.wasm", game.name)).is_none() => {
            Err(format!("{} has no replay that a page could show", game.title))
        }
        _ => Ok(file),
    }
}

fn gzipped(file: Vec<u8>) -> Vec<u8> {
    if gyoji_core::is_gzip(&file) { file } else { logs::gzip(&file) }
}

/// Its policy lets the page run its own scripts and a worker made by them, and reach nothing.
fn page(
    Cargo { logs, plan_files, has_seals, has_ratings }: &Cargo,
    site: &SiteTable,
) -> Result<String> {
    let asset = |name: &str| assets::released(name).context("pkg/ is not whole");
    let (mut scripts, mut hashes) = (String::new(), String::new());
    for name in
        ["single-file.js"].into_iter().chain(has_ratings.then_some("single-file-ratings.js"))
    {
        let script = str::from_utf8(asset(name)?)?;
        writeln!(scripts, r#"<script type="module">{script}</script>"#)?;
        write!(hashes, "'sha256-{}' ", BASE64_STANDARD.encode(Sha256::digest(script)))?;
    }
    let mut held = String::new();
    // `web/js/lib/carried.js` finds a file by its id. A log's plan is in the same folder as the log.
    let folders = BTreeSet::from_iter(logs.iter().map(|(name, _)| split(name).0));
    let folders = BTreeMap::from_iter(folders.into_iter().zip(0_u32..));
    let folder_of = |name| format!("gyoji-folder-{}", folders[split(name).0]);
    for (index, (name, bytes)) in logs.iter().enumerate() {
        let id = format!("{}/log-{index}", folder_of(name));
        let (name, bytes) =
            (html_escape::encode_double_quoted_attribute(name), BASE64_STANDARD.encode(bytes));
        writeln!(
            held,
            r#"<script type="text/plain" id="{id}" data-name="{name}">{bytes}</script>"#
        )?;
    }
    let mut carry = |id: &str, bytes: &[u8]| {
        writeln!(
            held,
            r#"<script type="text/plain" id="{id}">{}</script>"#,
            BASE64_STANDARD.encode(logs::gzip(bytes))
        )
    };
    for (name, bytes) in plan_files {
        carry(&format!("{}/{}", folder_of(name), split(name).1), bytes)?;
    }
    if *has_seals {
        for name in ["seal_bg.wasm", "seal-worker.js"] {
            carry(name, asset(name)?)?;
        }
    }
    // The loader has the first game's engine read any header that it cannot place at a glance.
    let played = logs.iter().filter_map(|(_, bytes)| registry().named(&game_of(bytes)?));
    let games = played.chain(registry().iter().next()).map(|rules| rules.info().name);
    let parts = |game| ["bg", "views"].map(|part| format!("{game}_{part}.wasm"));
    let games = BTreeSet::from_iter(games);
    let mut files = Vec::from_iter(games.iter().copied().flat_map(parts));
    if games.contains(ScriptGame::NAME) {
        files.extend(["quickjs.wasm", "quickjs-notice.txt", "script-worker.js"].map(String::from));
    }
    if *has_ratings {
        files.extend(
            ["figures_bg.wasm", "analysis_bg.wasm", "single-file-survey.js"].map(String::from),
        );
    }
    for name in files {
        carry(&name, asset(&name)?)?;
    }
    let ratings = if *has_ratings { r#"<div id="ratings"></div>"# } else { "" };
    let escape = html_escape::encode_double_quoted_attribute::<str>;
    let title = escape(site.title.as_deref().unwrap_or("Gyoji"));
    let description = escape(site.description.as_deref().unwrap_or_default());
    // The citation gives this address.
    let canonical =
        site.url.iter().map(|url| format!("<link rel=\"canonical\" href=\"{}\">\n", escape(url)));
    let canonical = String::from_iter(canonical);
    // With no language of its own, the page takes the reader's.
    let language = site.language.map_or("", |language| language.tag());
    Ok(format!(
        r#"<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src {hashes}'wasm-unsafe-eval'; worker-src blob:; img-src blob: data:">
<title>{title}</title>
<meta name="description" content="{description}">
{canonical}<link rel="icon" href="data:,">
<header></header>
<main>{ratings}This page needs JavaScript and WebAssembly.</main>
<footer></footer>
{held}{scripts}</html>
"#
    ))
}
