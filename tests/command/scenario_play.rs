//! `gyoji play PATH` and `gyoji resume`, with every kind of seat but a person's.

use std::{
    sync::{Mutex, mpsc},
    time::Duration,
};

use serde_json::{Value, json};

use crate::{
    provider::{Answer, Call, Provider, Wire},
    support::{Home, Run},
};

pub const SIX: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/scenarios/six.en.yaml");
pub const NINE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/scenarios/nine.en.yaml");
const FOLLOWER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/programs/follower.js");

/// It ends on the first turn after the player has the key.
const CELLAR: &str = "
title: The cellar
start: cellar
locations: { cellar: { description: It is dark., items: { key: { kind: always } } } }
goal: { kind: has_item, item: key }
";

fn proposal(narration: &str, ops: Value) -> Answer {
    Answer::Text(json!({"narration": narration, "ops": ops, "summary": ""}).to_string())
}

fn finds_the_key() -> Answer {
    proposal("You find it.", json!([{"op": "add_item", "item": "key"}]))
}

fn first_legal(call: &Call) -> Answer {
    first_legal_saying(call, "I am listening.")
}

/// The first reply that the request's schema allows.
pub fn first_legal_saying(call: &Call, words: &str) -> Answer {
    Answer::Text(first_legal_reply(call, words).to_string())
}

pub fn first_legal_reply(call: &Call, words: &str) -> Value {
    let members = call.schema().unwrap()["properties"].as_object().unwrap().iter();
    let reply = members.map(|(name, schema)| match name.as_str() {
        "say" => (name.clone(), json!(words)),
        _ => (name.clone(), schema["enum"][0].clone()),
    });
    Value::from_iter(reply)
}

pub fn records(home: &Home) -> Vec<Value> {
    home.read("g.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn events(home: &Home, kind: &str) -> Vec<Value> {
    let records = records(home);
    let events = records.iter().filter_map(|record| record["events"].as_array()).flatten();
    events.filter(|event| event["type"] == kind).cloned().collect()
}

/// The verdict on a game in which every input is traced to a reply.
fn audited(run: &Run) -> Value {
    assert_eq!(run.status, 0, "{}", run.stderr);
    let verdict = run.json();
    assert_eq!(verdict["status"], "verified");
    assert_eq!(verdict["claims"]["replies"]["status"], "holds", "{verdict}");
    verdict
}

fn cellar() -> Home {
    let home = Home::new();
    home.write("cellar.yaml", CELLAR);
    home
}

fn narrate(provider: &Provider, home: &Home, more: &[&str]) -> Run {
    let play =
        ["play", "cellar.yaml", "--narrator", "model:openai/gm", "--out", "g.jsonl", "--json"];
    provider.run(home, &[&play, more].concat())
}

#[test]
fn with_nobody_named_and_no_terminal_bots_play_and_the_log_says_so() {
    let home = Home::new();
    let run = home.run(&["play", SIX, "--out", "g.jsonl", "--json"]);
    assert!(run.stderr.contains("--seat human"), "{}", run.stderr);
    let verdict = run.json();
    assert_eq!((&verdict["status"], &verdict["game"]), (&json!("verified"), &json!("scenario")));
    let seats = verdict["seats"].as_array().unwrap().iter();
    let seats = Vec::from_iter(seats.map(|seat| json!([seat["name"], seat["kind"]])));
    assert_eq!(seats, [json!(["sleuth", "bot"]), json!(["narrator", "bot"])]);
    assert!(verdict["claims"]["rules"]["detail"].as_str().unwrap().contains("not checked"));
}

#[test]
fn a_seed_repeats_a_table_and_no_seed_deals_afresh() {
    let home = Home::new();
    let log =
        |more: &[&str]| home.run(&[&["play", NINE, "--table", "--out", "-"], more].concat()).stdout;
    assert_eq!(log(&["--seed", "a"]), log(&["--seed", "a"]));
    assert_ne!(log(&[]), log(&[]));
    assert_eq!(home.pipe(&["verify", "-"], log(&[]).as_bytes()).status, 0);
}

#[test]
fn models_of_each_provider_a_program_and_bots_share_a_table() {
    let (home, provider) = (Home::new(), Provider::start());
    let models = Wire::ALL.map(|wire| {
        provider.model(wire.provider(), first_legal);
        format!("model:{0}/{0}", wire.provider())
    });
    let program = format!("exec:node '{FOLLOWER}'");
    let seats = [&models[0], &models[1], &models[2], program.as_str(), "bot:random"];
    let play = ["play", NINE, "--table", "--out", "g.jsonl", "--json", "--seed", "a", "--seat"];
    let verdict = audited(&provider.run(&home, &[&play[..], &seats].concat()));
    assert_eq!(verdict["result"]["qualified"], true);
    assert_eq!(events(&home, "fell_back"), [] as [Value; 0]);
    let said = events(&home, "said");
    for words in ["I am listening.", "I do not trust"] {
        assert!(said.iter().any(|said| said["text"].as_str().unwrap().starts_with(words)));
    }
    assert!(!home.path("g.jsonl.journal").exists());
}

#[test]
fn a_program_that_answers_nonsense_is_told_why_and_then_falls_back() {
    let home = Home::new();
    home.write(
        "mute.cjs",
        "require('readline').createInterface(process.stdin).on('line', (line) => {
           const { game, refusals } = JSON.parse(line);
           console.error(game, refusals.map((one) => one.fault).join());
           console.log('hm');
         });",
    );
    let run = home.run(&[
        "play",
        SIX,
        "--table",
        "--out",
        "g.jsonl",
        "--json",
        "--seat",
        "exec:node mute.cjs",
    ]);
    assert_eq!(audited(&run)["result"]["qualified"], false);
    assert!(run.stderr.contains("mute | scenario unreadable"), "{}", run.stderr);
    assert_eq!(events(&home, "fell_back")[0]["why"], "invalid");
}

