//! What is drawn from scenarios' logs, alone and among those of Land Wars.

use super::*;

fn play(home: &Home, board: &str, log: &str, more: &[&str]) {
    let run = home.run(&[&["play", board, "--seed", log, "--out", log], more].concat());
    assert_eq!(run.status, 0, "{}", run.stderr);
}

#[test]
fn wins_by_role_are_those_of_the_logs_and_a_short_league_tells_nobody_apart() {
    let home = home();
    let text = league(&home, "nine.yaml", "9", &["--seed", "short"]);
    for words in [
        "cannot tell any two players apart",
        "Everyone sat in every game",
        "Side madman+wolf",
        "Role seer",
        "bots are scripts",
    ] {
        assert_ends(&text, 0, words);
    }
    let mut wins = BTreeMap::<_, u32>::new();
    for number in 1..=9 {
        let result = records(&home, &game(number)).pop().unwrap()["result"].take();
        for (player, role) in cast(&home, number) {
            let is_wolfish = ["wolf", "madman"].contains(&&*role);
            *wins.entry((player, role)).or_default() +=
                u32::from(is_wolfish == (result["goal"] == "wolves_win"));
        }
    }
    let ratings = home.run(&["ratings", "--json", "spring"]).json();
    let rated = items(&ratings["boards"][0]["players"]).iter().flat_map(|player| {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        items(&player["roles"]).iter().map(move |role| {
            ((text(&player["name"]), text(&role["role"])), role["wins"].as_u64().unwrap() as u32)
        })
    });
    assert_eq!(BTreeMap::from_iter(rated), wins);
}

#[test]
fn each_game_and_board_in_a_folder_is_rated_apart_and_every_log_is_accounted_for() {
    let home = home();
    home.copy("independent/plain.jsonl", "logs/landwars.jsonl");
    let alone = ["--json", "--"].map(|flag| home.run(&["ratings", flag, "logs"]));
    assert!(alone[0].stdout.starts_with("{\"games\":1,\"inherited\":0,\"players\":["));
    assert!(
        alone[0].stdout.ends_with("}],\"left_out\":[]}\n") && !alone[0].stdout.contains("boards")
    );

    play(&home, "six.yaml", "logs/a.jsonl", &["--table"]);
    play(&home, "nine.yaml", "logs/b.jsonl", &["--table"]);
    play(&home, "nine.yaml", "logs/c.jsonl", &["--table"]);
    play(&home, "nine.yaml", "logs/narrated.jsonl", &[]);
    let log = home.read("logs/a.jsonl");
    home.write("logs/twin.jsonl", &log);
    home.write("logs/forged.jsonl", log.replace("\"qualified\":true", "\"qualified\":false"));
    home.write("logs/begun.jsonl", String::from_iter(log.split_inclusive('\n').take(3)));

    let run = home.run(&["ratings", "--json", "logs"]);
    assert_ends(&run, 1, "narrated.jsonl is left out: it was narrated");
    let mixed = run.json();
    assert_eq!(mixed["players"], alone[0].json()["players"]);
    let boards =
        items(&mixed["boards"]).iter().map(|it| json!([it["games"], items(&it["players"]).len()]));
    assert_eq!(Value::from_iter(boards), json!([[2, 9], [1, 6]]));
    let reasons = Value::from_iter(items(&mixed["left_out"]).iter().map(|it| it["why"].clone()));
    assert_eq!(reasons, json!(["incomplete", "invalid", "narrated", "copy"]));
    let text = home.run(&["ratings", "logs"]);
    assert!(text.stdout.contains(&alone[1].stdout) && text.stdout.contains("rated apart"));
    assert_ends(&home.run(&["ratings", "logs/narrated.jsonl"]), 2, "at a table");
}

