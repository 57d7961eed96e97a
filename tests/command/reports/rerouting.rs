//! A name that its provider gives to another model.

use serde_json::{Value, json};

use super::{Report, reporting, rows_of_ash};
use crate::{
    league::{CANDIDATES, FILE, LOG, SEASON, SEATS, assert_ends},
    paid::{Game, PRICED, log_records, log_text, run},
    provider::Provider,
    support::{Home, Run},
};

const WITHIN_A_GAME: &str = "earlier in this game";
const BETWEEN_GAMES: &str = "in earlier games";

fn ratings(home: &Home, path: &str) -> Value {
    home.run(&["ratings", "--json", path]).json()
}

/// The label, the answering model and the number of games of each player named ash, by label.
fn ashes(game: Game, ratings: &Value) -> Value {
    let of_game = [ratings, &ratings["boards"][0], &ratings["skirmish"]][game as usize];
    let players = of_game["players"].as_array().unwrap().iter().filter(|it| it["name"] == "ash");
    let mut ashes =
        Vec::from_iter(players.map(|it| json!([it["label"], it["answered_by"], it["games"]])));
    ashes.sort_by_key(Value::to_string);
    ashes.into()
}

/// Plays a league on to so many games.
fn lengthen(game: Game, home: &Home, games: usize, report: Report) -> Run {
    let provider = reporting(game, move |_| report.clone());
    let played = run(&provider, home, &game.league(games, ""));
    assert_eq!(played.status, 0, "{}", played.stderr);
    played
}

fn noted(home: &Home) -> Vec<Value> {
    let records = log_records(home, LOG);
    let notes = records.iter().filter_map(|record| record["meta"]["answered_by"].as_array());
    notes.flatten().cloned().collect()
}

