//! What is sent, and what the mock answers, held to the types in the providers' own SDKs.

use std::{env, process::Command};

use serde_json::{Value, json};

use super::Table;
use crate::{
    provider::{Answer, Call, Provider, Report, finish},
    support::Home,
};

const ALL_OPTIONS: &str =
    "temperature = 0.5\ntop_p = 0.5\nmax_tokens = 9000\nreasoning_effort = 'high'";
/// An SDK, a player whose requests it has types for, and the options that both know.
const CASES: [(&str, &str, &str); 12] = [
    ("openai", "openai/gpt-6", "seed = 1\nALL"),
    ("openai", "openai/other", "plain = true"),
    ("openai", "azure/m", "ALL"),
    ("openai-responses", "openai/responses", "ALL"),
    ("anthropic", "anthropic/m", "max_tokens = 9000\nreasoning_effort = 'high'"),
    ("anthropic", "anthropic/m", "reasoning_effort = '2000'"),
    ("anthropic", "anthropic/m", "reasoning_effort = 'none'\nplain = true"),
    ("gemini", "gemini/gemini-m", "seed = 1\nALL"),
    ("gemini", "gemini/gemini-m", "reasoning_effort = '2000'"),
    ("ollama", "ollama/m", "seed = 1\nALL"),
    ("groq", "groq/m", "seed = 1\nALL"),
    ("mistral", "mistral/m", "seed = 1\nALL"),
];

/// A request of the command's, and the mock's response to it.
fn exchange((sdk, player, options): (&str, &str, &str)) -> Value {
    let table =
        Table::at(Provider::keyless(), &[(player.into(), &options.replace("ALL", ALL_OPTIONS))]);
    let (model, report) = (player.split_once('/').unwrap().1, Report::default());
    let report = Report { reasoning: (sdk != "openai").then(|| "Hmm.".into()), ..report };
    table.provider.model(model, move |_| Answer::Reported("SHEET".into(), report.clone()));
    assert_eq!(table.check().status, 0, "{player}");
    let Call { path, body, .. } = table.provider.calls(model).remove(0);
    let again =
        ureq::post(format!("{}{path}", table.provider.url)).header("anthropic-version", "1");
    let response = again.send(body.to_string()).unwrap().into_body().read_to_string().unwrap();
    json!({"sdk": sdk, "request": body, "response": response})
}

/// What the SDKs' types have against these exchanges.
fn objections(exchanges: &[Value]) -> Vec<String> {
    let home = Home::new();
    home.write("exchanges.json", json!(exchanges).to_string());
    let mut check =
        Command::new(env::var_os("GYOJI_SDKS_PYTHON").expect("GYOJI_SDKS_PYTHON is not set"));
    check.args(["-B", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/providers/check_types.py")]);
    let run = finish(check.arg(home.path("exchanges.json")));
    assert_eq!(run.status, 0, "{}", run.stderr);
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
#[ignore = "needs the providers' SDKs: cargo xtask test model"]
fn the_sdks_types_take_every_request_and_refuse_one_with_a_wrong_member() {
    let exchanges = CASES.map(exchange);
    let spoilt = exchanges.clone().map(|mut exchange| {
        exchange["request"]["no_such_member"] = 1.into();
        exchange
    });
    let objections = objections(&[exchanges, spoilt].concat());
    let (of_sound, of_spoilt) = objections.split_at(CASES.len());
    assert_eq!(of_sound, [""; CASES.len()]);
    assert!(of_spoilt.iter().all(|words| words.contains("no_such_member")), "{of_spoilt:?}");
}

#[test]
#[ignore = "needs the providers' SDKs: cargo xtask test model"]
fn the_sdks_list_every_model_that_the_examples_name() {
    let texts = [
        include_str!("../../../README.md"),
        include_str!("../../../README.ja.md"),
        include_str!("../../../examples/season.toml"),
        include_str!("../../../examples/table.toml"),
        "model:openai/no-such-model",
    ];
    let words = texts.iter().flat_map(|text| text.split([' ', '"']));
    let named = words.filter_map(|word| word.strip_prefix("model:")?.split_once('/'));
    let exchanges = named.filter(|&(_, model)| model != "NAME").map(|(provider, model)| {
        json!({"sdk": "name", "request": {"provider": provider, "model": model}, "response": ""})
    });
    let objections = objections(&Vec::from_iter(exchanges));
    assert!(objections.len() > texts.len());
    assert_eq!(objections.concat(), "the SDK does not list no-such-model");
}
