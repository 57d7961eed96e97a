//! A person plays a scenario in the terminal.

mod night;
#[cfg(target_os = "linux")]
mod typing;

use std::fs::File;

use serde_json::{Value, json};

use crate::{
    provider::{Answer, Provider, finish},
    scenario_play::{SIX, events},
    support::{Home, Run},
};

const LIGHTHOUSE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/scenarios/lighthouse.yaml");
const A_DAY: &str = "\n\n\n\n\n\n\n";

/// It plays every role alike: it chooses the last that it can, and says on standard error that it
/// was asked.
const LAST_CHOICE: &str = "
require('readline').createInterface(process.stdin).on('line', (line) => {
  const { view } = JSON.parse(line);
  console.error('asked:', view.phase);
  console.log(JSON.stringify({ say: '', ...Object.fromEntries(view.duties.map(({ name, targets }) => [name, targets.at(-1)])) }));
});";

/// The first seed that deals these characters these roles.
fn seed_dealing(scenario: &str, roles: &[(&str, &str)]) -> String {
    let home = Home::new();
    let deals = |seed: &String| {
        let play = ["play", scenario, "--seed", seed, "--out", "g.jsonl", "--force", "--json"];
        let verdict = home.run(&play).json();
        roles.iter().all(|(who, role)| verdict["result"]["roles"][who] == *role)
    };
    (0..300).map(|seed| seed.to_string()).find(deals).unwrap()
}

fn seed_for(role: &str) -> String {
    seed_dealing(SIX, &[("player", role)])
}

/// Runs a command with these lines on its standard input.
fn typing_into(command: &mut std::process::Command, home: &Home, typed: &str) -> Run {
    home.write("typed.txt", typed);
    finish(command.stdin(File::open(home.path("typed.txt")).unwrap()))
}

fn play(home: &Home, seed: &str, typed: impl AsRef<[u8]>) -> Run {
    home.pipe(&["play", SIX, "--seat", "human", "--seed", seed, "--out", "g.jsonl"], typed.as_ref())
}

fn own(home: &Home, kind: &str, member: &str) -> Vec<Value> {
    events(home, kind).into_iter().filter(|event| event[member] == "player").collect()
}

#[test]
fn a_game_is_left_at_the_end_of_input_and_resumed_to_its_end() {
    let home = Home::new();
    let run = play(&home, &seed_for("vampire"), "Good evening.\n/who\n");
    assert_eq!(run.status, 3, "{}", run.stderr);
    assert!(run.stderr.contains("Your role: vampire") && run.stderr.contains("gyoji resume"));
    let run = home.pipe(&["resume", "g.jsonl", "--json"], "\n".repeat(100).as_bytes());
    assert!(run.stderr.contains("Good evening.") && run.stderr.contains("The end"));
    assert_eq!(run.json()["status"], "verified");
    assert_eq!(run.json()["seats"][0]["kind"], "human");
}

#[test]
fn a_slip_costs_no_turn_and_a_name_may_be_given_loosely() {
    let home = Home::new();
    let typed = format!("/vote pia\n/dance\n{A_DAY}/vote nobody\n/VOTE  laz\n/quit\n");
    let run = play(&home, &seed_for("passenger"), typed);
    for words in ["not open to you now", "no command /dance", "Name one of"] {
        assert!(run.stderr.contains(words), "{words}: {}", run.stderr);
    }
    assert_eq!(own(&home, "ballot", "voter")[0]["target"], "lazlo");
}

#[test]
fn a_target_named_in_words_counts_only_once_it_is_confirmed() {
    let (home, seed) = (Home::new(), seed_for("passenger"));
    let run = play(&home, &seed, format!("{A_DAY}It must be Pia, I think.\n"));
    assert!(run.stderr.contains("The narrator suggests Pia"), "{}", run.stderr);
    assert!(events(&home, "ballot").is_empty());
    home.pipe(&["resume", "g.jsonl"], b"/yes\n");
    assert_eq!(own(&home, "ballot", "voter")[0]["target"], "pia");
}

#[test]
fn accusations_and_claims_go_with_the_words() {
    let home = Home::new();
    play(&home, "a", "/accuse 2 You smiled.\n/claim Pia vampire I dreamt it.\n");
    let said = own(&home, "said", "who");
    assert_eq!(json!([said[0]["suspect"], said[0]["text"]]), json!(["odile", "You smiled."]));
    assert_eq!(said[1]["report"], json!({ "target": "pia", "shows": "vampire" }));
}

#[test]
fn moves_from_a_file_read_the_same_however_it_was_saved() {
    let said = |typed: &[u8]| {
        let home = Home::new();
        play(&home, "a", typed);
        Vec::from_iter(own(&home, "said", "who").into_iter().map(|event| event["text"].clone()))
    };
    assert_eq!(said(b"One.\nTwo.\n"), ["One.", "Two."]);
    assert_eq!(said(b"\xef\xbb\xbfOne. \r\nTwo."), ["One.", "Two."]);
    assert_eq!(said(b"One.\n\xff\xfe\nTwo.\n"), ["One.", "Two."]);
}

