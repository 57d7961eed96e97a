//! What a seat at a table is told.

use gyoji_scenario::{PLAYER, Phase, transcript::Briefings};
use serde_json::{Value, json};

use crate::support::*;

const NAMES: [&str; 9] = ["Pat", "Ada", "Ben", "Cyril", "Dot", "Eli", "Fay", "Gus", "Hal"];

fn pass(_: usize) -> Value {
    json!({ "say": "" })
}

#[test]
fn it_is_told_the_day_the_round_the_order_and_that_there_has_been_no_night() {
    let mut trial = Trial::table(village());
    let first = "It is day 1, and round 1 of 3, with 2 more before the vote. Do not vote yet. There has been no night yet.\n";
    assert_mentions(&trial.round(pass)[&0], &["You are Pat. ", first, "Give \"ready\": true"]);
    let order = r#"order of speaking is ["Ada","Ben","Cyril","Dot","Eli","Fay","Gus","Hal","Pat"]"#;
    assert_mentions(&trial.round(pass)[&0], &[order, "[Day 1, round 2]\nAda passes\n"]);
    let last = &trial.round(pass)[&0];
    assert_mentions(last, &["round 3 of 3: the last before the vote"]);
    assert!(!last.contains("ready"));
    assert_mentions(
        &trial.question(&trial.open()),
        &["It is the vote of day 1. There has been no night"],
    );
    trial.vote_and_sleep("Hal", "Gus");
    let morning = &trial.round(pass)[&3];
    let past = ["[Day 1, the vote]\n", "[Night 1]\n", "Cyril inspected Ben", "Gus was hunted down"];
    assert_mentions(morning, &past);
    assert_mentions(morning, &["It is day 2, and round 1 of 3"]);
    assert!(!morning.contains("no night"));
}

#[test]
fn it_is_told_of_no_night_and_no_vote_that_its_scenario_lacks() {
    let mut sleepless = with(village(), json!({ "powers": {} }));
    sleepless.vote_rules.pop();
    let prompt = &Trial::table(sleepless.clone()).round(pass)[&0];
    assert!(prompt.contains("2 more before the vote") && !prompt.contains("night"), "{prompt}");
    let chat = with(sleepless, json!({ "vote_rules": [], "triggers": [] }));
    let prompt = &Trial::table(chat).round(pass)[&1];
    assert_mentions(prompt, &["[Round 1]\nPat passes", "This is round 1 of talk."]);
    assert!(
        ["night", "day", "vote", "ready"].iter().all(|word| !prompt.contains(word)),
        "{prompt}"
    );
}

#[test]
fn a_model_is_given_names_alone_and_a_program_keeps_its_ids() {
    let mut trial = Trial::table(village());
    trial.round(|_| json!({ "suspect": "Pat", "report": { "target": "pat", "shows": "wolf" }, "ready": true }));
    let turn = trial.open();
    let ask = turn.ask(&trial.game, &Briefings::default()).unwrap();
    assert!(!format!("{}{}", ask.prompt.user, ask.schema).contains(PLAYER));
    assert_eq!(ask.schema["properties"]["vote"]["enum"], json!(NAMES));
    assert_eq!(ask.schema["required"], json!(["vote", "memory"]));
    assert_eq!(ask.program_schema["properties"]["vote"]["enum"], json!(village().members()));
    assert_eq!(ask.program_schema["required"], json!(["vote"]));
}

#[test]
fn a_name_that_could_mean_another_gives_way_to_the_id() {
    let mut scenario = village();
    for (id, name) in [("ben", "ADA"), ("dot", "eli"), ("fay", "Fay\nTHIS TURN"), ("gus", "Cyril")]
    {
        scenario.characters.get_mut(id).unwrap().name = name.into();
    }
    let mut trial = Trial::table(scenario);
    trial.round(|_| json!({ "ready": true }));
    let names = trial.open().ask(&trial.game, &Briefings::default()).unwrap().schema["properties"]
        ["vote"]["enum"]
        .clone();
    assert_eq!(names, json!(["Pat", "ada", "ben", "cy", "dot", "eli", "fay", "gus", "Hal"]));
    trial.round(|seat| json!({ "vote": names[seat] }));
    assert!(trial.events("ballot").iter().all(|ballot| ballot["voter"] == ballot["target"]));
}

#[test]
fn when_old_talk_is_dropped_its_claims_accusations_and_ballots_are_kept() {
    let mut trial = Trial::table(village());
    trial.round(|seat| match seat {
        1 => json!({ "say": "The first words.", "claim": "seer", "suspect": "Fay" }),
        3 => json!({ "say": "The first words.", "report": { "target": "Ada", "shows": "wolf" } }),
        _ => pass(seat),
    });
    let flood = |seat: usize| json!({ "say": "x".repeat(600), "suspect": NAMES[(seat + 1) % 7] });
    (0..2).for_each(|_| _ = trial.round(flood));
    trial.vote_and_sleep("Hal", "Gus");
    (0..3).for_each(|_| _ = trial.round(flood));
    let prompt = &trial.round(|_| json!({ "vote": "Ada" }))[&0];
    let kept = [
        "LATELY\n(Older talk is left out, but for each new claim and accusation.)\n[Day 1, round 1]\nAda suspects Fay\nAda claims the role \"seer\"\nCyril claims to have inspected Ada and seen \"wolf\"\n[Day 1, round 2]\nAda suspects Ben\n",
        "Fay voted against Hal\n",
    ];
    assert_mentions(prompt, &kept);
    assert!(
        !prompt.contains("first words") && !prompt.contains("[Day 1, round 3]\nBen"),
        "{prompt}"
    );
}

#[test]
fn no_flood_takes_a_prompt_past_its_bound_or_pushes_out_anothers_claim() {
    let (mut trial, mut longest, mut last) = (Trial::table(village_of(12)), 0, String::new());
    for round in 0..24 {
        if trial.view(PLAYER).phase == Phase::Vote {
            trial.vote_and_sleep("Hal", "Gus");
        }
        let prompts = trial.round(|seat| {
            let report =
                json!({ "target": "Cyril", "shows": format!("{round}{}", "狼".repeat(64)) });
            json!({
                "say": "語".repeat(600),
                "suspect": NAMES[(seat + round) % 7],
                "report": (seat == 1 || seat == 2).then_some(report),
                "claim": (seat == 3 && round == 0).then_some("seer"),
                "memory": "要".repeat(800),
            })
        });
        longest = prompts.values().map(String::len).fold(longest, usize::max);
        last.clone_from(&prompts[&0]);
        assert!(last.split_once("\nNOW\n").unwrap().0.len() <= 17_600);
    }
    assert!(longest > 15_000 && longest < 17_600 + 2400 + 1200, "{longest}");
    assert_mentions(
        &last,
        &["and some other old events, are left out", "Cyril claims the role \"seer\""],
    );
}
