//! A real model behind a real server. It proves the protocol; it is too small to play well.

use std::{
    env,
    fs::File,
    net::TcpListener,
    process::{Child, Command},
    thread,
    time::Duration,
};

use gyoji_landwars::transcript::SCHEMA;
use serde_json::Value;

use crate::{
    provider::{finish, without_providers},
    scenario_play::{SIX, events, records},
    support::Home,
};

const KEY: &str = "test-llama-62d0c9ab";

struct Llama {
    server: Child,
    url: String,
    home: Home,
}

impl Llama {
    fn start() -> Self {
        let path = |name| env::var_os(name).unwrap_or_else(|| panic!("{name} is not set"));
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let home = Home::new();
        let log = File::create(home.path("server.log")).unwrap();
        let server = without_providers(Command::new(path("GYOJI_LLAMA_SERVER")))
            .arg("--model")
            .arg(path("GYOJI_LLAMA_MODEL"))
            .args(["--host", "127.0.0.1", "--port", &port.to_string(), "--api-key", KEY])
            .args(["--ctx-size", "8192", "--parallel", "1", "--seed", "1"])
            // Its threads spin as they wait for each other, and so crawl on a busy machine.
            .args(["--threads", "1"])
            // A build for any x86 processor is slow with 16-bit numbers.
            .args(["--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32"])
            // So small a model would repeat itself until each text reached its limit.
            .args(["--dry-multiplier", "0.8"])
            // Quotes and colons would otherwise hide a repeat, and it would write one op 64 times.
            .args(["--dry-sequence-breaker", "none"])
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap();
        let mut llama = Self { server, url: format!("http://127.0.0.1:{port}"), home };
        let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
        for _ in 0..1200 {
            if agent.get(format!("{}/health", llama.url)).call().is_ok() {
                return llama;
            }
            if llama.server.try_wait().unwrap().is_some() {
                break;
            }
            thread::sleep(Duration::from_millis(100));
        }
        panic!("llama-server did not start:\n{}", llama.home.read("server.log"))
    }

    fn check(&self, key: &str, options: &str) -> Value {
        let roster = format!("[[seats]]\nname = 'smol'\nplayer = 'model:llamacpp/smol'\n{options}");
        self.home.write("roster.toml", roster);
        let mut command = without_providers(self.home.command(&["check", "roster.toml", "--json"]));
        let run = finish(command.env("LLAMACPP_BASE_URL", &self.url).env("LLAMA_API_KEY", key));
        let reports = run.json_lines();
        reports.into_iter().find(|report| report["name"] == "smol").expect(&run.stderr)
    }
}

impl Drop for Llama {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

#[test]
#[ignore = "needs llama.cpp and a model, which `cargo xtask test` sets up"]
fn a_real_model_answers_in_the_schema() {
    let llama = Llama::start();

    let report = llama.check("wrong-key", "");
    assert!(report["detail"].as_str().unwrap().contains("does not accept the key"), "{report}");

    let report = llama.check(KEY, "max_tokens = 5");
    let reply = &report["attempts"][0]["reply"];
    assert_eq!(reply["finish"], "cut_off", "{report}");
    assert_eq!(reply["usage"]["output_tokens"], 5);

    let report = llama.check(KEY, "price = { input = 1.0, output = 1.0 }");
    let reply = &report["attempts"][0]["reply"];
    assert_eq!(reply["finish"], "complete", "{report}");
    let sheet: Value = serde_json::from_str(reply["text"].as_str().unwrap()).unwrap();
    assert!(obeys(&sheet, &serde_json::from_str(SCHEMA).unwrap()), "{sheet}");
    let count = |name: &str| reply["usage"][name].as_u64().unwrap();
    println!("{}", reply["usage"]);
    assert!((500..=3000).contains(&count("input_tokens")), "the first turn's prompt");
    assert!(count("output_tokens") > 50 && count("milliseconds") > 0);
    assert_eq!(count("cost_micros"), count("input_tokens") + count("output_tokens"));
}

#[test]
#[ignore = "needs llama.cpp and a model, which `cargo xtask test` sets up"]
fn a_real_model_narrates_a_few_turns() {
    let llama = Llama::start();
    let home = &llama.home;
    // At a temperature of 0 it would repeat one op up to the limit.
    home.write("roster.toml", "seats = ['human']\nnarrator = 'model:llamacpp/smol'");
    let play =
        ["play", SIX, "--roster", "roster.toml", "--out", "g.jsonl", "--seed", "a", "--tries", "2"];
    home.write("moves.txt", "Who is here?\nWhere were you last night?\n");
    let mut command = without_providers(home.command(&play));
    command.env("LLAMACPP_BASE_URL", &llama.url).env("LLAMA_API_KEY", KEY);
    let run = finish(command.stdin(File::open(home.path("moves.txt")).unwrap()));
    assert_eq!(run.status, 3, "{}", run.stderr);

    let verdict = home.run(&["verify", "--json", "g.jsonl"]).json();
    assert_eq!((&verdict["turns"], &verdict["replies"]["unchecked"]), (&2.into(), &0.into()));
    for turn in &records(home)[1..] {
        let offer = &turn["inputs"]["offers"][0];
        assert!(offer["narration"].is_string(), "the reply is read as a proposal: {offer}");
    }
    // Most of its ops are illegal, so each turn is narrated, or refused with reasons.
    assert_eq!(events(home, "narrated").len() + events(home, "not_taken").len(), 2);
}

/// Knows the keywords that the reply's schema uses, and wants members in the schema's order.
fn obeys(value: &Value, schema: &Value) -> bool {
    if let Some(choices) = schema["anyOf"].as_array() {
        return choices.iter().any(|choice| obeys(value, choice));
    }
    let within = |size: i64, least: &str, most: &str| {
        (schema[least].as_i64().unwrap()..=schema[most].as_i64().unwrap_or(i64::MAX))
            .contains(&size)
    };
    match (schema["type"].as_str().unwrap(), value) {
        ("null", Value::Null) => true,
        ("integer", _) => value.as_i64().is_some_and(|number| within(number, "minimum", "maximum")),
        ("string", Value::String(text)) => {
            within(text.chars().count() as i64, "minLength", "maxLength")
        }
        ("array", Value::Array(items)) => {
            within(items.len() as i64, "minItems", "maxItems")
                && items.iter().all(|item| obeys(item, &schema["items"]))
        }
        ("object", Value::Object(members)) => {
            let wanted = schema["properties"].as_object().unwrap();
            members.keys().eq(wanted.keys())
                && members.iter().all(|(name, member)| obeys(member, &wanted[name]))
        }
        _ => false,
    }
}
