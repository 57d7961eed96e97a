//! What is sent to each provider.

use serde_json::json;

use super::{AMPLE, Table, assert_says, raw};
use crate::provider::{Answer, Call, Provider, Wire, finish};

#[test]
fn models_of_every_format_play_a_whole_game() {
    let table = Table::of_each("", |_| Answer::Sheet);
    let game = table.play(AMPLE);
    for turn in 1..=12 {
        game.turns(turn).iter().for_each(|turn| turn.assert_played_at_first_try());
    }
    let order = ["strategy", "reinforce", "attacks", "fortify", "messages", "attitudes", "memory"];
    for wire in Wire::FORMATS {
        let calls = table.provider.calls(wire.model());
        assert_eq!(calls.len(), 1 + 12);
        for call in &calls {
            assert_eq!((call.wire, &call.system), (wire, &calls[0].system));
            assert!(call.schema().unwrap()["properties"].as_object().unwrap().keys().eq(order));
            assert!(!call.body.to_string().contains("temperature"));
        }
    }
    let system = &table.provider.calls("anthropic")[0].body["system"];
    assert_eq!(system[0]["cache_control"]["type"], "ephemeral");
}

#[test]
fn a_model_is_sent_its_own_memory_and_no_secret() {
    let table = Table::of_each("", |call| {
        let mut sheet = call.sheet();
        sheet["memory"] = format!("secret of {}", call.model).into();
        Answer::Text(sheet.to_string())
    });
    let game = table.play(AMPLE);
    let seed = game.records[13]["seed"].as_str().unwrap();
    for model in Wire::ALL.map(Wire::provider) {
        assert_says(&game.turn(model, 2).calls[0].user, &format!("secret of {model}"));
        for call in table.provider.calls(model) {
            let sent = call.body.to_string().replace(&format!("secret of {model}"), "");
            assert!(!sent.contains("secret of") && !sent.contains(seed), "{sent}");
        }
    }
}

#[test]
fn effort_is_sent_as_written_or_else_the_header_says_what_was_sent() {
    let seats = [
        ("anthropic/new", "reasoning_effort = 'xhigh'"),
        ("anthropic/counted", "reasoning_effort = '2000'"),
        ("anthropic/claude-old-4-5", "reasoning_effort = 'medium'"),
        ("gemini/gemini-new", "reasoning_effort = 'minimal'"),
        ("gemini/gemini-2.old", "reasoning_effort = 'none'"),
        ("openai/other", "reasoning_effort = 'max'"),
    ];
    let table =
        Table::at(Provider::start(), &seats.map(|(player, option)| (player.into(), option)));
    let models = seats.map(|(player, _)| player.split_once('/').unwrap().1);
    models.iter().for_each(|model| table.provider.model(model, |_| Answer::Sheet));
    let game = table.play(AMPLE);
    let sent = models.map(|model| table.provider.calls(model).remove(0).body);
    assert_eq!(sent[0]["output_config"]["effort"], "xhigh");
    assert_eq!(sent[0]["thinking"], json!({"type": "adaptive", "display": "summarized"}));
    assert_eq!(sent[1]["thinking"], json!({"type": "enabled", "budget_tokens": 2000}));
    assert_eq!(sent[2]["thinking"], json!({"type": "enabled", "budget_tokens": 8000}));
    let thinking = |at: usize| &sent[at]["generationConfig"]["thinkingConfig"];
    assert_eq!(*thinking(3), json!({"includeThoughts": true, "thinkingLevel": "MINIMAL"}));
    assert_eq!(*thinking(4), json!({"thinkingBudget": 0}));
    assert_eq!(sent[5]["reasoning_effort"], "max");

    let notes = |model| &game.records[0]["seats"][table.provider.calls(model)[1].seat()]["meta"];
    let budgets = models.map(|model| notes(model)["thinking_budget"].as_str());
    assert_eq!(budgets, [None, None, Some("8000"), None, Some("0"), None]);
    assert_eq!(notes("new")["player"], "model:anthropic/new, reasoning effort xhigh");
}