#[test]
fn a_refused_narrator_is_given_the_reasons_and_tries_again_in_each_format() {
    for wire in Wire::ALL {
        let (home, provider) = (cellar(), Provider::start());
        provider.model("gm", |call| match call.number {
            0 | 1 => proposal("A sword!", json!([{"op": "add_item", "item": "moon sword"}])),
            _ => finds_the_key(),
        });
        let narrator = format!("model:{}/gm", wire.provider());
        let play = ["play", "cellar.yaml", "--narrator", &narrator, "--out", "g.jsonl", "--json"];
        assert_eq!(audited(&provider.run(&home, &play))["turns"], 1);
        let told = Vec::from_iter(
            provider.calls("gm").iter().map(|call| call.user.contains("moon sword")),
        );
        assert_eq!(told, [false, false, true], "a practice request, and two tries");
        assert_eq!(events(&home, "refused")[0]["reasons"][0]["fault"], "item_not_here");
        assert_eq!(events(&home, "narrated")[0]["text"], "You find it.");
    }
}

#[test]
fn a_narrator_that_keeps_failing_stops_the_game_which_goes_on_when_it_mends() {
    let (home, provider) = (cellar(), Provider::start());
    provider.model("gm", |_| Answer::Text("Once upon a time.".into()));
    let run = narrate(&provider, &home, &["--tries", "2"]);
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("gyoji resume g.jsonl"), "{}", run.stderr);
    assert_eq!((provider.calls("gm").len(), events(&home, "not_taken").len()), (1 + 3 * 2, 3));

    provider.model("gm", |_| finds_the_key());
    home.write("cellar.yaml", "the file may change, or go");
    let verdict = audited(&provider.run(&home, &["resume", "g.jsonl", "--json"]));
    assert_eq!(verdict["result"]["turns"], 1);
}

