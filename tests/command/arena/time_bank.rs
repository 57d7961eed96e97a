//! `--time-bank`, across a kill.

use serde_json::json;

use super::{Client, Referee};
use crate::league::{records, wait_until};

/// The turn is longer than the bank, so a tick's deadline is all that is left of the bank.
fn left_after_a_tick(client: &mut Client) -> u64 {
    client.act(json!([]));
    client.read()["deadlineMs"].as_u64().unwrap()
}

#[test]
fn a_time_bank_is_not_refilled_on_resume() {
    let options = "--lockstep --turn-time 2h --time-bank 1h";
    let mut referee = Referee::start(&[], ["remote", "bot:idle"], options);
    let mut client = referee.join(0);
    assert_eq!(left_after_a_tick(&mut client), 3_600_000);
    std::thread::sleep(std::time::Duration::from_millis(100));
    let left = left_after_a_tick(&mut client);
    assert!(left < 3_599_950, "{left}");

    // The journal is written after every ten seconds of the match, which are 50 ticks.
    (0..50).for_each(|_| _ = left_after_a_tick(&mut client));
    wait_until(|| records(&referee.home, "g.jsonl.journal").len() > 1);
    let mut killed = referee.child.take().unwrap();
    killed.kill().unwrap();
    killed.wait().unwrap();

    referee.run(&["resume", "g.jsonl"], 1);
    // The journal keeps whole milliseconds.
    assert!(left_after_a_tick(&mut referee.join(0)) <= left + 1);
}
