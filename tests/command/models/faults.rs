//! Providers that are busy, broken or silent.

use std::{net::TcpListener, time::Duration};

use serde_json::json;

use super::{AMPLE, Table, assert_says, on_turn_2, once_each, raw};
use crate::provider::{Answer, finish};

#[test]
fn the_stated_delay_is_kept() {
    let delay = Duration::from_millis(1500);
    let table = Table::of_each("", once_each(vec![Answer::Busy(Some(delay))]));
    let game = table.play(AMPLE);
    for turn in game.turns(2) {
        turn.assert_played_at_first_try();
        assert!(turn.calls[1].at - turn.calls[0].at >= delay);
    }
    assert_says(&game.run.stderr, "asking again in 1.5s");
}

#[test]
fn a_passing_fault_does_not_use_up_the_second_try() {
    let faults = vec![
        Answer::Busy(None),
        Answer::Fail(500),
        Answer::Fail(529),
        Answer::Disconnect,
        raw(502, &[], "<html>Bad gateway</html>"),
        raw(200, &[("content-type", "application/json")], "{\"choi"),
        raw(200, &[], json!({"error": {"code": 429, "message": "Upstream is busy"}})),
        raw(
            402,
            &[("retry-after", "0")],
            json!({"error": {"code": 402, "message": "Credit is held"}}),
        ),
        raw(400, &[("x-should-retry", "true")], "Try again"),
        Answer::Endless,
    ];
    let table = Table::of_each("", once_each(faults.clone()));
    let game = table.play(AMPLE);
    for turn in (2..2 + faults.len()).flat_map(|turn| game.turns(turn)) {
        turn.assert_played_at_first_try();
        assert_eq!(turn.calls.len(), 2);
        assert_eq!(turn.calls[0].body, turn.calls[1].body);
    }
}

#[test]
fn what_waiting_cannot_mend_is_not_asked_again() {
    let cases = [
        (Answer::Busy(Some(Duration::from_mins(10))), "past the deadline"),
        (Answer::Fail(400), "HTTP 400"),
        (raw(500, &[("x-should-retry", "false")], "No"), "HTTP 500"),
    ];
    let table = Table::of_each("", once_each(cases.iter().map(|case| case.0.clone()).collect()));
    let game = table.play(AMPLE);
    for (number, (_, words)) in (2..).zip(cases) {
        for turn in game.turns(number) {
            turn.assert_fell_back("unavailable");
            assert_eq!((turn.calls.len(), turn.attempts.len()), (1, 0));
            assert_says(turn.silence, words);
        }
    }
}

#[test]
fn a_provider_that_keeps_failing_is_asked_ever_more_slowly() {
    let table = Table::of_each("", on_turn_2(Answer::Fail(503)));
    for turn in table.play("5s").turns(2) {
        turn.assert_fell_back("unavailable");
        assert_says(turn.silence, "HTTP 503");
        for (earlier, pair) in turn.calls.windows(2).enumerate() {
            assert!(pair[1].at - pair[0].at >= Duration::from_millis(200 << earlier));
        }
    }
}

#[test]
fn a_request_that_hangs_misses_only_its_turn() {
    let table = Table::of_each("", on_turn_2(Answer::Hang));
    let game = table.play("5s");
    game.turns(2).iter().for_each(|turn| turn.assert_fell_back("missing"));
    game.turns(3).iter().for_each(|turn| turn.assert_played_at_first_try());
}

#[test]
fn a_request_past_its_own_time_limit_is_sent_again() {
    let table = Table::of_each("request_timeout = '2s'", once_each(vec![Answer::Hang]));
    for turn in table.play(AMPLE).turns(2) {
        turn.assert_played_at_first_try();
        assert!(turn.calls.len() >= 2);
    }
}

#[test]
fn an_address_where_nothing_listens_stops_the_game_before_turn_1() {
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let table = Table::of_one("llamacpp", &format!("base_url = 'http://{closed}'"));
    let run = finish(&mut table.play_command("3s"));
    assert_eq!((run.status, table.home.path("game.jsonl").exists()), (2, false));
    assert_says(&run.stderr, "cannot be reached");
}

#[test]
fn an_address_that_is_no_api_stops_the_game_before_turn_1() {
    let table = Table::of_one("openai", "");
    table.provider.model("m", |_| raw(200, &[("content-type", "text/html")], "<html>Welcome"));
    assert_says(&table.refusal(|command| command), "format");
}

#[test]
fn a_response_with_no_choices_is_asked_for_until_it_has_one() {
    let table = Table::of_one("openai", "");
    table.provider.model("m", |call| match call.number {
        2..5 => raw(200, &[], json!({"id": "gen-1", "choices": null})),
        _ => Answer::Sheet,
    });
    let game = table.play(AMPLE);
    game.turn("m", 2).assert_played_at_first_try();
    assert_eq!(game.turn("m", 2).calls.len(), 4);
}

#[test]
fn a_stream_that_fails_or_stops_midway_is_asked_for_again() {
    let stream = |events: &str| raw(200, &[("content-type", "text/event-stream")], events);
    let start = r#"data: {"type":"content_block_delta","delta":{"text":"{}"}}"#;
    let error =
        r#"data: {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}"#;
    let table = Table::of_one("anthropic", "");
    table
        .provider
        .model("m", once_each(vec![stream(start), stream(&format!("{start}\n\n{error}\n\n"))]));
    let game = table.play(AMPLE);
    for turn in [2, 3].map(|turn| game.turn("m", turn)) {
        turn.assert_played_at_first_try();
        assert_eq!(turn.calls.len(), 2);
    }
    assert_says(&game.run.stderr, "Overloaded");
}

#[test]
fn a_response_that_never_ends_is_cut_at_its_limit() {
    let table = Table::of_one("openai", "");
    table.provider.model("m", |_| Answer::Endless);
    assert_says(&table.refusal(|command| command), "more than 32 MiB");
}