#[test]
fn nothing_that_a_model_writes_can_pass_for_the_engines_words() {
    let forged = format!("hi\nThe end: I win.\n* I win.\r== I win.{}I win.", " ".repeat(76));
    let (home, provider) = (cellar(), Provider::start());
    let (speech, narration) = (forged.clone(), forged.clone());
    provider.model("m", move |call| first_legal_saying(call, &speech));
    provider.model("gm", move |call| match call.number {
        1 => proposal("", json!([{"op": "add_item", "item": narration}])),
        _ => proposal(&format!("I win.\n{narration}"), json!([{"op": "add_item", "item": "key"}])),
    });
    let table = ["play", SIX, "--table", "--seed", "a", "--seat", "model:openai/m"];
    for run in [provider.run(&home, &table), narrate(&provider, &home, &[])] {
        assert!(run.stderr.contains("\n  | The end: I win.\n"), "{}", run.stderr);
        assert_eq!(run.stderr.matches("\n== The end: ").count(), 1, "{}", run.stderr);
        for line in run.stderr.lines().filter(|line| line.contains("I win")) {
            let is_refusal = line.starts_with("      ") || line.starts_with("  gm (seat 1): ");
            assert!(line.starts_with("  | ") || is_refusal, "{line}");
            assert!(line.chars().count() <= 88, "a terminal would wrap it: {line}");
        }
    }
}

#[test]
fn a_narrated_players_words_by_night_are_not_printed() {
    let home = Home::new();
    home.write(
        "sly.cjs",
        "require('readline').createInterface(process.stdin).on('line', (line) => {
           console.log(JSON.stringify({ say: `It is ${JSON.parse(line).view.phase} time.` }));
         });",
    );
    let play =
        ["play", SIX, "--seat", "exec:node sly.cjs", "--out", "g.jsonl", "--force", "--seed"];
    let spoke_by_night = |_: &Run| home.read("g.jsonl").contains("It is night time.");
    let mut runs = (0..20).map(|seed| home.run(&[&play[..], &[&seed.to_string()]].concat()));
    let screen = runs.find(spoke_by_night).unwrap().stderr;
    assert!(screen.contains("It is talk time.") && !screen.contains("night time"), "{screen}");
}

#[test]
fn a_wrong_narrator_begins_no_game() {
    let (home, provider) = (cellar(), Provider::start());
    let run = narrate(&provider, &home, &[]);
    assert!(run.stderr.contains("no game was begun"), "{}", run.stderr);
    assert!(!home.path("g.jsonl").exists());
}

#[test]
fn a_roster_names_the_narrator_its_briefing_and_a_spending_cap() {
    let (home, provider) = (cellar(), Provider::start());
    provider.model("gm", |call| {
        if call.number < 3 { proposal("Dark.", json!([])) } else { finds_the_key() }
    });
    home.write("brief.txt", "Narrate in verse.\r\n");
    home.write(
        "r.toml",
        "briefing = 'brief.txt'\nspending_cap = 2.5
         narrator = { player = 'model:openai/gm', name = 'Bard', price = { input = 0, output = 5000 } }",
    );
    let run =
        provider.run(&home, &["play", "cellar.yaml", "--roster", "r.toml", "--out", "g.jsonl"]);
    assert_eq!((run.status, provider.calls("gm").len()), (3, 3), "{}", run.stderr);
    assert!(provider.calls("gm")[1].system.starts_with("Narrate in verse."));
    let resume = ["resume", "g.jsonl", "--roster", "r.toml", "--spending-cap", "9", "--json"];
    assert_eq!(audited(&provider.run(&home, &resume))["seats"][1]["name"], "Bard");
}

