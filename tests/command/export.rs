//! `gyoji export`.

mod chat;
mod files;

use std::fs;

use serde_json::{Value, json};

use crate::{
    league::*,
    provider::{Answer, INPUT_TOKENS},
    support::{Home, Run, fixture},
};

const TABLES: [&str; 6] = ["games", "results", "decisions", "battles", "messages", "attitudes"];

fn home_of(names: &[&str]) -> Home {
    let home = Home::new();
    for name in names {
        home.copy(&format!("independent/{name}.jsonl"), &format!("logs/{name}.jsonl"));
    }
    home
}

fn export(home: &Home) -> Run {
    home.run(&["export", "logs", "--out", "out"])
}

fn rows(home: &Home, table: &str) -> Vec<Value> {
    records(home, &format!("out/{table}.jsonl"))
}

fn columns(home: &Home, table: &str, names: &[&str]) -> Vec<Value> {
    let pick = |row: &Value| Value::from_iter(names.iter().map(|&name| row[name].clone()));
    rows(home, table).iter().map(pick).collect()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The log is another program's, so its own account is a separate check on the replay's.
#[test]
fn the_rows_are_what_the_log_says() {
    let home = home_of(&["coverage-44"]);
    assert_ends(&export(&home), 0, "Wrote the tables of 1 game to out");
    let log = records(&home, "logs/coverage-44.jsonl");
    let name = |seat: &Value| seat.as_u64().map(|seat| &log[0]["seats"][seat as usize]["name"]);
    let [mut decisions, mut battles, mut messages, mut attitudes] = [(); 4].map(|()| Vec::new());
    for (turn, record) in (1..).zip(&log[1..13]) {
        let of_type = |kinds: &'static [&str]| {
            items(&record["events"]).filter(|event| kinds.iter().any(|kind| event["type"] == *kind))
        };
        for (seat, input) in items(&record["inputs"]).enumerate() {
            let (sheet, player) = (&input["sheet"], name(&seat.into()));
            let captures =
                of_type(&["battle"]).filter(|it| it["seat"] == seat && it["captured"] == true);
            let attacks = of_type(&["battle", "cancelled"]).filter(|it| it["seat"] == seat);
            decisions.push(json!([
                turn,
                player,
                input["source"],
                input["why"],
                sheet["strategy"],
                attacks.count(),
                captures.count()
            ]));
            messages.extend(
                items(&sheet["messages"])
                    .map(|it| json!([turn, player, name(&it["to"]), it["text"]])),
            );
            attitudes.extend(
                items(&sheet["attitudes"])
                    .map(|it| json!([turn, player, name(&it["seat"]), it["score"], it["reason"]])),
            );
        }
        let fought =
            (1..).zip(of_type(&["battle", "cancelled"])).filter(|(_, it)| it["type"] == "battle");
        battles.extend(fought.map(|(number, it)| {
            json!([
                turn,
                number,
                name(&it["seat"]),
                name(&it["defender"]),
                it["from"],
                it["to"],
                it["troops"],
                it["defenders"],
                it["rolls"][0],
                it["rolls"][1],
                it["captured"]
            ])
        }));
    }
    let result = &log[13]["result"];
    let results = (1..).zip(items(&result["standings"])).map(|(place, it)| {
        json!([
            place,
            name(&it["seat"]),
            it["territories"],
            it["troops"],
            it["seat"] == result["winner"]
        ])
    });
    let games =
        vec![json!([log[13]["hash"], "coverage-44.jsonl", name(&result["winner"]), 72 - 44])];
    for (table, names, expected) in [
        ("games", "game file winner fallbacks", games),
        ("results", "place player territories troops won", results.collect()),
        ("decisions", "turn player source why strategy attacks captures", decisions),
        (
            "battles",
            "turn battle player to_player from_cell to_cell attackers defenders attacker_roll defender_roll captured",
            battles,
        ),
        ("messages", "turn player to_player text", messages),
        ("attitudes", "turn player to_player score reason", attitudes),
    ] {
        assert!(!expected.is_empty());
        assert_eq!(columns(&home, table, &Vec::from_iter(names.split(' '))), expected, "{table}");
    }
}