#[test]
fn options_are_sent_under_each_providers_names() {
    let options = "plain = true\ntemperature = 0.5\ntop_p = 0.25\nmax_tokens = 9000\nreasoning_effort = 'low'";
    let table = Table::of_each(options, |_| Answer::Sheet);
    assert_eq!(table.check().status, 0);
    let [openai, anthropic, gemini, responses, ollama] = Wire::FORMATS.map(|wire| {
        let call = table.provider.calls(wire.model()).remove(0);
        assert_eq!(call.schema(), None);
        call.body
    });
    for (body, top_p, limit) in [
        (&openai, "top_p", "max_tokens"),
        (&anthropic, "top_p", "max_tokens"),
        (&gemini["generationConfig"], "topP", "maxOutputTokens"),
        (&responses, "top_p", "max_output_tokens"),
        (&ollama["options"], "top_p", "num_predict"),
    ] {
        assert_eq!(
            json!([body["temperature"], body[top_p], body[limit]]),
            json!([0.5, 0.25, 9000])
        );
    }
    let efforts = [
        &openai["reasoning_effort"],
        &anthropic["output_config"]["effort"],
        &responses["reasoning"]["effort"],
        &ollama["think"],
    ];
    assert_eq!(efforts, ["low"; 4]);
    assert_eq!(gemini["generationConfig"]["thinkingConfig"]["thinkingLevel"], "LOW");
}

#[test]
fn a_host_is_pinned_and_extra_members_are_merged_and_the_header_says_both() {
    let options = "api_key_env = 'OPENAI_API_KEY'\nseed = 7\nhost = 'fireworks'\n\
                   extra_body = { provider = { quantizations = ['fp8'] } }";
    let table = Table::of_one("openrouter", options);
    let game = table.play(AMPLE);
    let call = table.provider.calls("m").remove(1);
    let routing =
        json!({"order": ["fireworks"], "allow_fallbacks": false, "quantizations": ["fp8"]});
    assert_eq!((&call.body["provider"], &call.body["seed"]), (&routing, &json!(7)));
    assert_eq!(
        game.records[0]["seats"][call.seat()]["meta"]["player"],
        r#"model:openrouter/m, seed 7, hosted by fireworks, with {"provider":{"quantizations":["fp8"]}}"#
    );
}

#[test]
fn each_compatible_service_needs_only_its_name_and_its_key() {
    for (provider, variable, path, format) in [
        ("azure", "AZURE_OPENAI_API_KEY", "/openai/v1/chat/completions", "json_schema"),
        ("deepseek", "DEEPSEEK_API_KEY", "/v1/chat/completions", "json_object"),
        ("xai", "XAI_API_KEY", "/v1/chat/completions", "json_schema"),
        ("groq", "GROQ_API_KEY", "/openai/v1/chat/completions", "json_schema"),
        ("mistral", "MISTRAL_API_KEY", "/v1/chat/completions", "json_schema"),
    ] {
        let table = Table::of_one(provider, "");
        let run = finish(table.check_command().env(variable, Wire::OpenAi.key()));
        assert_eq!(run.status, 0, "{}", run.stdout);
        let call = table.provider.calls("m").remove(0);
        assert_eq!(
            (call.path.as_str(), &call.body["response_format"]["type"]),
            (path, &json!(format))
        );
        assert_eq!(call.headers.contains_key("api-key"), provider == "azure");
    }
}

#[test]
fn ollama_is_given_a_context_and_may_drop_nothing() {
    let seats =
        [("ollama/usual".into(), ""), ("ollama/small".into(), "extra_body.options.num_ctx = 8192")];
    let table = Table::at(Provider::keyless(), &seats);
    ["usual", "small"].iter().for_each(|model| table.provider.model(model, |_| Answer::Sheet));
    assert_eq!(table.check().status, 0);
    for (model, context) in [("usual", 16_384), ("small", 8192)] {
        let Call { path, body, .. } = table.provider.calls(model).remove(0);
        let sent = json!([path, body["options"]["num_ctx"], body["truncate"], body["shift"]]);
        assert_eq!(sent, json!(["/api/chat", context, false, false]));
    }
}

#[test]
fn a_models_name_is_sent_as_written_and_sets_no_option() {
    let players = ["OpenAI/qwen3-max", "anthropic/m-high", "GEMINI/m-low", "ollama/a/b::c:7b"];
    let table = Table::at(Provider::keyless(), &players.map(|player| (player.into(), "")));
    let models = players.map(|player| player.split_once('/').unwrap().1);
    models.iter().for_each(|model| table.provider.model(model, |_| Answer::Sheet));
    let run = table.check();
    assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
    for model in models {
        let body = table.provider.calls(model)[0].body.to_string();
        assert!(!body.contains("effort") && !body.contains("thinking"), "{body}");
    }
}