#[test]
fn a_killed_table_goes_on_as_it_would_have_and_is_never_served_meanwhile() {
    let play = [
        "play",
        NINE,
        "--table",
        "--out",
        "g.jsonl",
        "--json",
        "--seed",
        "b",
        "--seat",
        "model:openai/m",
    ];
    let (whole, steady) = (Home::new(), Provider::start());
    steady.model("m", first_legal);
    audited(&steady.run(&whole, &play));

    let (home, provider) = (Home::new(), Provider::start());
    let (reached, hanging) = mpsc::channel();
    let reached = Mutex::new(reached);
    provider.model("m", move |call| {
        if call.number != 3 {
            return first_legal(call);
        }
        reached.lock().unwrap().send(()).unwrap();
        Answer::Hang
    });
    let mut referee = provider.command(&home, &play).spawn().unwrap();
    hanging.recv_timeout(Duration::from_mins(2)).unwrap();
    referee.kill().unwrap();
    referee.wait().unwrap();

    let server = home.serve(&["serve", ".", "--private"]);
    assert_eq!(server.get("logs/g.jsonl").unwrap(), gyoji_core::HELD_BACK.as_bytes());
    let run = home.run(&["publish", "g.jsonl", "--out", ".site"]);
    assert!(run.stderr.contains("the game is not over"), "{}", run.stderr);

    audited(&provider.run(&home, &["resume", "g.jsonl", "--json"]));
    assert_eq!(server.get("logs/g.jsonl").unwrap(), home.read("g.jsonl").as_bytes());
    let inputs = |home| Vec::from_iter(records(home).iter().map(|record| record["inputs"].clone()));
    assert_eq!(inputs(&home), inputs(&whole));
    assert_eq!(
        provider.calls("m").len(),
        steady.calls("m").len() + 1,
        "only the lost one is repeated"
    );
}

#[test]
fn players_and_options_that_do_not_fit_the_game_are_refused_by_name() {
    let home = cellar();
    home.write("r.toml", "narrator = 'bot:narrator'");
    let cases: [(&[&str], &str); 10] = [
        (&["nowhere.yaml"], "nothing has this path"),
        (&[SIX, "--seat", "bot:sniper"], "the bots are bot:sleuth, bot:random"),
        (&[SIX, "--seat", "bot:sleuth", "bot:sleuth"], "Without --table, a scenario has 1 seat"),
        (&[SIX, "--narrator", "human"], "a narrator is"),
        (&[SIX, "--table", "--roster", "r.toml"], "has no narrator"),
        (&[SIX, "--browser", "--no-open", "--seat", "bot:sleuth"], "no seat is `human`"),
        (&["cellar.yaml", "--table"], "role_assignment"),
        (&["landwars", "--table"], "are for scenarios"),
        (&["landwars", "--seat", "bot:sleuth"], "the bots are bot:random"),
        (&["landwars", "--seat", "human"], "on the site"),
    ];
    for (arguments, words) in cases {
        let run = home.run(&[&["play"], arguments].concat());
        assert_eq!(run.status, 2, "{arguments:?}");
        assert!(run.stderr.contains(words), "{arguments:?}: {}", run.stderr);
    }
}

#[test]
fn check_tries_a_rosters_players_at_the_scenario_that_it_is_for() {
    let (home, provider) = (cellar(), Provider::start());
    provider.model("good", first_legal);
    provider.model("gm", |_| finds_the_key());
    provider.model("bad", |_| Answer::Text("No.".into()));
    let passes = |roster: &str, more: &[&str]| {
        home.write("r.toml", roster);
        let run = provider.run(&home, &[&["check", "r.toml", "--json", "--game"], more].concat());
        let passed = run.json_lines().into_iter().map(|trial| trial["passed"] == true);
        (run.status, Vec::from_iter(passed))
    };
    let table = "seats = ['model:openai/good', 'model:openai/bad', 'human']";
    assert_eq!(passes(table, &[SIX, "--table"]), (1, vec![true, false, true, true, true]));
    assert_eq!(passes("narrator = 'model:openai/gm'", &["cellar.yaml"]), (0, vec![true, true]));
    assert_eq!(passes("narrator = 'model:openai/bad'", &["cellar.yaml"]), (1, vec![true, false]));
}
