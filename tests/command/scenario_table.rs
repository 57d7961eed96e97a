//! A table under rules 2: being ready, memories, personas, and the practice before a game.

use serde_json::{Value, json};

use crate::{
    league::assert_ends,
    provider::{Answer, Call, Provider},
    scenario_play::{SIX, events, first_legal_reply, records},
    support::Home,
};

const SIX_JA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/scenarios/six.ja.yaml");

fn has(call: &Call, member: &str) -> bool {
    call.schema().unwrap()["properties"].get(member).is_some()
}

fn kind(call: &Call) -> &'static str {
    match call.user.rsplit_once("THIS TURN\n").unwrap().1 {
        task if task.contains("It is night") => "night",
        task if task.contains("It is the vote") => "vote",
        _ => "talk",
    }
}

fn hasty(call: &Call) -> Answer {
    let mut reply = first_legal_reply(call, "Let us vote.");
    (reply["ready"], reply["memory"]) = (has(call, "ready").into(), "A private note.".into());
    Answer::Text(reply.to_string())
}

fn only_talks(_: &Call) -> Answer {
    Answer::Text(json!({ "say": "Good day." }).to_string())
}

#[test]
fn models_that_are_all_ready_vote_after_one_round_and_share_their_later_practice() {
    let (home, provider) = (Home::new(), Provider::start());
    provider.model("m", hasty);
    let play = ["play", SIX, "--table", "--no-personas", "--out", "g.jsonl", "--json", "--seat"];
    let run = provider.run(&home, &[&play[..], &["model:openai/m"; 6]].concat());
    assert_eq!(run.json()["claims"]["replies"]["status"], "holds", "{}", run.stderr);
    assert!(run.stderr.contains("Everyone is ready") && !run.stderr.contains("private note"));
    let calls = provider.calls("m");
    let kinds = Vec::from_iter(calls.iter().take(20).map(kind));
    assert_eq!(kinds, [&["talk"; 6][..], &["vote", "night"], &["talk"; 6], &["vote"; 6]].concat());
    assert!(calls[14].user.contains("A private note.") && !calls[13].user.contains("private note"));
    assert!(calls.iter().all(|call| !call.user.contains("your_profile")));
    let header = &records(&home)[0];
    assert_eq!(
        (&header["rules"], &header["setup"]["table"]),
        (&json!(2), &json!({ "personas": false }))
    );

    assert_eq!(home.run(&["export", "g.jsonl", "--out", "t"]).status, 0);
    let row = |name| -> Value { home.read(name).lines().next().unwrap().parse().unwrap() };
    let (game, first) = (row("t/scenario_games.jsonl"), row("t/scenario_moves.jsonl"));
    assert_eq!(
        json!([game["rules"], game["personas"], first["ready"], first["passed"]]),
        json!([2, false, true, false])
    );
}

#[test]
fn a_person_among_bots_claims_a_role_and_brings_the_vote_forward_in_either_language() {
    let cases = [
        (
            SIX,
            "/role king\n/role see It is I.\n/ready Enough.\n/ready\n/ready\n",
            [
                "Round 2 of 7",
                "Robin claims the role: seer",
                "Everyone is ready",
                "cannot be brought forward",
            ],
        ),
        (
            SIX_JA,
            "\n/ready\n/ready\n/ready\n",
            ["2巡目（全7巡）", "は投票の準備ができた", "議論を切り上げる", "投票を早められません"],
        ),
    ];
    for (scenario, typed, parts) in cases {
        let home = Home::new();
        let play =
            ["play", scenario, "--table", "--seat", "human", "--seed", "a", "--out", "g.jsonl"];
        let run = home.pipe(&play, typed.as_bytes());
        parts
            .iter()
            .for_each(|words| assert!(run.stderr.contains(words), "{words}: {}", run.stderr));
        assert_eq!((run.status, events(&home, "talk_ended").len()), (3, 1));
    }
}

#[test]
fn check_fails_a_model_that_can_talk_but_not_vote_or_hunt() {
    let (home, provider) = (Home::new(), Provider::start());
    provider.model("good", hasty);
    provider.model("talker", only_talks);
    provider.model(
        "sleeper",
        |call| if kind(call) == "night" { only_talks(call) } else { hasty(call) },
    );
    home.write(
        "r.toml",
        "seats = ['model:openai/good', 'model:openai/talker', 'model:openai/sleeper']",
    );
    let run = provider.run(&home, &["check", "r.toml", "--json", "--game", SIX, "--table"]);
    let trials = run.json_lines();
    assert_eq!(
        Value::from_iter(trials[..3].iter().map(|it| it["passed"].clone())),
        json!([true, false, false])
    );
    assert!(trials[1]["detail"].as_str().unwrap().contains("; vote: refused"), "{}", trials[1]);
    let kinds = |model| Vec::from_iter(provider.calls(model).iter().map(kind)).join(" ");
    assert_eq!(
        ["good", "talker", "sleeper"].map(kinds),
        ["talk vote night", "talk vote vote", "talk vote night night"]
    );
}

