use std::fs::{self, File};

use serde_json::{Map, Value};

use crate::support::{Home, fixture};

const PLAIN_DIGEST: &str = "bf19b47a261140e8220c613979f599cc037ad7628b04cd0355ecff7344798d9b";
const PLAIN_SIGNER: &str = "17c9dacb1a58d731df16db8507051f936a10e7565bacad54c264f1b985ec5655";

#[test]
fn every_kept_log_gets_its_recorded_verdict_and_exit_status() {
    for folder in ["independent", "released"] {
        let expected = fs::read(fixture(&format!("{folder}/expected.json"))).unwrap();
        let expected: Map<String, Value> = serde_json::from_slice(&expected).unwrap();
        assert_eq!(expected.len() + 1, fs::read_dir(fixture(folder)).unwrap().count());
        for (name, expected) in expected {
            let run = Home::new().run(&["verify", "--json", &fixture(&format!("{folder}/{name}"))]);
            let verdict = run.json();
            assert_eq!(verdict["status"], expected["status"], "{name}");
            match expected["status"].as_str().unwrap() {
                "verified" => {
                    assert_eq!((run.status, &verdict["digest"]), (0, &expected["digest"]), "{name}")
                }
                "invalid" => assert_eq!(
                    (run.status, &verdict["problem"]["record"]),
                    (1, &expected["record"]),
                    "{name}"
                ),
                _ => assert_eq!(run.status, 3, "{name}"),
            }
        }
    }
}

#[test]
fn a_person_is_told_who_won_and_what_was_and_was_not_checked() {
    let report = Home::new().run(&["verify", &fixture("independent/plain.jsonl")]).stdout;
    for line in [
        "cedar (seat 2) wins with 27 cells; 榎 (seat 5) is eliminated.",
        "holds           The dice come from the committed seed",
        "not checked     This referee published it",
        PLAIN_DIGEST,
    ] {
        assert!(report.contains(line), "{report}");
    }
}

#[test]
fn a_bad_log_says_where_it_broke_and_names_no_winner() {
    let report =
        Home::new().run(&["verify", &fixture("independent/troops-used-twice.jsonl")]).stdout;
    assert!(report.contains("Record 2. Turn 1, seat 0: the sheet is not legal"), "{report}");
    assert!(!report.contains("wins"), "{report}");
}

#[test]
fn pins_are_checked_whatever_their_case_and_never_ignored() {
    let (home, plain) = (Home::new(), fixture("independent/plain.jsonl"));
    let pinned = home.run(&[
        "verify",
        "--json",
        "--digest",
        &PLAIN_DIGEST.to_uppercase(),
        "--signer",
        PLAIN_SIGNER,
        &plain,
    ]);
    assert_eq!(pinned.status, 0);
    assert_eq!(pinned.json()["claims"]["digest"]["status"], "holds");
    assert_eq!(pinned.json()["claims"]["signer"]["status"], "holds");
    for pin in [
        ["--digest", PLAIN_SIGNER],
        ["--signer", PLAIN_DIGEST],
        ["--digest", ""],
        ["--signer", "17c9"],
        ["--header", PLAIN_DIGEST],
        ["--header", ""],
    ] {
        assert_eq!(home.run(&["verify", pin[0], pin[1], &plain]).status, 1, "{pin:?}");
    }
}

#[test]
fn a_pinned_header_names_one_game_among_its_signers() {
    let home = Home::new();
    let [running, finished, other] = ["in-progress", "plain", "season-2"]
        .map(|name| fixture(&format!("independent/{name}.jsonl")));
    let verdict = home.run(&["verify", "--json", &running]).json();
    let header = verdict["header"].as_str().unwrap();
    let pinned =
        |log: &str| home.run(&["verify", "--header", header, "--signer", PLAIN_SIGNER, log]);
    assert_eq!([&running, &finished, &other].map(|log| pinned(log).status), [3, 0, 1]);
    assert_eq!(home.run(&["verify", "--signer", PLAIN_SIGNER, &other]).status, 0);
}

#[test]
fn standard_input_is_read() {
    let log = fs::read(fixture("independent/plain.jsonl")).unwrap();
    assert_eq!(Home::new().pipe(&["verify", "--json", "-"], &log).json()["digest"], PLAIN_DIGEST);
}

#[test]
fn the_exit_status_of_several_logs_is_the_lowest_that_is_not_zero() {
    let [good, bad, open] = ["plain", "quote-edited", "in-progress"]
        .map(|name| fixture(&format!("independent/{name}.jsonl")));
    let home = Home::new();
    assert_eq!(home.run(&["verify", &good, &open]).status, 3);
    assert_eq!(home.run(&["verify", &open, "absent.jsonl", &good]).status, 2);
    assert_eq!(home.run(&["verify", &open, "absent.jsonl", &bad]).status, 1);
}

#[test]
fn a_folder_is_searched_and_its_season_linked() {
    let home = Home::new();
    home.copy("independent/season-3.jsonl", "games/A.JSONL");
    home.copy("independent/season-2.jsonl", "games/old/b.jsonl");
    home.write("games/._A.JSONL", "a resource fork");
    home.write("games/notes.txt", "not a log");
    let run = home.run(&["verify", "--json", "games"]);
    let links: Vec<_> =
        run.json_lines().iter().map(|line| line["claims"]["previous"]["status"].clone()).collect();
    assert_eq!((run.status, links), (0, vec!["holds".into(), "not_checked".into()]));
}

#[test]
fn an_empty_folder_is_not_a_success() {
    let home = Home::new();
    let run = home.run(&["verify", "."]);
    assert_eq!(run.status, 2);
    assert!(run.stdout.contains("holds no file"));
}

#[test]
fn what_is_not_a_log_is_refused_with_its_reason() {
    let home = Home::new();
    home.write("empty", "");
    home.write("binary", (0..=255).cycle().take(4096).collect::<Vec<u8>>());
    home.write("html", "<!doctype html><title>404</title>");
    home.write("deep", r#"{"a":"#.repeat(1 << 20));
    File::create(home.path("huge")).unwrap().set_len(1 << 30).unwrap();
    let reasons = [
        ("empty", "empty"),
        ("binary", "not a game log"),
        ("html", "not a game log"),
        ("deep", "64 levels"),
        ("huge", "256 MiB"),
    ];
    for (name, reason) in reasons {
        let run = home.run(&["verify", name]);
        assert_eq!((run.status, run.stderr.as_str()), (2, ""), "{name}");
        assert!(run.stdout.contains("unreadable") && run.stdout.contains(reason), "{}", run.stdout);
    }
}

#[test]
fn text_from_a_log_or_a_file_name_cannot_command_the_terminal() {
    let home = Home::new();
    let name = if cfg!(unix) { "\u{1b}]0;x\u{7}.jsonl" } else { "x.jsonl" };
    home.write(name, r#"{"type":"header","format":1,"game":"\u009b2J\u202e"}"#);
    let report = home.run(&["verify", name]).stdout;
    assert!(report.contains(r"\u{9b}2J\u{202e}"), "{report}");
    assert!(!report.chars().any(|character| character.is_control() && character != '\n'));
}

#[test]
fn a_sound_log_of_a_game_that_this_command_lacks_is_unsupported() {
    let run =
        Home::new().run(&["verify", "--json", &fixture("../conformance/logs/highcard-1.jsonl.gz")]);
    assert_eq!((run.status, &run.json()["status"]), (2, &"unsupported".into()));
}
