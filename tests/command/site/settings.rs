//! A roster's `[site]` table.

use std::fs;

use super::{PUBLISH, SITE, between, holders, play_season, publish, site_files, write_roster};
use crate::{
    league::{Referee, assert_ends, wait_until},
    support::Home,
};

fn title_of(page: &[u8]) -> String {
    between(str::from_utf8(page).unwrap(), "<title>", "</title>")[0].into()
}

#[test]
fn a_season_leads_to_its_settings_even_when_it_is_moved_and_nothing_private_goes_with_them() {
    let home = Home::new();
    play_season(&home, 1, SITE);
    let site = publish(&home);
    assert_eq!(title_of(&site["index.html"]), "Spring &lt;Cup&gt; &amp; co");
    assert_eq!(holders(&site, "<h2>Who we are</h2>\n<p>A <em>small</em> lab.</p>"), ["about.html"]);
    assert!(home.read("site/logo.svg").contains("#ff0000"));
    let folder = home.path("").display().to_string();
    for private in [&folder, "spring.toml", "my crest", "read me", "/home/me", "alert("] {
        assert_eq!(holders(&site, private), [""; 0], "{private}");
    }
    fs::remove_file(home.path("spring.toml")).unwrap();
    fs::remove_dir_all(home.path("art")).unwrap();
    assert!(publish(&home) == site);
}

#[test]
fn an_edit_reaches_a_running_site_and_a_slip_does_not_and_neither_amends_the_plan() {
    let home = Home::new();
    play_season(&home, 1, "");
    let plan = home.read("spring/plan.json");
    let server = home.serve(&["serve", "spring"]);
    let mut watcher = Referee::start(home.command(&[PUBLISH, &["--watch"]].concat()));
    watcher.hear("The site has no `url`");

    write_roster(&home, 1, &format!("{SITE}language = 'ja-JP'"));
    let front = server.get("").unwrap();
    assert!(front.starts_with(b"<!doctype html>\n<html lang=\"ja\">"));
    wait_until(|| fs::read(home.path("site/index.html")).is_ok_and(|page| page == front));
    write_roster(&home, 1, "[site]\ntitel = 'Autumn'");
    watcher.hear("The site keeps its earlier settings");
    assert!(server.get("").unwrap() == front);
    assert_ends(&home.run(PUBLISH), 2, "line 6: unknown field `titel`");

    play_season(&home, 1, "[site]\ntitle = 'Autumn'");
    assert_eq!(home.read("spring/plan.json"), plan);
    let gone = ["about.html", "logo.svg", "sitemap.xml"];
    wait_until(|| gone.iter().all(|name| !home.path("site").join(name).exists()));
    assert_eq!(title_of(&site_files(&home)["index.html"]), "Autumn");
    assert_eq!(server.get("about.html"), Err(404));
}

#[test]
fn a_league_leads_to_its_settings_and_any_other_folder_can_be_given_some() {
    let home = Home::new();
    let league = |site: &str, games: &str| {
        write_roster(&home, 1, &format!("start = '09:00 UTC'\n{site}"));
        home.run(&[
            "league",
            "landwars",
            "--roster",
            "spring.toml",
            "--out",
            "cups/a",
            "--games",
            games,
        ])
    };
    assert_ends(&league("", "1"), 0, "`start` is for seasons");
    let plan = home.read("cups/a/plan.json");
    assert_ends(&league("[site]\ntitle = 'The Cup'", "1"), 0, "No game was played now");
    assert_eq!(home.read("cups/a/plan.json"), plan);
    home.write("all.toml", "[site]\ntitle = 'All cups'");
    let title = |words: &[&str]| title_of(&home.serve(words).get("").unwrap());
    assert_eq!(title(&["serve", "cups/a"]), "The Cup");
    assert_eq!(title(&["serve", "cups", "--roster", "all.toml"]), "All cups");
    home.write("all.toml", "");
    assert_ends(&home.run(&["serve", "cups", "--roster", "all.toml"]), 2, "has no [site] table");
}

#[test]
fn check_names_each_mistake() {
    let home = Home::new();
    home.write("key.txt", "secret");
    home.write("big.png", vec![0x89; 300_000]);
    home.write("page.md", "Hello\n\n<script>alert(1)</script>");
    let long = format!("title = '{}'", "春".repeat(101));
    for (line, status, words) in [
        ("url = 'https://example.org/a'", 0, "passes  [site]: no title, at https://example.org/a/"),
        ("title = 'A'", 0, "\"A\". With no `url`"),
        (&long, 2, "line 6: the site's `title` has 101 characters, and may have 100"),
        ("url = 'example.org/a'", 2, "line 6: the site's `url` is not a whole web address"),
        ("url = 'javascript:alert(1)'", 2, "not a whole web address"),
        ("url = 'https://me:secret@example.org'", 2, "a password"),
        ("url = 'https://example.org/?a'", 2, "has a ? or a #"),
        ("language = 'fr'", 2, "\"en\" or \"ja\", and not \"fr\""),
        ("logo = 'absent.png'", 1, "FAILS   [site]: the site's `logo`: cannot use"),
        ("logo = 'key.txt'", 1, "not PNG, JPEG, WebP or SVG"),
        ("logo = 'big.png'", 1, "more than 256 KiB"),
        ("about = 'key.txt'", 1, "not a Markdown file"),
        ("about = 'page.md'", 1, "page.md: line 3: HTML is not allowed"),
    ] {
        write_roster(&home, 1, &format!("[site]\n{line}"));
        let run = home.run(&["check", "spring.toml"]);
        assert_ends(&run, status, words);
        assert!(!run.stderr.contains("secret") && !run.stdout.contains("secret"));
    }
    // Play does not wait for a site to be mended.
    assert_ends(&home.run(&["season", "spring.toml"]), 0, "The site's settings are not up to date");
}

#[test]
fn settings_that_came_with_a_folder_cannot_publish_a_file_from_outside_it() {
    let home = Home::new();
    home.copy("independent/plain.jsonl", "spring/a.jsonl");
    home.write("diary.md", "Dear diary");
    home.write("spring/.site/site.toml", "[site]\nabout = '../../diary.md'");
    let refused = home.run(PUBLISH);
    assert!(refused.stderr.contains("lies outside the roster's folder"), "{}", refused.stderr);
    assert!(!home.path("site/about.html").exists());
}
