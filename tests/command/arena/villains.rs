//! Whatever one player does, the other misses no tick.

use std::thread;

use serde_json::json;
use tungstenite::Message;

use super::{Client, Referee};

/// A second for each answer, so that a busy machine is not taken for a fault.
const REAL_TIME: &str = "--tick 1s --time-limit 4s --startup 5s";
#[cfg(unix)]
const READY: &str = r#"echo {\"t\":\"act\"}"#;

#[cfg(unix)]
#[test]
fn a_program_costs_its_opponent_no_tick() {
    let villains = [
        (r#"exec yes {\"t\":\"act\",\"tick\":0}"#, "garbled"),
        ("exec yes rubbish", "garbled"),
        (r#"yes | tr -d "\n""#, "late"),
        ("yes >&2; true", "late"),
        ("exec sleep 60", "late"),
        ("exit 1", "missing"),
    ];
    for (script, cause) in villains {
        let mut referee =
            Referee::start(&[], [&format!("exec:sh -c '{READY}; {script}'"), "remote"], REAL_TIME);
        referee.join(0).idle_to_the_end();
        assert_eq!(referee.result()["passes"], json!([3, 0]), "{script}");
        assert_eq!(referee.answers(0)[3], cause, "{script}");
    }
}

#[test]
fn a_remote_player_costs_its_opponent_no_tick() {
    fn flood(mut client: Client, message: Message) {
        while client.socket.send(message.clone()).is_ok() {}
    }
    let villains: [fn(Client); 4] = [
        |client| flood(client, Message::binary(vec![0xff; 1000])),
        |client| flood(client, Message::Ping("?".into())),
        |client| {
            flood(
                client,
                Message::text(
                    json!({"t": "act", "tick": 0, "actions": vec![json!({"do": "stop"}); 10_000]})
                        .to_string(),
                ),
            )
        },
        |client| flood(client, Message::text("[".repeat(5_000_000))),
    ];
    for (number, villain) in villains.into_iter().enumerate() {
        let (mut referee, [mut bad, good]) = Referee::for_two(&[], REAL_TIME);
        bad.act(json!([]));
        let bad = thread::spawn(move || villain(bad));
        good.idle_to_the_end();
        assert_eq!(referee.result()["passes"], json!([3, 0]), "villain {number}");
        bad.join().unwrap();
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_never_reads_holds_up_no_lockstep_match() {
    let mut referee = Referee::start(
        &[],
        [&format!("exec:sh -c 'while true; do {READY}; done'"), "bot:idle"],
        "--lockstep --time-limit 5m",
    );
    assert_eq!(referee.result()["passes"], json!([0, 0]));
}