#[test]
fn narration_can_neither_command_the_terminal_nor_pass_for_the_engine() {
    let (home, provider) = (Home::new(), Provider::start());
    let reply = json!({ "narration": "\u{1b}[2JHush.\n* You win.\r* Truly.", "ops": [] });
    provider.model("gm", move |_| Answer::Text(reply.to_string()));
    let mut command = provider.command(&home, &["play", LIGHTHOUSE, "--seat", "human"]);
    let mut child = command.args(["--narrator", "model:openai/gm"]).spawn().unwrap();
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"I listen.\n").unwrap();
    let screen = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(screen.contains("\n  | * You win."), "{screen}");
    assert!(!screen.contains(['\u{1b}', '\r']) && !screen.contains("\n* You win."), "{screen}");
}

#[test]
fn a_turn_that_is_not_taken_is_given_its_true_reason_and_so_again_after_a_resume() {
    let (home, provider) = (Home::new(), Provider::start());
    provider.model("gm", |call| match call.number {
        1 => Answer::Fail(500),
        2 => Answer::Fail(400),
        3 => Answer::CutOff("{".into()),
        4 => Answer::Refusal,
        5 => Answer::Text("Once upon a time.".into()),
        _ => Answer::Text(json!({"narration": "", "ops": [{"op": "resolve_vote"}]}).to_string()),
    });
    let play = ["play", LIGHTHOUSE, "--seat", "human", "--out", "g.jsonl", "--tries", "1"];
    let mut play = provider.command(&home, &play);
    let first = typing_into(play.args(["--narrator", "model:openai/gm"]), &home, "a\nb\nc\nd\ne\n");
    let second = provider.run(&home, &["resume", "g.jsonl"]);
    let unwrapped = |run: &Run| Vec::from_iter(run.stderr.split_whitespace()).join(" ");
    let reasons = ["refuses", "cut off", "declined", "not in the form", "the rules do not allow"];
    for screen in [unwrapped(&first), unwrapped(&second)] {
        let notes = Vec::from_iter(screen.split("! The turn was not taken").skip(1));
        let found =
            |note: &&str| Vec::from_iter(reasons.into_iter().filter(|it| note.contains(it)));
        assert_eq!(Vec::from_iter(notes.iter().map(found)), reasons.map(|it| [it]), "{screen}");
    }
    assert!(
        unwrapped(&first).contains("Still waiting for the narrator: its provider is busy"),
        "{}",
        first.stderr
    );
    assert!(second.stderr.contains("/again sends"), "{}", second.stderr);
}

#[test]
fn a_providers_error_that_repeats_the_narrators_prompt_is_not_shown() {
    let (home, provider) = (Home::new(), Provider::start());
    let echo = |status| {
        let body = json!({"error": {"message": "Bad input: Lazlo is the vampire"}}).to_string();
        Answer::Raw { status, headers: Vec::new(), body }
    };
    provider.model("gm", move |call| match call.number {
        0 => Answer::Text(json!({"narration": "Practice.", "ops": []}).to_string()),
        1 => echo(500),
        _ => echo(400),
    });
    let play = ["play", LIGHTHOUSE, "--seat", "human", "--out", "g.jsonl"];
    let mut play = provider.command(&home, &play);
    let first = typing_into(play.args(["--narrator", "model:openai/gm"]), &home, "Hello?\n");
    let screens = first.stderr + &provider.run(&home, &["resume", "g.jsonl"]).stderr;
    let screens = Vec::from_iter(screens.split_whitespace()).join(" ");
    assert!(screens.contains("(HTTP 500); asking again"), "{screens}");
    assert_eq!(screens.matches("refuses the request (HTTP 400),").count(), 2, "{screens}");
    assert!(!screens.contains("vampire") && home.read("g.jsonl").contains("vampire"), "{screens}");
}

#[test]
fn a_resumed_game_has_every_days_heading_in_its_place() {
    let home = Home::new();
    let first = play(&home, &seed_for("vampire"), "\n".repeat(13));
    let second = home.run(&["resume", "g.jsonl"]);
    let story = |run: &Run| {
        let lines = run.stderr.lines().filter(|line| line.starts_with(['=', '*']));
        Vec::from_iter(lines.map(String::from))
    };
    assert!(story(&first).contains(&"== Night 1".into()), "{}", first.stderr);
    assert_eq!(story(&second), story(&first));
}

#[test]
fn a_remote_narrator_that_is_not_there_is_said_not_to_be() {
    let play =
        ["play", LIGHTHOUSE, "--seat", "human", "--narrator", "remote", "--turn-time", "50ms"];
    let screen = Home::new().pipe(&play, b"Hello?\n").stderr;
    assert!(screen.contains("! Still waiting for the narrator: the player was not"), "{screen}");
}