#[test]
fn a_prompt_is_marked_for_caching_where_that_must_be_asked_for() {
    let seats = [("openai/gpt-6".into(), ""), ("openrouter/anthropic/m".into(), "")];
    let table = Table::at(Provider::keyless(), &seats);
    let marks = [("gpt-6", "prompt_cache_breakpoint"), ("anthropic/m", "cache_control")];
    marks.iter().for_each(|(model, _)| table.provider.model(model, |_| Answer::Sheet));
    assert_eq!(table.check().status, 0);
    for (model, mark) in marks {
        assert!(table.provider.calls(model)[0].body["messages"][0]["content"][0][mark].is_object());
    }
}

#[test]
fn a_local_server_needs_no_key_and_gets_the_whole_schema() {
    for name in ["llamacpp", "vllm", "ollama"] {
        let table = Table::at(Provider::keyless(), &[(format!("{name}/m"), "")]);
        table.provider.model("m", |_| Answer::Sheet);
        assert_eq!(table.check().status, 0);
        let call = &table.provider.calls("m")[0];
        assert_eq!(call.headers.get("authorization"), None);
        assert_eq!(call.schema().unwrap()["properties"]["memory"]["maxLength"], 800);
    }
}

#[test]
fn a_seat_may_have_its_own_address_and_key() {
    let own = Provider::start();
    own.model("m", |_| Answer::Sheet);
    let table =
        Table::of_one("vllm", &format!("base_url = '{}/v1/'\napi_key_env = 'OWN'", own.url));
    let pasted = format!(" \"{}\"\r\n", Wire::OpenAi.key());
    assert_eq!(finish(table.check_command().env("OWN", pasted)).status, 0);
    assert!(table.provider.calls("m").is_empty());
}

#[test]
fn a_refused_schema_is_found_before_turn_1_and_plain_mode_avoids_it() {
    let script = |call: &Call| match call.schema() {
        Some(_) => raw(400, &[], json!({"error": {"message": "response_format is not supported"}})),
        None => Answer::Sheet,
    };
    let table = Table::of_one("openai", "");
    table.provider.model("m", script);
    assert_says(&table.refusal(|command| command), "plain = true");
    assert_eq!(table.provider.calls("m").len(), 1);
    assert_eq!(table.check().status, 1);

    let table = Table::of_one("openai", "plain = true");
    table.provider.model("m", script);
    assert_eq!(table.check().status, 0);
}

#[test]
fn an_unknown_model_stops_the_game_before_turn_1() {
    for wire in Wire::ALL {
        let table = Table::at(Provider::start(), &[(format!("{}/typo", wire.provider()), "")]);
        assert_says(&table.refusal(|command| command), "`typo` does not exist");
        assert_eq!(table.provider.calls("typo").len(), 1);
    }
}

#[test]
fn senseless_options_are_refused_before_any_request() {
    for (provider, options, words) in [
        ("opnai", "", "no provider"),
        ("openai", "temperature = -1.0", "temperature"),
        ("openai", "top_p = 1.5", "top_p"),
        ("anthropic", "seed = 1", "takes no seed"),
        ("openai", "host = 'fireworks'", "for openrouter"),
        ("openai", "extra_body = { model = 'other' }", "cannot replace `model`"),
        ("openai", "headers = { Authorization = 'Bearer abc' }", "env = "),
        ("openai", "headers = { 'a b' = 'c' }", "cannot be sent as a header"),
        ("openai", "max_tokens = 0", "max_tokens"),
        ("openai", "request_timeout = '0s'", "request_timeout"),
        ("openai", "reasoning_effort = 'lots'", "reasoning_effort"),
        ("openai", "reasoning_effort = '2000'", "only for anthropic"),
        ("openai", "price = { input = -1.0, output = 1.0 }", "price"),
        ("openai", "base_url = 'localhost:8080'", "http://"),
        ("openai", "api_key_env = 'NO_SUCH_API_KEY'", "NO_SUCH_API_KEY"),
    ] {
        let table = Table::of_one(provider, options);
        assert_says(&table.refusal(|command| command), words);
        assert!(table.provider.calls("m").is_empty());
    }
}
