//! What is rated together, and what counts as evidence.

use std::fs;

use serde_json::{Value, json};

use super::{changed, high_card, league, log};

#[test]
fn scripts_are_rated_apart_from_their_namesakes_and_from_built_in_games() {
    let name = ("high-card", "landwars");
    let home = high_card(&[name]);
    home.write("other.js", changed(&[name, ("Bet on", "Wager on")]));
    // On one seed, these all have the same players and the same moves.
    for (out, words) in [
        ("all/a", &["game.js"][..]),
        ("all/b", &["other.js"]),
        ("all/c", &["game.js", "--option", "stake=2"]),
        ("all/d", &["landwars"]),
    ] {
        let run =
            home.run(&[&["league", "--seed", "a", "--games", "2", "--out", out], words].concat());
        assert_eq!(run.status, 0, "{}", run.stderr);
    }
    let rated = home.run(&["ratings", "all", "--json"]).json();
    let scripts = rated["scripts"].as_array().unwrap();
    assert_eq!((&rated["games"], &rated["left_out"], scripts.len()), (&json!(2), &json!([]), 3));
    assert!(scripts.iter().all(|it| it["name"] == "landwars" && it["games"] == 2));
    let hash = json!(gyoji::hash_file(&home.path("game.js")).unwrap());
    assert_eq!(scripts.iter().filter(|it| it["hash"] == hash).count(), 2);
}

#[test]
fn legs_with_the_same_moves_count_but_a_copy_and_half_a_deal_do_not() {
    let home = high_card(&[]);
    let rated = league(&home, "--seat bot:shy bot:shy bot:shy --games 6 --json").json();
    let players = rated["scripts"][0]["players"].as_array().unwrap();
    assert!(
        players
            .iter()
            .all(|it| it["rating"] == 1500 && it["mean_score"] == players[0]["mean_score"])
    );

    fs::copy(home.path(log(1)), home.path("out/z.jsonl")).unwrap();
    fs::remove_file(home.path(log(5))).unwrap();
    let run = home.run(&["ratings", "out", "--json"]);
    let rated = run.json();
    let why = Vec::from_iter(rated["left_out"].as_array().unwrap().iter().map(|log| &log["why"]));
    assert_eq!(why, ["unpaired", "unpaired", "copy"]);
    assert_eq!((run.status, &rated["scripts"][0]["games"]), (0, &json!(3)));
}

#[test]
fn one_game_played_over_and_over_is_no_more_evidence() {
    let home = high_card(&[("random.below(99) - 49", "7")]);
    let rate = |games| {
        league(&home, &format!("--seat bot:bold bot:shy --games {games} --json")).json()["scripts"]
            [0]
        .clone()
    };
    let (few, many) = (rate(2), rate(40));
    assert_eq!([&many["games"], &many["comparisons"], &many["repeats"]], [40, 2, 38]);
    for figure in ["rating", "rating_95", "mean_score", "mean_score_95"] {
        assert_eq!(few["players"][0][figure], many["players"][0][figure], "{figure}");
    }
    assert_eq!(many["players"][0]["mean_score"], 14.0);
}

#[test]
fn the_tables_give_the_ratings_mean_scores_again() {
    let home = high_card(&[("High Card", "=1+1")]);
    let rated = league(&home, "--seat COUNTER --games 4 --json").json();
    assert_eq!(home.run(&["export", "out", "--out", "t"]).status, 0);
    let rows = |table| {
        let lines = home.read(&format!("t/script_{table}.jsonl"));
        Vec::<Value>::from_iter(lines.lines().map(|line| line.parse().unwrap()))
    };
    let (games, seats, moves) = (rows("games"), rows("seats"), rows("moves"));
    assert_eq!([games.len(), seats.len(), moves.len()], [4, 8, 8]);
    assert_eq!((&games[0]["deal"], &games[0]["legs"]), (&games[1]["deal"], &json!(2)));
    for player in rated["scripts"][0]["players"].as_array().unwrap() {
        let own = seats.iter().filter(|row| row["identity"] == player["identity"]);
        assert_eq!(
            own.map(|row| row["score"].as_f64().unwrap()).sum::<f64>() / 4.0,
            player["mean_score"]
        );
    }
    let mut programs = moves.iter().filter(|row| row["player"] != "bold");
    assert!(
        programs.all(|row| row["move"] == "1" && row["source"] == "player" && row["replies"] == 1)
    );
    assert!(home.read("t/script_games.csv").contains(",'=1+1,"));
}