#[test]
fn a_title_cannot_command_the_terminal() {
    let home = home();
    let board = home.read("nine.yaml");
    let title = board.lines().find(|line| line.starts_with("title: ")).unwrap();
    home.write("nine.yaml", board.replace(title, r#"title: "a\u202eb""#));
    assert_ends(&league(&home, "nine.yaml", "1", &[]), 0, "“a\\u{202e}b”");
}

#[test]
fn a_mixed_folder_gives_both_games_tables_and_those_of_land_wars_are_unchanged() {
    let home = home();
    home.copy("independent/plain.jsonl", "logs/landwars.jsonl");
    assert_eq!(home.run(&["export", "logs", "--out", "alone"]).status, 0);
    play(&home, "nine.yaml", "logs/table.jsonl", &["--table"]);
    play(&home, "six.yaml", "logs/narrated.jsonl", &[]);
    // Twice, and among the logs, where the first export's empty tables must not be taken for logs.
    for _ in 0..2 {
        assert_ends(
            &home.run(&["export", "logs", "--out", "logs/out", "--force"]),
            0,
            "of 3 games",
        );
    }
    let files =
        |folder| fs::read_dir(home.path(folder)).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!((files("alone").count(), files("logs/out").count()), (12, 30));
    for name in files("alone").map(|name| name.into_string().unwrap()) {
        assert_eq!(home.read(&format!("alone/{name}")), home.read(&format!("logs/out/{name}")));
    }
    let games = records(&home, "logs/out/scenario_games.jsonl");
    assert_eq!(
        Value::from_iter(games.iter().map(|row| row["mode"].clone())),
        json!(["narrated", "table"])
    );

    let log = records(&home, "logs/table.jsonl");
    let events = || {
        log[1..log.len() - 1]
            .iter()
            .flat_map(|turn| items(&turn["events"]).iter().map(move |event| (turn, event)))
    };
    for (table, kind, columns, members) in [
        ("speech", "said", ["character", "text"], ["who", "text"]),
        ("ballots", "ballot", ["character", "to_character"], ["voter", "target"]),
    ] {
        let rows = records(&home, &format!("logs/out/scenario_{table}.jsonl"));
        let rows = rows.iter().filter(|row| row["game"] == games[1]["game"]);
        let rows = Vec::from_iter(rows.map(|row| json!([row["turn"], columns.map(|it| &row[it])])));
        let told = events().filter(|(_, event)| event["type"] == kind);
        assert_eq!(
            rows,
            Vec::from_iter(
                told.map(|(turn, event)| json!([turn["turn"], members.map(|it| &event[it])]))
            )
        );
        assert!(rows.len() >= 9);
    }
}

#[test]
fn the_manual_names_every_column() {
    let home = home();
    play(&home, "six.yaml", "game.jsonl", &["--table"]);
    assert_eq!(home.run(&["export", "game.jsonl", "--out", "out"]).status, 0);
    let manual = example("../docs/tables.md");
    let section = |title| manual.split("\n## ").find(|it| it.starts_with(title)).unwrap();
    let manual = [section("Columns of every game"), section("Scenarios' tables")].concat();
    for table in "games seats moves speech ballots powers deaths proposals replies".split(' ') {
        let csv = home.read(&format!("out/scenario_{table}.csv"));
        for column in csv.lines().next().unwrap().split(',').skip(2) {
            assert!(manual.contains(&format!("`{column}`")), "{table}: {column}");
        }
    }
}

#[test]
fn evidence_says_that_it_is_for_land_wars() {
    let home = home();
    play(&home, "six.yaml", "logs/table.jsonl", &["--table"]);
    assert_ends(&home.run(&["evidence", "logs"]), 2, "evidence is only for Land Wars");
    home.copy("independent/plain.jsonl", "logs/landwars.jsonl");
    let run = home.run(&["evidence", "logs"]);
    assert_ends(&run, 0, "table.jsonl is left out: it is not of Land Wars");
    assert_eq!(run.stdout, home.run(&["evidence", "logs/landwars.jsonl"]).stdout);
}
