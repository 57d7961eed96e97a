//! Adding a game stays cheap only while few files know more than one.

use std::{fs, path::Path};

use walkdir::{DirEntry, WalkDir};

use crate::ROOT;

const FILES_MAX: usize = 8;
/// For each game, the words that name it. The first is also the name of its own folders.
const GAMES: [&[&str]; 3] =
    [&["landwars", "land wars", "land_wars"], &["scenario", "werewolf"], &["skirmish"]];
const SOURCES: [&str; 6] = ["css", "html", "js", "py", "rs", "ts"];
/// Tests, measurements, docs, and what is built or installed.
const NOT_SOURCE: [&str; 8] =
    ["benches", "docs", "fuzz", "node_modules", "pkg", "target", "tests", "tests.rs"];

fn is_shared_source(entry: &DirEntry) -> bool {
    let name = &*entry.file_name().to_string_lossy();
    let is_own_folder = GAMES.iter().any(|words| words[0] == name);
    !(name.starts_with('.') || NOT_SOURCE.contains(&name) || is_own_folder)
}

fn names_two_games(path: &Path) -> bool {
    let text = fs::read_to_string(path).unwrap().to_lowercase();
    GAMES.iter().filter(|words| words.iter().any(|word| text.contains(word))).count() >= 2
}

#[test]
fn few_source_files_outside_the_games_own_folders_name_two_games() {
    let entries = WalkDir::new(ROOT).min_depth(1).into_iter().filter_entry(is_shared_source);
    let paths = entries.flatten().filter(|it| it.file_type().is_file()).map(DirEntry::into_path);
    let sources =
        paths.filter(|path| SOURCES.iter().any(|&it| path.extension() == Some(it.as_ref())));
    let found = sources.filter(|path| names_two_games(path));
    let found = Vec::from_iter(found.map(|path| path.strip_prefix(ROOT).unwrap().to_owned()));
    assert!(found.contains(&"engine/games/src/lib.rs".into()), "the registry is one: {found:#?}");
    assert!(found.len() <= FILES_MAX, "{} files name two games or more: {found:#?}", found.len());
}
