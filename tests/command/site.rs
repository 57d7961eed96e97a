//! The site that `publish` writes and `serve` answers with: its settings, its pages and its upkeep.

mod pages;
mod settings;
mod upkeep;

use std::{collections::BTreeMap, fs};

use walkdir::WalkDir;

use crate::{league::assert_ends, support::Home};

const URL: &str = "https://example.org/spring/";
const SITE: &str = "[site]\ntitle = 'Spring <Cup> & co'\ndescription = 'A game a day.'\n\
    url = 'https://example.org/spring'\nlogo = 'art/my crest.svg'\nabout = 'art/read me.md'\n";
const LOGO: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="alert(1)">
    <!-- /home/me/drafts --><script>alert(2)</script><rect width="9" height="9" fill="red"/></svg>"#;
const PUBLISH: &[&str] = &["publish", "spring", "--out", "site"];

/// Writes `spring.toml`, and the files of [`SITE`].
fn write_roster(home: &Home, games: u32, site: &str) {
    let players = "seats = ['bot:diplomat']\ncandidates = ['bot:sniper', 'bot:random']";
    home.write("spring.toml", format!("pace = 'fast'\ngames = {games}\n{players}\n{site}"));
    home.write("art/my crest.svg", LOGO);
    home.write("art/read me.md", "\u{feff}# Who we are\r\n\r\nA *small* lab.\r\n");
}

fn play_season(home: &Home, games: u32, site: &str) {
    write_roster(home, games, site);
    assert_ends(&home.run(&["season", "spring.toml"]), 0, "The season is over");
}

fn publish(home: &Home) -> BTreeMap<String, Vec<u8>> {
    assert_ends(&home.run(PUBLISH), 0, "Published");
    site_files(home)
}

/// All but `pkg/`.
fn site_files(home: &Home) -> BTreeMap<String, Vec<u8>> {
    let root = home.path("site");
    let paths = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let named =
        paths.filter(|path| path.is_file() && !path.starts_with(root.join("pkg"))).map(|path| {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            (name, fs::read(path).unwrap())
        });
    named.collect()
}

/// Each piece of a text that lies between these two.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

/// The names of the files that hold these words.
fn holders<'a>(files: &'a BTreeMap<String, Vec<u8>>, words: &str) -> Vec<&'a str> {
    let holding = files.iter().filter(|(_, bytes)| String::from_utf8_lossy(bytes).contains(words));
    holding.map(|(name, _)| name.as_str()).collect()
}
