//! `exec:` and `remote` seats.

use std::{
    io::{BufRead, BufReader},
    process::Child,
};

use serde_json::{Value, json};
use tungstenite::Message;

use crate::support::Home;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/programs/weakest.js");

/// Plays seat 0 with a script that is run for each question, with `ask`, `sheet` and `say` at hand.
fn play(script: &str, turn_time: &str) -> (Vec<Value>, String) {
    let home = Home::new();
    let program = format!(
        "const say = (value) => console.log(JSON.stringify(value));
         const sheet = {{ strategy: 'Wait.', attitudes: [1, 2, 3, 4, 5].map((seat) => ({{ seat, score: 0, reason: '-' }})) }};
         require('readline').createInterface(process.stdin).on('line', (line) => {{ const ask = JSON.parse(line); if (ask.t !== 'ask') return; {script} }});"
    );
    home.write("my bots/player.cjs", program);
    let run = home.run(&[
        "play",
        "landwars",
        "--out",
        "g.jsonl",
        "--turn-time",
        turn_time,
        "--seat",
        "exec:node 'my bots/player.cjs'",
    ]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    (turns(&home), run.stderr)
}

fn turns(home: &Home) -> Vec<Value> {
    assert_eq!(
        home.run(&["verify", "--json", "g.jsonl"]).json()["replies"],
        json!({"checked": 72, "unchecked": 0})
    );
    home.read("g.jsonl")
        .lines()
        .skip(1)
        .take(12)
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// One letter for each of seat 0's inputs: Player, Missing, Unavailable or Invalid.
fn sources(turns: &[Value]) -> String {
    turns
        .iter()
        .map(|turn| turn["inputs"][0]["why"].as_str().unwrap_or("p")[..1].to_uppercase())
        .collect()
}

#[test]
fn the_example_program_plays_a_whole_game_and_its_command_line_stays_private() {
    let home = Home::new();
    home.write("weakest.mjs", std::fs::read(EXAMPLE).unwrap());
    let verdict = home
        .run(&[
            "play",
            "landwars",
            "--json",
            "--out",
            "g.jsonl",
            "--seat",
            "exec:node weakest.mjs '' --key=hunter2",
        ])
        .json();
    assert_eq!(verdict["seats"][0], json!({"kind": "bot", "name": "weakest"}));
    assert_eq!(sources(&turns(&home)), "P".repeat(12));
    assert!(!home.read("g.jsonl").contains("hunter2"));
}

#[test]
fn a_rejected_program_gets_its_faults_as_data() {
    let script = "say(ask.rejection ? { ...sheet, strategy: JSON.stringify(ask.rejection.faults) } : { ...sheet, reinforce: [{ cell: 127, troops: 1 }] })";
    let (turns, _) = play(script, "1m");
    let faults: Value =
        serde_json::from_str(turns[0]["inputs"][0]["sheet"]["strategy"].as_str().unwrap()).unwrap();
    assert_eq!(
        faults,
        json!([{"member": "reinforce", "index": 0, "fault": "no_such_cell", "cell": 127}])
    );
}

#[test]
fn a_wrapped_reply_is_recorded_to_the_byte_even_if_it_is_empty() {
    let script = r"const text = ` Hmm.\n${JSON.stringify({ ...sheet, strategy: ask.reply_schema.type })}\n`;
        say({ id: ask.id, reply_text: ask.rejection ? text : '' })";
    let (turns, _) = play(script, "1m");
    let text = |at: usize| &turns[0]["private"]["seats"][0]["attempts"][at]["reply"]["text"];
    assert_eq!(text(0), "");
    assert!(text(1).as_str().is_some_and(|it| it.starts_with(" Hmm.\n{") && it.ends_with("}\n")));
    assert_eq!(turns[0]["inputs"][0]["sheet"]["strategy"], "object");
}

#[test]
fn a_program_that_stalls_dies_or_rambles_loses_only_that_turn() {
    let script = "switch (ask.view.turn) {
        case 2: return;
        case 4: process.exit(1);
        case 6: return console.log('x'.repeat(1 << 20));
        case 8: return process.stdout.write(Buffer.from([255, 0, 10]));
        case 10: console.log(); say({ ...sheet, id: ask.id - 1, strategy: 'Stale.' });
        default: say({ ...sheet, id: ask.id });
    }";
    let (turns, _) = play(script, "4s");
    assert_eq!(sources(&turns), "PMPUPIPIPPPP");
    assert_eq!(turns[5]["private"]["seats"][0]["attempts"][0]["reply"]["finish"], "cut_off");
    assert_eq!(turns[9]["inputs"][0]["sheet"]["strategy"], "Wait.");
}

#[test]
fn a_program_may_end_after_each_answer_and_what_it_prints_cannot_command_the_terminal() {
    let (turns, errors) = play(r"console.error('\x1b[2Jhello'); say(sheet); process.exit()", "1m");
    assert_eq!(sources(&turns), "P".repeat(12));
    assert!(errors.contains(r"player | \u{1b}[2Jhello") && !errors.contains('\u{1b}'), "{errors}");
}

#[test]
fn a_program_that_cannot_start_stops_the_game_before_it_begins() {
    let home = Home::new();
    let run =
        home.run(&["play", "landwars", "--out", "g.jsonl", "--seat", "exec:./no-such-program"]);
    assert!(
        run.status == 2 && run.stderr.contains("cannot start ./no-such-program"),
        "{}",
        run.stderr
    );
    assert!(!home.path("g.jsonl").exists());
}

pub fn start_remote(home: &Home, arguments: &[&str]) -> (Child, String) {
    let mut referee = home.command(arguments).spawn().unwrap();
    let mut lines = BufReader::new(referee.stderr.take().unwrap()).lines().map(Result::unwrap);
    let address = lines.find_map(|line| Some(line[line.find("ws://")?..].to_owned())).unwrap();
    (referee, address)
}

/// Connects, answers until `turn` is asked, and hangs up.
fn answer_until(address: &str, turn: u64) {
    let (mut socket, _) = tungstenite::connect(address).unwrap();
    while let Ok(Message::Text(text)) = socket.read() {
        let ask: Value = serde_json::from_str(&text).unwrap();
        if ask["t"] == "end" || ask["view"]["turn"] == turn {
            return;
        }
        let attitudes: Vec<_> =
            (1..6).map(|seat| json!({"seat": seat, "score": 0, "reason": "-"})).collect();
        socket
            .send(Message::text(
                json!({"id": ask["id"], "strategy": "Wait.", "attitudes": attitudes}).to_string(),
            ))
            .unwrap();
    }
}

#[test]
fn a_remote_player_keeps_its_seat_through_a_dropped_line_and_a_restarted_referee() {
    let home = Home::new();
    home.write(
        "r.toml",
        "listen = '127.0.0.1:0'\nseats = [{ player = 'remote', name = 'Ada', kind = 'human' }]",
    );
    let (mut referee, address) =
        start_remote(&home, &["play", "landwars", "--roster", "r.toml", "--out", "g.jsonl"]);
    let refused = tungstenite::connect(format!("{address}0")).unwrap_err();
    assert!(matches!(refused, tungstenite::Error::Http(response) if response.status() == 401));
    answer_until(&address, 3);
    answer_until(&address, 6);
    referee.kill().unwrap();
    referee.wait().unwrap();

    let (mut referee, again) = start_remote(&home, &["resume", "g.jsonl"]);
    let token = address.split_once("token=").unwrap().1;
    assert!(again.ends_with(token));
    answer_until(&again, 13);
    assert!(referee.wait().unwrap().success());
    assert_eq!(sources(&turns(&home)), "P".repeat(12));
    assert!(!home.read("g.jsonl").contains(token));
}

#[test]
fn a_remote_player_that_never_connects_is_unavailable() {
    let home = Home::new();
    home.write("r.toml", "listen = '127.0.0.1:0'\nseats = ['remote']\nturn_time = '20ms'");
    home.run(&["play", "landwars", "--roster", "r.toml", "--out", "g.jsonl"]);
    assert_eq!(sources(&turns(&home)), "U".repeat(12));
}

#[test]
fn a_connection_that_loses_its_seat_is_told_so() {
    let home = Home::new();
    home.write("r.toml", "listen = '127.0.0.1:0'\nseats = ['remote']");
    let (mut referee, address) = start_remote(&home, &["play", "landwars", "--roster", "r.toml"]);
    let (mut first, _) = tungstenite::connect(&address).unwrap();
    assert!(first.read().unwrap().is_text());
    answer_until(&address, 13);
    let code = std::iter::from_fn(|| first.read().ok()).find_map(|message| match message {
        Message::Close(frame) => Some(u16::from(frame?.code)),
        _ => None,
    });
    assert_eq!((code, referee.wait().unwrap().success()), (Some(4000), true));
}

/// Plays a remote seat that gives no `id` up to turn 5. On each question, it answers those of the
/// turns that `answers` gives. Returns the turns that it lost, and how many questions it was sent.
fn play_without_ids(answers: fn(u64) -> Vec<u64>) -> (Vec<u64>, u32) {
    let home = Home::new();
    home.write("r.toml", "listen = '127.0.0.1:0'\nseats = ['remote']\nturn_time = '4s'");
    let (mut referee, address) =
        start_remote(&home, &["play", "landwars", "--roster", "r.toml", "--out", "g.jsonl"]);
    let (mut socket, _) = tungstenite::connect(address).unwrap();
    let attitudes: Vec<_> =
        (1..6).map(|seat| json!({"seat": seat, "score": 0, "reason": "-"})).collect();
    let mut questions = 0;
    while let Ok(Message::Text(text)) = socket.read() {
        let ask: Value = serde_json::from_str(&text).unwrap();
        let Some(turn) = ask["view"]["turn"].as_u64() else { break };
        questions += 1;
        for meant in answers(turn) {
            let mut sheet = json!({"strategy": meant.to_string(), "attitudes": attitudes});
            if turn > 5 {
                sheet["id"] = ask["id"].clone();
            }
            socket.send(Message::text(sheet.to_string())).unwrap();
        }
    }
    assert!(referee.wait().unwrap().success());
    let mut lost = Vec::new();
    for (turn, record) in (1..).zip(turns(&home)) {
        match record["inputs"][0]["sheet"]["strategy"].as_str() {
            Some(meant) => assert_eq!(meant, turn.to_string(), "an answer to another question"),
            None => lost.push(turn),
        }
    }
    (lost, questions)
}

#[test]
fn a_late_remote_answer_with_no_id_is_not_played_for_the_next_question() {
    let late = |turn| match turn {
        2 => vec![],
        3 => vec![2, 3],
        _ => vec![turn],
    };
    assert_eq!(play_without_ids(late), (vec![2], 12));
}

#[test]
fn a_remote_player_that_is_late_twice_catches_up_and_is_given_no_extra_work() {
    let late = |turn| match turn {
        2 => vec![],
        3 => vec![2],
        4 => vec![3, 4],
        _ => vec![turn],
    };
    assert_eq!(play_without_ids(late), (vec![2, 3], 12));
}

#[test]
fn a_remote_player_that_gives_no_id_and_skips_a_question_plays_on() {
    let skipping = |turn| if turn == 2 { vec![] } else { vec![turn] };
    assert_eq!(play_without_ids(skipping), (vec![2, 3], 14));
}