#[test]
fn every_column_is_in_the_manual_and_an_empty_table_keeps_its_heading() {
    let home = home_of(&["all-fallback"]);
    assert_eq!(export(&home).status, 0);
    let manual = fs::read_to_string(fixture("../../docs/tables.md")).unwrap();
    for table in TABLES {
        let text = home.read(&format!("out/{table}.csv"));
        for column in text.strip_prefix('\u{feff}').unwrap().lines().next().unwrap().split(',') {
            assert!(manual.contains(&format!("`{column}`")), "{table}: {column}");
        }
    }
    assert_eq!(home.read("out/messages.csv").lines().count(), 1);
    assert_eq!(columns(&home, "games", &["qualified", "winner"]), [json!([false, null])]);
}

#[test]
fn text_is_exact_in_json_and_never_a_formula_in_csv() {
    const WORDS: &str = "=HYPERLINK(\"x\"),休戦;@SUM(1)";
    let home = home_with(&roster("", &[]).replace("name = \"ash\"", "name = \"+榎\""));
    let provider = field(|call| {
        let mut sheet = call.sheet();
        sheet["messages"] = json!([{"to": (call.seat() + 1) % 6, "text": WORDS}]);
        sheet["attitudes"][0]["score"] = json!(-40);
        Answer::Text(sheet.to_string())
    });
    assert_eq!(provider.run(&home, PLAY).status, 0);
    // The published copy comes first by name, but only the original says what the replies took.
    assert_eq!(home.run(&["publish", LOG, "--out", "a"]).status, 0);
    let run = home.run(&["export", "a/logs", LOG, "--out", "out"]);
    assert_ends(&run, 0, "a/logs/game.jsonl is left out: it is a copy");
    assert_eq!(columns(&home, "messages", &["player", "text"])[0], json!(["+榎", WORDS]));
    let messages = home.read("out/messages.csv");
    let row = ",TRUE,1,0,'+榎,model,1,birch,\"'=HYPERLINK(\"\"x\"\"),休戦;'@SUM(1)\",'+榎 (openai/ash),narrow,,ash,,\n";
    assert!(messages.contains(row), "{messages}");
    assert!(home.read("out/attitudes.csv").contains(",birch,-40,"));
    let usage = columns(&home, "decisions", &["replies", "input_tokens", "cost_micros"]);
    assert_eq!(usage, vec![json!([1, INPUT_TOKENS, 1_000_000]); 72]);
}

#[test]
fn only_verified_logs_give_rows() {
    let home = home_of(&["in-progress", "winner-changed"]);
    assert_ends(&export(&home), 2, "no log is verified");
    assert!(!home.path("out").exists());
    home.copy("independent/plain.jsonl", "logs/deep/plain.jsonl");
    let run = export(&home);
    assert_ends(&run, 1, "winner-changed.jsonl is left out: it is invalid");
    assert_ends(&run, 1, "in-progress.jsonl is left out: it is incomplete");
    assert_eq!(columns(&home, "games", &["file"]), [json!(["deep/plain.jsonl"])]);
    assert_eq!(rows(&home, "decisions").len(), 72);
}

#[test]
fn nothing_is_overwritten_unless_told_to_and_a_log_never_is() {
    let home = home_of(&["plain"]);
    home.write("out/results.csv", "mine");
    assert_ends(&export(&home), 2, "results.csv exists already");
    assert_eq!(fs::read_dir(home.path("out")).unwrap().count(), 1);
    assert_eq!(home.read("out/results.csv"), "mine");
    // The second time, the first one's tables lie among the logs.
    for _ in 0..2 {
        let run = home.run(&["export", ".", "--out", "out", "--force"]);
        assert_eq!((run.status, &*run.stderr), (0, ""));
    }
    assert_eq!(home.read("out/results.csv").lines().count(), 7);
    home.copy("independent/plain.jsonl", "logs/games.jsonl");
    assert_ends(&home.run(&["export", "logs", "--out", "logs", "--force"]), 2, "is a log");
    assert_eq!(home.run(&["verify", "logs"]).status, 0);
}
