//! The hidden files that a killed writer leaves behind.

use std::fs::File;

use crate::support::Home;

const ABANDONED: &str = ".draft-0123456789abcdef-aB3dE6";
const IN_USE: &str = ".draft-0123456789abcdef-zY9xW8";
const THE_USERS: &str = ".draft-my-notes";

/// Leaves all three in each folder, and runs a command while one of them is locked, as by its writer.
fn assert_sweeps(home: &Home, command: &str, folders: &[&str]) {
    let mut locks = Vec::new();
    for folder in folders {
        for name in [ABANDONED, IN_USE, THE_USERS] {
            home.write(&format!("{folder}/{name}"), "half");
        }
        locks.push(File::open(home.path(folder).join(IN_USE)).unwrap());
    }
    locks.iter().for_each(|file| file.lock().unwrap());
    let run = home.run(&Vec::from_iter(command.split(' ')));
    assert_eq!(run.status, 0, "{}", run.stderr);
    for folder in folders {
        let left = [ABANDONED, IN_USE, THE_USERS].map(|name| home.path(folder).join(name).exists());
        assert_eq!(left, [false, true, true], "{command}: {folder}");
    }
}

#[test]
fn abandoned_drafts_are_removed_from_every_folder_that_is_written_to() {
    let home = Home::new();
    assert_sweeps(&home, "play landwars --out games/a/g.jsonl", &["games/a", ".data"]);
    assert_sweeps(&home, "league landwars --games 1 --out cup", &["cup"]);
    assert_sweeps(&home, "export games --out tables", &["tables"]);
    assert_sweeps(&home, "publish games --single-file --out page/g.html", &["page"]);
    assert_sweeps(&home, "publish games --out site", &["site"]);
    // This time there is nothing new to write.
    assert_sweeps(&home, "publish games --out site", &["site", "site/pkg", "site/logs/a"]);
}

#[test]
fn a_draft_of_a_log_is_neither_served_nor_published() {
    let home = Home::new();
    home.copy("independent/plain.jsonl", &format!("games/{IN_USE}"));
    assert_eq!(home.serve(&["serve", "games"]).get(&format!("logs/{IN_USE}")), Err(404));
    assert_eq!(home.run(&["publish", "games", "--out", "site"]).status, 0);
    assert!(!home.path("site/logs").exists());
}
