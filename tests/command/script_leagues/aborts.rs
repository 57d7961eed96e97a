//! Leagues whose script throws.

use std::fs;

use serde_json::{Value, json};

use super::{high_card, league, log};
use crate::support::Home;

const APPLY: &str =
    "(state, moves) => ({ ...state, bets: [...state.bets, moves[state.bets.length]] });";

/// Its second turn throws whenever `condition` holds.
fn throwing(condition: &str) -> Home {
    let apply = format!(
        "(state, moves) => {{ if (state.bets.length && {condition}) throw new Error('no <b>luck'); \
         return {{ ...state, bets: [...state.bets, moves[state.bets.length]] }}; }};"
    );
    high_card(&[(APPLY, &apply)])
}

/// The second leg of each deal is aborted, or else the first.
pub fn with_one_leg_aborted(players: &str) -> (Home, Value) {
    let home = throwing("moves[1] === 2");
    home.write("game.js", home.read("game.js").replace("card > 0", "true"));
    let run = league(
        &home,
        &format!("--seat {players} bot:bold bot:shy --seat-count 2 --games 6 --json"),
    );
    assert_eq!(run.status, 0, "{}", run.stderr);
    let rated = run.json();
    (home, rated)
}

fn aborted(rated: &Value) -> Vec<u32> {
    let games = rated["coverage"]["plans"][0]["aborted"].as_array().unwrap();
    games.iter().map(|game| game["number"].as_u64().unwrap() as u32).collect()
}

#[test]
fn an_abort_is_recorded_and_accounted_for_and_its_deal_does_not_count() {
    for player in ["bot:shy", "COUNTER"] {
        let (home, rated) = with_one_leg_aborted(player);
        let left_out = rated["left_out"].as_array().unwrap();
        let count = |why: &str| left_out.iter().filter(|log| log["why"] == why).count();
        assert_eq!((count("aborted"), count("unpaired"), left_out.len()), (2, 2, 4), "{rated}");
        assert_eq!(
            [&rated["scripts"][0]["games"], &rated["coverage"]["plans"][0]["played"]],
            [2, 4]
        );

        let first = log(aborted(&rated)[0]);
        let note = home.read(&format!("{first}.aborted"));
        assert!(
            note.contains("in apply(), at line 6") && note.contains("turn 2  seat 1: 2"),
            "{note}"
        );
        assert_eq!(home.run(&["verify", &first, "--json"]).json()["turns"], 1);
        let plan = rated["coverage"]["plans"][0]["digest"].as_str().unwrap();
        let verified = home.run(&["verify", "out", "--plan", plan]);
        assert!(
            verified.status == 3 && verified.stdout.contains("; aborted: "),
            "{}",
            verified.stdout
        );
        assert!(
            verified.stdout.contains("was aborted. Its referee says: the script failed in apply()")
        );

        let again = league(
            &home,
            &format!("--seat {player} bot:bold bot:shy --seat-count 2 --games 6 --json"),
        );
        assert!(again.stderr.contains("No game was played now"), "{}", again.stderr);
        assert_eq!(again.json(), rated);
        assert!(again.stderr.contains(&format!("{first} is left out: its game was aborted.\n")));
    }
}

/// The player makes a second link to the journal, which so keeps all that was ever written to it.
#[test]
fn a_journal_that_outlives_its_abort_is_cleared_away() {
    let home = throwing("true");
    let keep = "require('node:fs').linkSync('out/game-0001.jsonl.journal', 'kept'); console.log";
    home.write(
        "counter.cjs",
        super::COUNTER
            .replace("console.log", keep)
            .replace("\"ask\") ", "\"ask\") { ")
            .replace("` }));", "` })); }"),
    );
    let words = "--seat COUNTER --games 1";
    assert!(league(&home, words).stderr.contains("The game is aborted"));
    let (journal, note) = (home.path("out/game-0001.jsonl.journal"), "out/game-0001.jsonl.aborted");
    let (written, played) = (home.read(note), home.read(&log(1)));
    for is_noted in [true, false] {
        fs::copy(home.path("kept"), &journal).unwrap();
        if !is_noted {
            fs::remove_file(home.path(note)).unwrap();
        }
        let run = league(&home, words);
        assert!(run.stderr.contains("0 of 1 planned games; aborted: 1"), "{}", run.stderr);
        assert!(!journal.exists());
        assert_eq!((home.read(note), home.read(&log(1))), (written.clone(), played.clone()));
    }
}

#[test]
fn a_throw_in_setup_aborts_only_the_games_of_its_seed() {
    let home = high_card(&[("random.below(99) - 49", "(random.below(4) || no.such.thing)")]);
    let mut all = Vec::new();
    for (out, player) in [("bots", "bot:shy"), ("program", "exec:node counter.cjs")] {
        let run = home.run(&[
            "league", "game.js", "--out", out, "--games", "10", "--seed", "a", "--seat", player,
            "--json",
        ]);
        let (rated, games) = (run.json(), aborted(&run.json()));
        assert_eq!(rated["scripts"][0]["games"], 10 - games.len());
        assert_eq!(rated["coverage"]["plans"][0]["missing"], json!([]));
        all.push(games);
    }
    assert!(!all[0].is_empty() && all[0] == all[1], "{all:?}");

    let run = league(&high_card(&[("random.below(99) - 49", "no.such.thing")]), "");
    assert!(run.status == 2 && run.stderr.contains("in setup(), at line 2"), "{}", run.stderr);
}

#[test]
fn a_league_stops_if_every_game_aborts() {
    let home = throwing("true");
    let run = league(&home, "--games 100 --jobs 1");
    assert!(
        run.status == 2 && run.stderr.contains("all 6 games of this run were aborted"),
        "{}",
        run.stderr
    );
    assert!(home.path(log(6)).exists() && !home.path(log(7)).exists());
}
