//! A season with a `start`. The clock stands still, and is moved on between one referee and the next.

use std::time::UNIX_EPOCH;

use serde_json::{Value, json};

use super::{command_at, run_at};
use crate::{
    league::{self, Referee, assert_ends, home_with, verified},
    provider::Answer,
    support::Home,
};

const BOTS: &str = "seats = ['bot:random']\ncandidates = ['bot:sniper', 'bot:closer']";

/// A time in March 2030, such as "01T09:00:00".
fn at(time: &str) -> i64 {
    let time = humantime::parse_rfc3339(&format!("2030-03-{time}Z")).unwrap();
    time.duration_since(UNIX_EPOCH).unwrap().as_secs() as i64
}

fn season_at(time: &str, home: &Home) -> Referee {
    Referee::start(command_at(at(time), home, "season spring.toml"))
}

/// What the site says comes next.
fn next(home: &Home) -> Value {
    let list = home.serve(&["serve", "spring"]).get("games.json").unwrap();
    serde_json::from_slice::<Value>(&list).unwrap()[0]["site"]["next"].take()
}

#[test]
fn turns_keep_to_the_timetable_through_a_late_start_and_restarts_and_no_day_is_lost() {
    let home = home_with(&format!("start = '18:00 UTC+9'\n{BOTS}"));
    season_at("01T07:30:00", &home).hear("game 1 begins at 2030-03-01T09:00:00Z, in 1h 30m");
    assert_eq!(next(&home), json!({ "game": "2030-03-01T09:00:00Z" }));
    season_at("01T09:20:00", &home).hear("Turn 1 of 12 closes at 2030-03-01T11:00:00Z");
    assert_eq!(next(&home), json!({ "turn": "2030-03-01T11:00:00Z" }));

    let mut referee = season_at("01T15:30:00", &home);
    referee.hear("Turn 2 of 12 is late, and closes by 2030-03-01T16:30:00Z");
    referee.hear("Turn 4 of 12 closes at 2030-03-01T17:00:00Z");
    drop(referee);
    let mut referee = season_at("02T09:00:40", &home);
    referee.hear("Game 2: ");
    referee.hear("Turn 1 of 12 closes at 2030-03-02T11:00:00Z");
    verified(&home, &league::game(1));
}

#[test]
fn a_fast_season_plays_one_game_a_day_and_can_be_run_by_cron() {
    let home = home_with(&format!("start = '9am UTC'\npace = 'fast'\ngames = 2\n{BOTS}"));
    let run = |time| run_at(at(time), &home, "season spring.toml --no-wait");
    assert_ends(&run("01T10:30:00"), 3, "paused: game 1 begins at 2030-03-02T09:00:00Z");
    for time in ["02T09:00:01", "02T09:30:00"] {
        assert_ends(&run(time), 3, "paused: game 2 begins at 2030-03-03T09:00:00Z");
    }
    assert_ends(&run("03T09:00:00"), 0, "The season is over, after game 2");
    assert_eq!(next(&home), Value::Null);
}

#[test]
fn a_waiting_season_follows_an_edit_and_a_held_back_game_tells_its_next_turn() {
    let roster = |start| format!("start = '{start} UTC'\nseats = ['exec:true']");
    let home = home_with(&roster("21:00"));
    let mut referee = season_at("01T09:00:00", &home);
    referee.hear("in 12h");
    home.write(league::FILE, roster("09:00"));
    referee.hear("Turn 1 of 12 closes at");
    assert_eq!(next(&home), json!({ "turn": "2030-03-01T11:00:00Z" }));
    assert_ends(&home.run(&["publish", "spring", "--out", "site"]), 0, "is held back");
}

#[test]
fn a_model_that_cannot_play_is_found_out_before_the_wait() {
    let home = home_with("start = '09:00 UTC'\nseats = ['model:openai/misspelt']");
    let provider = league::field(|_| Answer::Sheet);
    let mut referee = provider.command(&home, league::SEASON);
    referee.envs(
        command_at(at("01T12:00:00"), &home, "season")
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    Referee::start(referee).hear("misspelt (seat 0) cannot play");
}
