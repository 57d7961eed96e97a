//! The files of an export: their formats, their columns, and what a failure leaves of them.

use std::collections::BTreeMap;

use super::*;

/// One log of each game, and one in which tables are empty.
fn home_of_every_game() -> Home {
    let home = home_of(&["all-fallback"]);
    let logs =
        "landwars-1-model scenario-2-narrated scenario-2-table script-1-talk skirmish-1-signed";
    for name in logs.split(' ') {
        home.copy(&format!("released/{name}.jsonl.gz"), &format!("logs/{name}.jsonl.gz"));
    }
    home
}

/// Hidden files too.
fn contents(home: &Home) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(home.path("out")).unwrap().map(Result::unwrap);
    let read = |file: fs::DirEntry| {
        Some((file.file_name().into_string().unwrap(), fs::read(file.path()).ok()?))
    };
    files.filter_map(read).collect()
}

#[test]
fn the_account_gives_every_file_and_the_type_of_every_cell_and_the_manual_every_column() {
    let home = home_of_every_game();
    let export = "export logs --out out --chat --json --format jsonl,parquet,jsonl";
    let account = home.run(&Vec::from_iter(export.split(' '))).json();
    assert_eq!(json!([account["games"], account["left_out"]]), json!([6, []]));
    let manual = fs::read_to_string(fixture("../../docs/tables.md")).unwrap();
    let mut files = Vec::new();
    for table in items(&account["tables"]).chain([&account["chat"]]) {
        let name = table["name"].as_str().unwrap();
        let names = Vec::from_iter(items(&table["columns"]).map(|it| it["name"].as_str().unwrap()));
        let mut common = vec!["plan", "plan_game"];
        if names.contains(&"seat") {
            common.extend(["player", "identity", "kind", "condition", "answering_model"]);
        }
        assert!(common.iter().all(|column| names.contains(column)), "{name}");
        for column in &names {
            assert!(manual.contains(&format!("`{column}`")), "{name}: {column}");
        }
        let rows = rows(&home, name);
        assert_eq!(table["rows"], rows.len());
        for row in rows.iter().map(|row| row.as_object().unwrap()) {
            assert!(row.keys().eq(&names), "{name}");
            for (cell, column) in row.values().zip(items(&table["columns"])) {
                let holds = match cell {
                    Value::Null if name != "chat" => continue,
                    Value::String(_) => "string",
                    Value::Number(_) if cell.is_i64() => "integer",
                    Value::Bool(_) => "boolean",
                    Value::Array(_) => "messages",
                    _ => "nothing that a column may hold",
                };
                assert_eq!(column["type"], holds, "{name}: {column}");
            }
        }
        files.extend(items(&table["files"]).map(|file| file.as_str().unwrap()));
    }
    files.sort_unstable();
    assert_eq!(files.len(), 2 * (6 + 9 + 3 + 4) + 1);
    assert!(contents(&home).keys().eq(files));
}

#[test]
fn every_row_names_its_plan_and_a_players_seats_share_an_identity_and_a_condition() {
    let home = Home::new();
    let twins = "{ name = 'twin', player = 'bot:closer', seats = 2, condition = 'bold' }";
    home.write("r.toml", format!("seats = [{twins}]"));
    let league = "league landwars --games 2 --roster r.toml --out logs";
    assert_ends(&home.run(&Vec::from_iter(league.split(' '))), 0, "");
    let account = home.run(&["export", "logs", "--out", "out", "--json"]).json();
    let plan = &account["coverage"]["plans"][0]["digest"];
    assert!(plan.is_string());
    for table in TABLES {
        let mut places = columns(&home, table, &["plan", "plan_game"]);
        places.dedup();
        assert_eq!(places, [json!([plan, 1]), json!([plan, 2])], "{table}");
    }
    let mut seats = columns(&home, "battles", &["player", "identity", "condition"]);
    seats.retain(|seat| !seat[2].is_null());
    seats.sort_by_key(Value::to_string);
    seats.dedup();
    let identity = "twin (bot:closer, condition bold)";
    assert_eq!(seats, ["twin #1", "twin #2"].map(|name| json!([name, identity, "bold"])));
}

#[test]
fn an_export_among_the_logs_is_not_taken_for_logs_in_any_format() {
    let home = home_of(&["all-fallback"]);
    for _ in 0..2 {
        let export = "export logs --out logs --format jsonl --chat --force --json";
        let run = home.run(&Vec::from_iter(export.split(' ')));
        assert_eq!((run.status, &run.json()["left_out"]), (0, &json!([])));
    }
    home.write("logs/game-0002.jsonl", "");
    let run = home.run(&["export", "logs", "--out", "logs", "--force"]);
    assert_ends(&run, 1, "game-0002.jsonl is left out");
}

#[test]
fn a_log_from_standard_input_gives_the_same_rows() {
    let home = home_of(&["plain"]);
    assert_eq!(export(&home).status, 0);
    let log = home.read("logs/plain.jsonl");
    assert_eq!(home.pipe(&["export", "-", "--out", "piped"], log.as_bytes()).status, 0);
    assert_eq!(home.read("piped/battles.csv"), home.read("out/battles.csv"));
}

/// The limit on a file's size stands in for a full disk. If its signal is not ignored, it kills.
#[cfg(unix)]
#[test]
fn a_full_disk_or_a_kill_leaves_the_earlier_export_as_it_was() {
    let home = home_of(&["plain"]);
    assert_eq!(export(&home).status, 0);
    let before = contents(&home);
    // Its decisions as JSON Lines take more room than all its rows do in the spool.
    home.copy("independent/all-fallback.jsonl", "logs/plain.jsonl");
    let gyoji = home.command(&[]).get_program().to_owned();
    let (mut failures, mut drafts_left) = (0, 0);
    // The limit rises until the export succeeds, so it stops the spool first, and then a table.
    'limits: for blocks in (1..).map(|step| step * 24) {
        for trap in ["", "trap '' XFSZ;"] {
            let script = format!("{trap} ulimit -c 0; ulimit -f {blocks}; exec \"$0\" \"$@\"");
            let mut command = std::process::Command::new("sh");
            command.args(["-c", &script]).arg(&gyoji).current_dir(home.path(""));
            let ended =
                command.args(["export", "logs", "--out", "out", "--force"]).output().unwrap();
            if ended.status.success() {
                break 'limits;
            }
            let mut after = contents(&home);
            if trap.is_empty() {
                drafts_left += after.extract_if(.., |name, _| name.starts_with(".draft-")).count();
            } else {
                assert_eq!(ended.status.code(), Some(2));
                assert!(String::from_utf8_lossy(&ended.stderr).contains("cannot write"));
                failures += 1;
            }
            assert!(after == before, "with room for {blocks} blocks");
        }
    }
    assert!(failures > 1 && drafts_left > 0, "{failures} failures, {drafts_left} drafts");
    assert!(contents(&home).keys().eq(before.keys()));
    assert_eq!(columns(&home, "games", &["fallbacks"]), [json!([72])]);
}
