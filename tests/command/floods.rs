//! Players that answer at the greatest length, in the characters that take most room in a log.

use serde_json::{Value, json};

use crate::{
    league::{assert_ends, records, verified},
    provider::{Answer, Provider},
    stored,
    support::Home,
};

/// Sends 260,000 × U+0001, which a log writes as 1.5 MB, for its first `floods` questions.
fn flooder(floods: u32, then: &str) -> String {
    format!(
        r#"let asked = 0;
        require("node:readline").createInterface(process.stdin).on("line", (line) => {{
          const {{ id, view }} = JSON.parse(line);
          console.log(asked++ < {floods} ? "\x01".repeat(260000) : JSON.stringify({{ id, ...{then} }}));
        }});"#
    )
}

fn finishes(replies: impl Iterator<Item = Value>) -> Vec<(String, bool)> {
    let is_long = |reply: &Value| reply["text"].as_str().unwrap().len() == 260_000;
    replies.map(|reply| (reply["finish"].as_str().unwrap().into(), is_long(&reply))).collect()
}

#[test]
fn at_a_table_a_flood_is_cut_off_once_it_has_filled_its_seats_share() {
    let home = Home::new();
    home.write("nine.yaml", include_str!("../../examples/scenarios/nine.en.yaml"));
    home.write("flood.cjs", flooder(u32::MAX, "{}"));
    home.write("follower.mjs", include_str!("../../examples/programs/follower.js"));
    let play = "play nine.yaml --table --seed s --out g.jsonl --seat".split(' ');
    let seats = ["exec:node flood.cjs", "exec:node follower.mjs"];
    assert_ends(&home.run(&Vec::from_iter(play.chain(seats))), 0, "g.jsonl: verified");
    verified(&home, "g.jsonl");

    let log = records(&home, "g.jsonl");
    let of_seat = |seat: u32| {
        let turns = log.iter().filter_map(|record| record["private"]["exchanges"].as_array());
        finishes(turns.flatten().filter(|it| it["seat"] == seat).map(|it| it["reply"].clone()))
    };
    let (flood, follower) = (of_seat(0), of_seat(1));
    assert_eq!(flood[..2], vec![("complete".to_owned(), true); 2]);
    assert!(flood.len() > 2 && flood[2..].iter().all(|it| *it == ("cut_off".into(), false)));
    assert!(!follower.is_empty() && follower.iter().all(|it| it.0 == "complete"));
}

#[test]
fn in_land_wars_a_seat_that_stops_flooding_plays_on() {
    let home = Home::new();
    let others = "[0, 1, 2, 3, 4, 5].filter((seat) => seat !== view.seat)";
    let attitudes = format!("{others}.map((seat) => ({{ seat, score: 0, reason: 'r' }}))");
    home.write("flood.cjs", flooder(6, &format!("{{ strategy: 's', attitudes: {attitudes} }}")));
    home.run(&["play", "landwars", "--out", "g.jsonl", "--seat", "exec:node flood.cjs"]);
    assert_eq!(verified(&home, "g.jsonl")[0]["result"]["authored"], json!([9, 12, 12, 12, 12, 12]));
    let third_turn = &records(&home, "g.jsonl")[3]["private"]["seats"][0]["attempts"];
    assert_eq!(third_turn[1]["reply"]["finish"], "cut_off");
}

/// One record of 100 ticks took 21 MB when each unknown command was quoted by its characters.
#[test]
fn in_skirmish_unknown_commands_cannot_overfill_a_record() {
    let home = Home::new();
    home.write(
        "flood.cjs",
        r#"const actions = Array(256).fill({ do: "\x01".repeat(80) });
        require("node:readline").createInterface(process.stdin).on("line", (line) => {
          const { t, tick } = JSON.parse(line);
          if (t === "obs") console.log(JSON.stringify({ t: "act", tick, actions }));
        });"#,
    );
    let play = "play skirmish --lockstep --tick 100ms --time-limit 10s --out g.jsonl --seat";
    let run = home.run(&Vec::from_iter(play.split(' ').chain(["exec:node flood.cjs"; 2])));
    assert_ends(&run, 0, "g.jsonl: verified");
    assert_ends(&run, 0, "25600 rejected");
}

#[test]
fn in_skirmish_a_models_flood_is_played_but_recorded_only_within_its_share() {
    let (home, provider) = (Home::new(), Provider::start());
    let reply = "\u{1}".repeat(260_000) + r#"{"actions": [], "memory": ""}"#;
    provider.model("flood", move |_| Answer::Text(reply.clone()));
    // Of a share that is spread over 600 ticks, 16 MiB are there at the start: ten such replies.
    let play =
        "play skirmish --lockstep --tick 100ms --time-limit 1m --out g.jsonl --roster r.toml";
    let model = "player = 'model:openai/flood', price = { input = 0, output = 5000 }";
    home.write("r.toml", format!("spending_cap = 13\nseats = [{{ {model} }}]"));
    assert_ends(&provider.run(&home, &Vec::from_iter(play.split(' '))), 3, "13.00 is spent");
    provider.model("flood", |_| Answer::Text(r#"{"actions": [], "memory": ""}"#.into()));
    let resume = ["resume", "g.jsonl", "--spending-cap", "101"];
    assert_ends(&provider.run(&home, &resume), 3, "101.00 is spent");

    let record = &records(&home, "g.jsonl")[1];
    let replies = record["private"]["replies"].as_array().unwrap();
    let abridged = replies.iter().filter(|said| said["abridged"] == true);
    let lengths =
        abridged.map(|said| (&said["tick"], said["reply"]["text"].as_str().unwrap().len()));
    assert_eq!(Vec::from_iter(lengths), [(&json!(10), 42), (&json!(11), 42)]);
    assert_eq!(record["inputs"]["ticks"][11][0], json!([]));
    let run = home.run(&["verify", "--json", "g.jsonl"]);
    // Beside the bot's 100 ticks and those two, the prompt after them cannot be rebuilt.
    assert_eq!(
        (run.status, &run.json()["replies"]),
        (3, &json!({ "checked": 97, "unchecked": 103 }))
    );
}

#[test]
fn a_journal_whose_log_would_not_verify_is_kept_and_the_command_fails() {
    let (log, journal) = ("season/game-0002.jsonl", "season/game-0002.jsonl.journal");
    let too_long = "x".repeat(300_000);
    for member in ["\"briefing\":\"", "\"text\":\""] {
        let home = stored::home();
        let damaged = home.read(journal).replacen(member, &format!("{member}{too_long}"), 1);
        home.write(journal, &damaged);
        std::fs::remove_file(home.path(log)).unwrap();
        assert_eq!(home.run(&["resume", log]).status, 2);
        assert!(home.read(journal) == damaged && !home.path(log).exists());
    }
}
