//! Nobody gains by looking at a site: logs are held back, and a season tells what they would show.

use std::fs;

use gyoji_core::unpack;
use serde_json::{Value, json};

use crate::{
    league::{self, Referee, assert_ends, records, verified, wait_until},
    provider::Answer,
    stored,
    support::Home,
};

const WEAKEST: &str = include_str!("../../examples/programs/weakest.js");

/// The names that a site shows and holds back. `publish` and `serve` must agree in every byte.
fn listed(home: &Home, folder: &str, flags: &[&str]) -> [Vec<String>; 2] {
    assert_ends(
        &home.run(&[&["publish", folder, "--out", "site"], flags].concat()),
        0,
        "Published",
    );
    let server = home.serve(&[&["serve", folder], flags].concat());
    let shelf = |json: &[u8]| serde_json::from_slice::<Value>(json).unwrap()[0].take();
    let published = shelf(home.read("site/games.json").as_bytes());
    assert_eq!(published, shelf(&server.get("games.json").unwrap()));
    ["games", "held_back"].map(|list| {
        let name = |entry: &Value| {
            let address = entry["log"].as_str().unwrap();
            let file = fs::read(home.path("site").join(address)).unwrap();
            assert_eq!(server.get(address).unwrap(), file);
            let is_note = *unpack(&file).unwrap() == *b"{\"type\":\"held_back\"}\n";
            assert_eq!(is_note, list == "held_back", "{address}");
            entry["title"].as_str().unwrap().to_owned()
        };
        published[list].as_array().unwrap().iter().map(name).collect()
    })
}

#[test]
fn a_running_game_is_held_back_exactly_where_a_seat_could_look() {
    let (home, provider) = (Home::new(), league::field(|_| Answer::Sheet));
    home.write("weakest.mjs", WEAKEST);
    for (name, seat) in [
        ("bots", "'bot:sniper'"),
        ("model", "'model:openai/ash'"),
        ("person", "{ player = 'remote', kind = 'human' }"),
        ("program", "'exec:node weakest.mjs'"),
        ("wrapped", "{ player = 'exec:node weakest.mjs', kind = 'model' }"),
    ] {
        // At the clock's pace, turn 1 lasts until the referee is killed.
        let settings = format!("logs = 'games/{name}'\nlisten = '127.0.0.1:0'");
        home.write("s.toml", format!("{settings}\nseats = [{seat}]"));
        let mut referee = Referee::start(provider.command(&home, &["season", "s.toml"]));
        referee.hear("Turn 1 of 12");
    }
    let named =
        |names: &[&str]| Vec::from_iter(names.iter().map(|it| format!("{it}/game-0001.jsonl")));
    let expected = [named(&["bots", "model"]), named(&["person", "program", "wrapped"])];
    assert_eq!(listed(&home, "games", &["--trust-players"]), [expected.concat(), vec![]]);
    // What was given out is taken back, and a copy of a log is held back without its journal too.
    fs::remove_file(home.path("games/program/game-0001.jsonl.journal")).unwrap();
    assert_eq!(listed(&home, "games", &[]), expected);
    assert_eq!(listed(&home, "games", &["--private"]), expected);

    assert_ends(&home.run(&["verify", "site/logs/program"]), 3, "holds the log back");
    let page = ["publish", "games/program", "--single-file", "--out", "page.html"];
    assert_ends(&home.run(&page), 2, "could look");
}

#[test]
fn a_watched_site_gets_the_game_when_it_is_over() {
    let home = stored::home();
    let mut watcher =
        Referee::start(home.command(&["publish", "match.jsonl", "--out", "site", "--watch"]));
    watcher.hear("match.jsonl is held back");
    home.write("swarm.js", include_str!("../../examples/bots/swarm.js"));
    assert_eq!(home.run(&["resume", "match.jsonl"]).status, 0);
    wait_until(|| home.read("site/logs/match.jsonl") == home.read("match.jsonl"));
    wait_until(|| home.read("site/games.json").contains("\"held_back\": []"));
}