#[test]
fn check_fails_a_narrator_that_casts_no_ballots() {
    let (home, provider) = (Home::new(), Provider::start());
    provider.model("gm", |_| Answer::Text(json!({ "narration": "They talk." }).to_string()));
    home.write("r.toml", "narrator = 'model:openai/gm'");
    let run = provider.run(&home, &["check", "r.toml", "--game", SIX]);
    assert!(run.status == 1 && run.stdout.contains("narrated vote: refused"), "{}", run.stdout);
    home.write("r.toml", "narrator = 'bot:narrator'");
    let run = home.run(&["check", "r.toml", "--game", SIX]);
    assert!(run.status == 0 && run.stdout.contains("narrated night: accepted"), "{}", run.stdout);
}

#[test]
fn before_a_game_a_refused_vote_is_told_and_a_request_that_is_turned_down_stops_it() {
    let (home, provider) = (Home::new(), Provider::start());
    let play = ["play", SIX, "--table", "--out", "g.jsonl", "--seat", "model:openai/m"];
    provider.model("m", |call| match kind(call) {
        "night" => Answer::Raw { status: 400, headers: Vec::new(), body: "Bad schema".into() },
        _ => hasty(call),
    });
    assert_ends(&provider.run(&home, &play), 2, "cannot play a night");
    assert!(!home.path("g.jsonl").exists());
    provider.model("m", only_talks);
    let run = provider.run(&home, &play);
    assert!(
        run.status == 0 && run.stderr.contains("in a practice vote: refused"),
        "{}",
        run.stderr
    );
}

#[test]
fn the_practice_stops_at_the_spending_cap() {
    let (home, provider) = (Home::new(), Provider::start());
    provider.model("m", hasty);
    home.write(
        "r.toml",
        "seats = [{ player = 'model:openai/m', price = { input = 0, output = 5000 } }]",
    );
    let run =
        provider.run(&home, &["play", SIX, "--table", "--roster", "r.toml", "--spending-cap", "2"]);
    assert_eq!((run.status, provider.calls("m").len()), (3, 2), "{}", run.stderr);
}

#[test]
fn a_league_keeps_to_its_personas_and_is_rated_apart_without_them() {
    let home = Home::new();
    let league = |out, more: &[&str]| {
        home.run(&[&["league", SIX, "--games", "2", "--out", out], more].concat())
    };
    assert_ends(&league("with", &[]), 0, "");
    assert_ends(&league("without", &["--no-personas"]), 0, "");
    assert_ends(&league("without", &[]), 2, "another scenario, map or setting");
    let ratings = home.run(&["ratings", "with", "without", "--json"]).json();
    let mut titles = Vec::from_iter(
        ratings["boards"].as_array().unwrap().iter().map(|it| it["title"].as_str().unwrap()),
    );
    titles.sort_unstable();
    assert_eq!(titles, ["The Night Mail to Varn", "The Night Mail to Varn (no personas)"]);
    assert_ends(&home.run(&["play", SIX, "--no-personas"]), 2, "is for a --table");
}

#[test]
fn a_league_of_an_earlier_release_plays_on_under_its_own_rules_and_prompts() {
    let (home, provider) =
        (crate::stored::unpack(include_bytes!("spending/paid-2.tar.gz")), Provider::start());
    let roster = home.read("six.toml");
    let models =
        roster.split("model:openai/").skip(1).map(|rest| rest.split(['"', '\'']).next().unwrap());
    models.for_each(|model| {
        provider.model(model, |call| Answer::Text(first_legal_reply(call, "Hm.").to_string()))
    });
    let league = "league six.yaml --roster six.toml --out werewolf --games 3 --spending-cap 1000";
    let league = Vec::from_iter(league.split(' '));
    assert_ends(
        &provider.run(&home, &[&league[..], &["--no-personas"]].concat()),
        2,
        "was begun with",
    );
    assert_ends(&provider.run(&home, &league), 0, "The league keeps the rules and prompts");
    let [first, third] = [1, 3].map(|game| -> Value {
        home.read(&format!("werewolf/game-000{game}.jsonl"))
            .lines()
            .next()
            .unwrap()
            .parse()
            .unwrap()
    });
    assert_eq!(
        (&third["rules"], &third["private"]["transcript"]),
        (&json!(1), &first["private"]["transcript"])
    );
}