#[test]
fn a_game_in_which_the_model_changes_is_not_rated_and_the_operator_is_told_once() {
    const NEW: &str = "new\n\u{1b}[2J";
    for game in Game::ALL {
        let provider = reporting(game, move |call| {
            Report::by(if call.number <= game.trials_each() { "old" } else { NEW })
        });
        let home = game.home();
        let mut played = run(&provider, &home, &game.play(""));
        // The story of a scenario is wrapped to the terminal.
        played.stderr = Vec::from_iter(played.stderr.split_whitespace()).join(" ");
        assert_ends(
            &played,
            0,
            r#"ash: its provider says that "new\u{a}\u{1b}[2J" answered, and "old""#,
        );
        assert_ends(&played, 0, "The game is not rated: more than one model answered for ash");
        assert_eq!(played.stderr.matches(WITHIN_A_GAME).count(), 1, "{game:?}");
        assert!(!played.stderr.contains('\u{1b}'));
        assert_eq!(
            noted(&home),
            [json!({"seat": 0, "model": "old"}), json!({"seat": 0, "model": NEW})]
        );

        let withheld = gyoji_core::withhold(log_text(&home, LOG).unwrap().as_bytes());
        home.write("public.jsonl", withheld.unwrap().unwrap());
        for log in [LOG, "public.jsonl"] {
            let why = "is left out: more than one model answered for ash, by its provider's word";
            assert_ends(&home.run(&["ratings", log]), 2, why);
        }
        assert_eq!(home.run(&["export", "public.jsonl", "--out", "out"]).status, 0);
        let games = ["games", "scenario_games", "skirmish_games"][game as usize];
        assert!(home.read(&format!("out/{games}.jsonl")).contains(r#""unrated":"rerouted""#));
    }
}

#[test]
fn a_resumed_game_remembers_who_answered() {
    for game in Game::ALL {
        let (home, before) = (game.home(), reporting(game, |_| Report::by("old")));
        let cap = game.capped(2 * game.players().len());
        assert_ends(&run(&before, &home, &game.play(&cap)), 3, "is spent");
        let after = reporting(game, |_| Report::by("new"));
        let resumed = run(&after, &home, &format!("resume {LOG} --spending-cap 999"));
        assert_ends(&resumed, 0, r#""new" answered, and "old" earlier in this game"#);
        assert_eq!(noted(&home), ["old", "new"].map(|model| json!({"seat": 0, "model": model})));
    }
}

#[test]
fn another_host_is_recorded_and_is_no_other_player() {
    for game in Game::ALL {
        let host = |number: usize| Some(["South", "North"][number % 2]);
        let provider =
            reporting(game, move |call| Report { host: host(call.number), ..Report::by("m") });
        let home = game.home();
        let played = run(&provider, &home, &game.play(""));
        assert!(
            played.status == 0 && !played.stderr.contains("provider says"),
            "{}",
            played.stderr
        );
        let hosts = ["North", "South"].map(|host| json!({"seat": 0, "model": "m", "host": host}));
        assert_eq!(noted(&home), hosts);
        assert_eq!(ashes(game, &ratings(&home, LOG)), json!([["ash", "m", 1]]));
    }
}

#[test]
fn a_name_is_one_player_until_a_second_model_answers_to_it() {
    for game in Game::ALL {
        let home = game.home();
        let identities = || {
            assert_eq!(home.run(&["export", "spring", "--out", "out", "--force"]).status, 0);
            let table = ["results", "scenario_seats", "skirmish_slots"][game as usize];
            rows_of_ash(&home, table, &["identity"]).into_iter().map(|row| row[0].clone())
        };
        // A provider that names no model gives the same notes as an earlier release did.
        lengthen(game, &home, 1, Report::default());
        let asked_for = identities().next().unwrap();
        let alias = lengthen(game, &home, 2, Report::by("ash-2025"));
        assert!(!alias.stderr.contains("provider says"), "{}", alias.stderr);
        assert_ends(&alias, 0, "in the games that record it:\n  ash: ash-2025\n");
        assert_eq!(ashes(game, &ratings(&home, "spring")), json!([["ash", "ash-2025", 2]]));
        assert_eq!(Vec::from_iter(identities()), [asked_for.clone(), asked_for.clone()]);

        let rerouted = lengthen(game, &home, 4, Report::by("ash-2026"));
        assert_ends(
            &rerouted,
            0,
            r#"ash's provider says that "ash-2026" answered, and "ash-2025""#,
        );
        assert_eq!(rerouted.stderr.matches(BETWEEN_GAMES).count(), 1);
        let rated = ratings(&home, "spring");
        assert_eq!(
            ashes(game, &rated),
            json!([
                ["ash (answered by ash-2025)", "ash-2025", 1],
                ["ash (answered by ash-2026)", "ash-2026", 2],
                ["ash (answering model not recorded)", null, 1],
            ])
        );
        let opening = asked_for.as_str().unwrap().trim_end_matches(')');
        let endings =
            ["answering model not recorded", "answered by ash-2025", "answered by ash-2026"];
        let expected = [0, 1, 2, 2].map(|at| format!("{opening}, {})", endings[at]));
        assert_eq!(Vec::from_iter(identities()), expected);
        assert!(expected.iter().all(|identity| rated.to_string().contains(identity)));

        for log in (1..=4).map(|number| game.log(number)) {
            let withheld = gyoji_core::withhold(log_text(&home, &log).unwrap().as_bytes());
            home.write(&format!("public/{log}"), withheld.unwrap().unwrap());
        }
        let plan = std::path::Path::new(&game.log(1)).with_file_name("plan.json");
        let plan = plan.to_str().unwrap();
        home.write(&format!("public/{plan}"), home.read(plan));
        assert_eq!(ratings(&home, "public"), without_costs(rated));
    }
}

/// Only the private parts show what replies cost.
fn without_costs(ratings: Value) -> Value {
    match ratings {
        Value::Object(mut members) => {
            members.remove("cost_micros_per_game");
            members.into_iter().map(|(name, value)| (name, without_costs(value))).collect()
        }
        Value::Array(items) => items.into_iter().map(without_costs).collect(),
        other => other,
    }
}

#[test]
fn a_change_within_a_game_keeps_the_earlier_games_from_the_new_model() {
    let (game, home) = (Game::LandWars, Game::LandWars.home());
    lengthen(game, &home, 1, Report::default());
    let provider = reporting(game, |call| Report::by(if call.number < 5 { "old" } else { "new" }));
    assert_ends(&run(&provider, &home, &game.league(3, "--jobs 1")), 0, WITHIN_A_GAME);
    let rated = ratings(&home, "spring");
    let apart = json!([
        ["ash (answered by new)", "new", 1],
        ["ash (answering model not recorded)", null, 1]
    ]);
    assert_eq!(ashes(game, &rated), apart);
    let left_out = &rated["left_out"][0];
    assert_eq!(json!([left_out["why"], left_out["player"]]), json!(["rerouted", "ash"]));

    let evidence = home.run(&["evidence", "--json", "spring"]).json();
    assert_eq!(evidence["logs"][1]["left_out"], "rerouted");
    let players = evidence["players"].as_array().unwrap();
    assert_eq!(players.iter().filter(|player| player["name"] == "ash").count(), 2);
}

#[test]
fn a_season_that_is_started_again_tells_of_each_survivors_new_model() {
    let home = Home::new();
    let list = |key: &str, names: &[&str]| {
        let entry = |name| {
            format!("[[{key}]]\nname = '{name}'\nplayer = 'model:openai/{name}'\n{PRICED}\n")
        };
        String::from_iter(names.iter().map(entry))
    };
    let play_until = |games: usize, model: &'static str| {
        let provider = Provider::start();
        for name in SEATS.iter().chain(&CANDIDATES) {
            provider
                .model(name, move |call| Report::by(model).with(call, &call.sheet().to_string()));
        }
        let (seats, candidates) = (list("seats", &SEATS), list("candidates", &CANDIDATES));
        home.write(FILE, format!("pace = 'fast'\ngames = {games}\n{seats}{candidates}"));
        let played = provider.run(&home, SEASON);
        assert_ends(&played, 0, "The season is over");
        played.stderr.matches(BETWEEN_GAMES).count()
    };
    assert_eq!([play_until(1, "old"), play_until(2, "new")], [0, 5]);
    assert_eq!(ratings(&home, "spring")["players"].as_array().unwrap().len(), 12);
}
