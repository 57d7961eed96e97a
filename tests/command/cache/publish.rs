//! Publishing a folder again.

use std::{fs, path::Path};

use gyoji_core::HELD_BACK;

use super::{DAMAGE, GYOJI, another_build, bytes_read, edit_in_place, files_in, while_read_only};
use crate::{
    league::{assert_ends, wait_until},
    support::{Home, Run},
};

const PUBLISH: &[&str] = &["publish", "games", "--out", "site"];
const LOG: &str = "games/a.jsonl";
const COPY: &str = "site/logs/a.jsonl";
const BOTS: &str = include_str!("../../../examples/logs/bots.jsonl");

/// Two finished games with private parts. A program plays in the first.
fn games() -> Home {
    let home = Home::new();
    home.write("weakest.mjs", include_str!("../../../examples/programs/weakest.js"));
    let play = ["play", "landwars", "--seat", "exec:node weakest.mjs", "--out", LOG];
    assert_eq!(home.run(&play).status, 0);
    home.write("games/b.jsonl", BOTS);
    home
}

fn size_of(home: &Home, folder: &str) -> u64 {
    files_in(&home.path(folder)).values().map(|file| file.len() as u64).sum()
}

/// What a run reads, less the cache, and any page or picture that it compares and writes.
fn log_bytes_read(home: &Home, program: &str, flags: &[&str]) -> u64 {
    let before = files_in(&home.path("site"));
    let read = bytes_read(home, program, &[PUBLISH, flags].concat());
    let written = files_in(&home.path("site"))
        .into_iter()
        .filter(|(name, bytes)| !name.starts_with("logs") && before.get(name) != Some(bytes));
    let written: usize = written.map(|(_, bytes)| bytes.len()).sum();
    read.saturating_sub(size_of(home, ".data") + 2 * written as u64)
}

/// Publishes until a run reads no log, and no file of the site.
fn warm(home: &Home, flags: &[&str]) {
    bytes_read(home, GYOJI, &[PUBLISH, flags].concat());
    wait_until(|| log_bytes_read(home, GYOJI, flags) < 20_000);
}

fn publish(home: &Home, flags: &[&str]) -> Run {
    home.run(&[PUBLISH, flags].concat())
}

#[test]
fn only_new_logs_are_read_unless_another_build_checked_the_others() {
    let home = Home::new();
    (0..12).for_each(|number| home.write(&format!("games/{number}.jsonl"), BOTS));
    warm(&home, &[]);
    home.write("games/new.jsonl", BOTS);
    assert!(log_bytes_read(&home, GYOJI, &[]) < 5 * BOTS.len() as u64);
    assert_eq!(home.read("site/logs/new.jsonl"), home.read("site/logs/0.jsonl"));
    warm(&home, &[]);
    assert!(log_bytes_read(&home, &another_build(&home), &[]) > 13 * BOTS.len() as u64);
}

#[test]
fn a_log_that_has_changed_is_published_again() {
    let home = games();
    let whole = home.read(LOG);
    warm(&home, &[]);
    edit_in_place(&home, LOG, "\"turn\":3", "\"turn\":4");
    assert_ends(&publish(&home, &[]), 2, "add --force");
    assert_ends(&publish(&home, &["--force"]), 0, "a.jsonl is invalid");
    warm(&home, &[]);
    assert_ends(&publish(&home, &[]), 0, "a.jsonl is invalid, and readers will be told so.");

    home.write(LOG, &whole[..whole.len() / 2]);
    assert_ends(&publish(&home, &["--force"]), 0, "a.jsonl is held back");
    warm(&home, &[]);
    assert_ends(&publish(&home, &[]), 0, "a.jsonl is held back");
    assert_eq!(home.read(COPY), HELD_BACK);

    home.write(LOG, "no log");
    for _ in 0..2 {
        assert_ends(&publish(&home, &[]), 0, "a.jsonl is left out");
    }
    home.write(LOG, BOTS);
    assert_eq!(publish(&home, &[]).stderr, "");
    assert_eq!(home.read(COPY), home.read("site/logs/b.jsonl"));

    warm(&home, &[]);
    fs::remove_file(home.path(LOG)).unwrap();
    assert_ends(&publish(&home, &[]), 0, "Published 1 log in");
    assert!(!home.read("site/games.json").contains("a.jsonl"));
}

