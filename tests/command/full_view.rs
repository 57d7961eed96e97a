//! Land Wars with `view = "full"`.

use serde_json::{Value, json};

use crate::{league::*, provider::Answer, support::Home};

fn run(home: &Home, line: &str) -> crate::support::Run {
    home.run(&Vec::from_iter(line.split(' ')))
}

/// The header's `rules`, and the `view` of its set-up.
fn conditions(home: &Home, log: &str) -> Value {
    let header = records(home, log).remove(0);
    json!([header["rules"], header["setup"]["view"]])
}

#[test]
fn the_view_is_narrow_unless_the_roster_or_the_command_line_says_otherwise() {
    for (setting, option, expected) in [
        ("", "", json!([1, null])),
        ("view = 'full'", "", json!([3, "full"])),
        ("", " --view full", json!([3, "full"])),
        ("view = 'full'", " --view narrow", json!([1, null])),
    ] {
        let home = home_with(&format!("seats = ['bot:random']\n{setting}"));
        assert_ends(&run(&home, &(PLAY.join(" ") + option)), 0, "verified");
        assert_eq!(conditions(&home, LOG), expected);
        verified(&home, LOG);
    }
}

#[test]
fn a_view_that_the_game_lacks_is_refused() {
    let home = home_with("seats = ['bot:random']\nview = 'wide'");
    assert_ends(&home.run(PLAY), 2, "a view is narrow or full");
    assert_ends(&run(&home, "play skirmish --view full"), 2, "for Land Wars alone");
    home.write(FILE, "seats = ['bot:easy']\nview = 'full'");
    assert_ends(&home.run(&["play", "skirmish", "--roster", FILE]), 2, "has no `view`");
}

#[test]
fn a_program_gets_the_same_facts_as_data() {
    let home = Home::new();
    let keep = "import fs from 'node:fs';
        createInterface(process.stdin).on('line', (line) => fs.appendFileSync('asked.txt', line + '\\n'));\n";
    home.write("p.mjs", keep.to_owned() + include_str!("../../examples/programs/weakest.js"));
    let play = ["play", "landwars", "--view", "full", "--out", LOG, "--seat", "exec:node p.mjs"];
    assert_ends(&home.run(&play), 0, "verified");
    let (asked, log) = (records(&home, "asked.txt"), records(&home, LOG));
    for turn in 1..12 {
        let battles =
            log[turn]["events"].as_array().unwrap().iter().filter(|it| it["type"] == "battle");
        let told = asked[turn]["view"]["full"]["last_battles"].as_array().unwrap();
        let dice = |battle: &Value| json!([battle["from"], battle["to"], battle["rolls"]]);
        assert_eq!(Vec::from_iter(told.iter().map(dice)), Vec::from_iter(battles.map(dice)));
    }
}

#[test]
fn a_season_takes_its_view_from_its_file_and_says_when_that_changes() {
    let (home, provider) = (home_with(&roster("games = 1", &CANDIDATES)), field(|_| Answer::Sheet));
    assert_ends(&provider.run(&home, SEASON), 0, "The season is over");
    let is_full = |call: &crate::provider::Call| call.user.contains("This game has the full view");
    assert!(!calls(&provider).iter().any(is_full));
    home.write(FILE, roster("games = 2\nview = 'full'", &CANDIDATES));
    assert_ends(&provider.run(&home, SEASON), 0, "has the full view, which is rated apart");
    // The two candidates' checks have it too.
    assert_eq!(calls(&provider).iter().filter(|call| is_full(call)).count(), 72 + 2);
    assert_eq!(
        [1, 2].map(|it| conditions(&home, &game(it))),
        [json!([1, null]), json!([3, "full"])]
    );
    assert_eq!(verified(&home, "spring").len(), 2);
}

#[test]
fn a_league_keeps_its_view_and_is_rated_and_exported_apart() {
    let home = Home::new();
    let narrow = run(&home, "league landwars --json --games 2 --out logs/narrow").json();
    let full = run(&home, "league landwars --json --games 3 --out logs/full --view full").json();
    assert_ends(&run(&home, "league landwars --games 4 --out logs/full"), 2, "with the full view");

    let mut expected = narrow["players"].as_array().unwrap().clone();
    assert!(expected.iter().all(|player| player.get("view").is_none()));
    for mut player in full["players"].as_array().unwrap().clone() {
        assert_eq!(player["view"], "full");
        player["pool"] = 2.into();
        expected.push(player);
    }
    assert_eq!(run(&home, "ratings --json logs").json()["players"], json!(expected));
    assert_ends(&run(&home, "ratings logs"), 0, "Pool 2, with the full view\n");
    assert_ends(&run(&home, "ratings logs/full"), 0, "With the full view\n");

    assert_ends(&run(&home, "export logs --out out"), 0, "5 games");
    let games = records(&home, "out/games.jsonl");
    let view_of = |row: &Value| {
        let file = games.iter().find(|game| game["game"] == row["game"]).unwrap()["file"].as_str();
        file.unwrap().split(['/', '\\']).next().unwrap()
    };
    for table in ["games", "results", "decisions", "battles", "messages", "attitudes"] {
        let rows = records(&home, &format!("out/{table}.jsonl"));
        assert!(!rows.is_empty() && rows.iter().all(|row| row["view"] == view_of(row)), "{table}");
    }
}

/// A script behind a mock provider played them, with slips, drafts, long rejections and talk that is cut.
#[test]
fn the_prompts_of_the_kept_games_of_the_third_version_are_rebuilt_exactly() {
    for name in ["1-transcript-3", "2-transcript-3", "3-full-view"] {
        let log = crate::support::fixture(&format!("released/landwars-{name}.jsonl.gz"));
        assert_eq!(verified(&Home::new(), &log)[0]["replies"]["checked"], 72);
    }
}