#[test]
fn a_game_that_is_held_back_does_not_replace_another() {
    let home = stored::home();
    home.copy("independent/plain.jsonl", "other/village.jsonl");
    home.run(&["publish", "other", "--out", "site"]);
    assert_ends(&home.run(&["publish", "village.jsonl", "--out", "site"]), 2, "another game");
}

#[test]
fn a_leagues_match_is_held_back_until_the_other_on_its_seed_is_over() {
    let home = Home::new();
    let play = |folder: &str, games: u32, seat: &str| {
        let league = format!("league skirmish --time-limit 10s --out {folder} --games {games}");
        home.run(&Vec::from_iter(league.split(' ').chain(["--seat", seat, "bot:idle"])));
    };
    let named =
        |games: &[u32]| Vec::from_iter(games.iter().map(|it| format!("game-{it:04}.jsonl.gz")));
    play("cup", 3, "exec:true");
    assert_eq!(listed(&home, "cup", &[]), [named(&[1, 2]), named(&[3])]);
    play("cup", 4, "exec:true");
    home.write("cup/game-0001.jsonl.gz.journal", "");
    assert_eq!(listed(&home, "cup", &[]), [named(&[3, 4]), named(&[1, 2])]);
    assert_eq!(listed(&home, "cup", &["--trust-players"]), [named(&[2, 3, 4]), named(&[1])]);

    fs::remove_dir_all(home.path("site")).unwrap();
    play("bots", 1, "bot:easy");
    assert_eq!(listed(&home, "bots", &[]), [named(&[1]), vec![]]);
}

#[test]
fn a_season_that_a_program_may_join_tells_its_models_the_resources() {
    let program = "[[candidates]]\nplayer = 'exec:node weakest.mjs'\n";
    for (more, rules) in [("", 1), (program, 2)] {
        let home = league::home_with(&(league::roster("games = 2", &league::CANDIDATES) + more));
        home.write("weakest.mjs", WEAKEST);
        let provider = league::field(|_| Answer::Sheet);
        assert_ends(&provider.run(&home, league::SEASON), 0, "The season is over");
        assert!(verified(&home, "spring").iter().all(|verdict| verdict["rules"] == rules));

        let header = &records(&home, &league::game(2))[0];
        let transcript = &header["private"]["transcript"];
        assert_eq!(transcript["version"], "gyoji-landwars-3");
        assert_eq!(transcript["briefing"].as_str().unwrap().contains("cannot see"), rules == 1);
        let last_turns = league::calls(&provider).into_iter().filter(|call| call.turn() == 12);
        let told = Vec::from_iter(last_turns.map(|call| call.user.contains("All resource cells")));
        assert!(told.len() >= 11 && told.iter().all(|&told| told == (rules == 2)));
    }
}

#[test]
fn a_released_season_ends_its_game_under_rules_1_and_begins_the_next_under_rules_2() {
    let home = stored::home();
    home.write("weakest.mjs", WEAKEST);
    let joined = "candidates = ['exec:node weakest.mjs', ";
    let file = home.read("season.toml").replace("candidates = [", joined);
    home.write("season.toml", file + "pace = 'fast'\n");
    assert_ends(&home.run(&["season", "season.toml"]), 0, "The season is over");
    let rules = verified(&home, "season").into_iter().map(|mut verdict| verdict["rules"].take());
    assert_eq!(Value::from_iter(rules), json!([1, 1, 2]));
}

#[test]
fn the_prompts_of_a_kept_season_under_rules_2_are_rebuilt_exactly() {
    let home = Home::new();
    for name in ["landwars-2-season-1.jsonl.gz", "landwars-2-season-2.jsonl.gz"] {
        home.copy(&format!("released/{name}"), &format!("kept/{name}"));
    }
    assert_eq!(verified(&home, "kept").len(), 2);
}