#[test]
fn a_copy_that_was_deleted_or_edited_is_noticed() {
    let home = games();
    warm(&home, &[]);
    let copy = home.read(COPY);
    let changes: [&dyn Fn(); 3] = [
        &|| fs::remove_file(home.path(COPY)).unwrap(),
        &|| edit_in_place(&home, COPY, "\"turn\":3", "\"turn\":4"),
        &|| home.write(COPY, home.read(LOG)),
    ];
    for change in changes {
        change();
        assert_ends(&publish(&home, &[]), 0, "Published 2 logs");
        assert_eq!(home.read(COPY), copy);
        warm(&home, &[]);
    }
    home.write(COPY, BOTS);
    assert_ends(&publish(&home, &[]), 2, "the site has another game");
}

#[test]
fn options_and_journals_take_effect_on_a_log_that_has_not_changed() {
    let home = games();
    warm(&home, &[]);
    let (whole, public) = (home.read(LOG), home.read(COPY));
    assert!(whole.contains("\"private\"") && !public.contains("\"private\""));
    let gives = |flags: &[&str], expected: &str| {
        assert_eq!(publish(&home, flags).status, 0);
        assert!(home.read(COPY) == expected, "{flags:?}");
        warm(&home, flags);
    };
    gives(&["--private"], &whole);
    gives(&[], &public);
    home.write("games/a.jsonl.journal", "");
    gives(&[], HELD_BACK);
    gives(&["--trust-players"], &public);
    gives(&[], HELD_BACK);
    fs::remove_file(home.path("games/a.jsonl.journal")).unwrap();
    gives(&[], &public);
}

#[test]
fn a_damaged_cache_costs_only_time() {
    let home = games();
    warm(&home, &[]);
    let (site, folder) = (files_in(&home.path("site")), home.path(".data/cache"));
    let caches = Vec::from_iter(files_in(&folder).into_keys().map(|name| folder.join(name)));
    assert_eq!(caches.len(), 2);
    let is_unharmed = || {
        let run = publish(&home, &[]);
        assert_eq!((run.status, &*run.stderr), (0, ""));
        assert!(files_in(&home.path("site")) == site);
    };
    for damage in DAMAGE {
        for cache in &caches {
            damage(cache);
            is_unharmed();
        }
    }
    fs::remove_dir_all(&folder).unwrap();
    while_read_only(&home.path(".data"), is_unharmed);
    warm(&home, &[]);
}

#[test]
fn the_cache_is_never_among_the_logs_or_in_the_site() {
    let home = Home::new();
    home.write(LOG, BOTS);
    let logs = files_in(&home.path("games"));
    let publish_with = |data: &str| {
        let mut command = home.command(PUBLISH);
        command.env("GYOJI_DATA_DIR", data).env("XDG_CACHE_HOME", home.path("xdg"));
        assert!(command.output().unwrap().status.success());
        assert!(files_in(&home.path("games")) == logs, "{data}");
        files_in(&home.path("site"))
    };
    let site = publish_with("");
    assert_eq!(files_in(&home.path("xdg/gyoji")).len(), 2);
    let is_page = |name: &&Path| name.extension().is_some_and(|it| it == "html" || it == "png");
    let others = site.keys().map(|name| name.as_path());
    let others = others.filter(|name| !name.starts_with("pkg") && !is_page(name));
    let expected = [".gyoji-site", ".nojekyll", "feed.xml", "games.json", "logs/a.jsonl"];
    assert!(others.eq(expected.map(Path::new)));

    std::os::unix::fs::symlink("site", home.path("link")).unwrap();
    for data in ["games", "games/new", "site/new", "link/new", "missing/../site"] {
        assert!(publish_with(data) == site, "{data}");
    }
}

#[test]
fn an_amendment_that_only_adds_games_has_no_old_log_read_again() {
    let home = Home::new();
    let league = |games| home.run(&["league", "landwars", "--out", "games", "--games", games]);
    league("12");
    warm(&home, &[]);
    league("13");
    let [log, plan] =
        ["game-0013.jsonl", "plan.json"].map(|it| home.read(&format!("games/{it}")).len());
    assert!(log_bytes_read(&home, GYOJI, &[]) < (6 * log + 10 * plan) as u64);
}
