//! What leaves the referee's machine, through `publish` and `serve`.

use std::fs;

use serde_json::Value;
use walkdir::WalkDir;

use crate::{
    provider::{Answer, Provider},
    support::Home,
};

/// A folder with a finished game, and one that was killed on turn 1 and has its journal.
fn games() -> Home {
    let home = Home::new();
    home.write("bots.toml", "seats = ['bot:diplomat']");
    home.run(&["play", "landwars", "--roster", "bots.toml", "--out", "games/over.jsonl.gz"]);
    let provider = Provider::start();
    provider.model("slow", |call| if call.number == 0 { Answer::Sheet } else { Answer::Hang });
    let play = ["play", "landwars", "--seat", "model:openai/slow", "--out", "games/live.jsonl"];
    let mut referee = provider.command(&home, &play).spawn().unwrap();
    while !home.path("games/live.jsonl").exists() {
        assert_eq!(referee.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    referee.kill().unwrap();
    referee.wait().unwrap();
    home
}

/// The status, digest and number of checked replies of each log in a folder.
fn verdicts(home: &Home, folder: &str) -> Vec<(Value, Value, Value)> {
    let lines = home.run(&["verify", "--json", folder]).json_lines();
    lines
        .iter()
        .map(|line| {
            (line["status"].clone(), line["digest"].clone(), line["replies"]["checked"].clone())
        })
        .collect()
}

#[test]
fn private_parts_are_withheld_unless_asked_for_and_always_during_play() {
    let home = games();
    let whole = verdicts(&home, "games");
    assert_eq!([&whole[0].0, &whole[1].0], ["incomplete", "verified"]);
    let withheld: Vec<_> = whole
        .iter()
        .map(|(status, digest, _)| (status.clone(), digest.clone(), 0.into()))
        .collect();
    for (flags, expected) in [(&[][..], &withheld), (&["--private"], &whole), (&[], &withheld)] {
        assert_eq!(home.run(&[&["publish", "games", "--out", "site"], flags].concat()).status, 0);
        assert_eq!(&verdicts(&home, "site"), expected);
        assert!(!home.read("site/logs/live.jsonl").contains("\"private\""));

        let server = home.serve(&[&["serve", "games"], flags].concat());
        for name in ["logs/live.jsonl", "logs/over.jsonl.gz"] {
            assert_eq!(server.get(name).unwrap(), fs::read(home.path("site").join(name)).unwrap());
        }
        assert_eq!(server.get("logs/live.jsonl.journal"), Err(404));
    }
    assert_eq!(verdicts(&home, "games"), whole);
}

#[test]
fn no_file_of_a_site_holds_a_running_games_seed_or_the_signing_key() {
    let home = games();
    let journal = home.read("games/live.jsonl.journal");
    home.write("games/misnamed.jsonl", &journal);
    let config: Value = serde_json::from_str(journal.lines().next().unwrap()).unwrap();
    let secrets = [
        config["seed"].as_str().unwrap().to_owned(),
        home.read(".data/signing-key").trim().to_owned(),
    ];
    assert!(
        home.run(&["publish", "games", "--out", "site", "--private"])
            .stderr
            .contains("misnamed.jsonl is left out")
    );
    let files = WalkDir::new(home.path("site"))
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let site: String = files
        .map(|file| String::from_utf8_lossy(&fs::read(file.path()).unwrap()).into_owned())
        .collect();
    assert!(site.contains("<!doctype html>") && site.contains("\"logs/live.jsonl\""));
    assert!(secrets.iter().all(|secret| secret.len() == 64 && !site.contains(secret)));
    assert!(home.serve(&["serve", "games", "--private"]).get("logs/misnamed.jsonl").is_err());
}

#[test]
fn publishing_never_writes_over_what_is_not_its_own() {
    let home = games();
    let refuses = |arguments: &[&str], cause: &str| {
        let run = home.run(&[&["publish"], arguments].concat());
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.stderr);
    };
    refuses(&["games", "--out", "games"], "holds other files");
    assert_eq!(
        home.run(&["publish", "games", "--out", "games/site"]).stdout,
        "Published 2 logs in games/site\n"
    );
    assert_eq!(
        home.run(&["publish", "games", "--out", "games/site"]).stdout,
        "Published 2 logs in games/site\n"
    );
    refuses(&["games/site/logs", "--out", "games/site"], "within the site's folder");
    home.run(&["play", "landwars", "--out", "other/live.jsonl"]);
    refuses(&["other/live.jsonl", "--out", "games/site"], "another game");
    assert_eq!(
        home.run(&["publish", "other/live.jsonl", "--out", "games/site", "--force"]).status,
        0
    );
}

#[test]
fn a_single_file_replaces_nothing_unasked_and_never_a_log() {
    let home = Home::new();
    home.copy("independent/plain.jsonl", "game.jsonl");
    home.write("page.html", "mine");
    let publish =
        |more: &[&str]| home.run(&[&["publish", "game.jsonl", "--single-file"], more].concat());
    assert!(publish(&["--out", "page.html"]).stderr.contains("add --force"));
    assert_eq!(home.read("page.html"), "mine");
    assert!(publish(&["--out", "game.jsonl", "--force"]).stderr.contains("a log's name"));
    assert_eq!(
        publish(&["--out", "page.html", "--force"]).stdout,
        "Published 1 log in page.html\n"
    );
    assert!(home.read("page.html").starts_with("<!doctype html>"));
}
