//! A seat's private memory.

use std::sync::LazyLock;

use gyoji_core::{Pins, Status, Verdict, replay, withhold};
use gyoji_scenario::{
    Mode, Play, Setup,
    bots::{self, Bot},
    transcript::Briefings,
};
use serde_json::{Value, json};

use crate::{forge::Log, support::*};

/// Every seat writes a memory on the first turn, and never again.
static HONEST: LazyLock<Log> = LazyLock::new(|| {
    let recorder = record(Setup::new(village(), Mode::Table), seed(1), |game, turn| {
        let mut answer: Value = bots::answer(Bot::Sleuth, game, turn, &seed(1)).parse().unwrap();
        if game.records() == 0 {
            answer["memory"] = format!("Note {}.", turn.asked()).into();
        }
        answer.to_string()
    });
    Log::parse(recorder.log())
});

fn verify(log: Log) -> Verdict {
    replay::<Play>(log.sealed().text().as_bytes(), &Pins::default()).verdict
}

#[test]
fn it_stays_until_a_reply_that_is_played_replaces_it_and_is_cut_to_its_limit() {
    let mut trial = Trial::table(village_of(7));
    trial.round(
        |seat| json!({ "memory": if seat == 0 { "語".repeat(900) } else { "\u{1}".repeat(800) } }),
    );
    assert_eq!((trial.memories["player"].chars().count(), trial.memories["ada"].len()), (800, 400));
    trial.round(|_| json!({ "memory": "Watch Ada." }));
    for answer in [json!({ "say": "" }), json!({ "memory": null }), json!({ "memory": "" })] {
        assert_mentions(&trial.round(|_| &answer)[&0], &["YOUR MEMORY\n\"Watch Ada.\"\n"]);
    }
    let mut turn = trial.open();
    turn.hear(&trial.game, &Briefings::default(), reply(r#"{"vote":"Ada","memory":"Refused."}"#));
    assert_eq!(turn.ask(&trial.game, &Briefings::default()).unwrap().view["memory"], "Watch Ada.");
}

#[test]
fn it_changes_no_byte_of_another_seats_prompt() {
    let play = |memory: &str| {
        let mut trial = Trial::table(village());
        let own = |seat| (seat == 1).then_some(memory);
        let mut prompts =
            Vec::from_iter(trial.round(|seat| json!({ "ready": true, "memory": own(seat) })));
        prompts.extend(trial.round(|seat| json!({ "vote": "hal", "memory": own(seat) })));
        let night = |seat: usize| ["vote", "vote", "divine", "guard"][seat - 1];
        prompts.extend(trial.round(|seat| json!({ night(seat): "gus", "memory": own(seat) })));
        prompts.extend(trial.round(|_| json!({ "say": "" })));
        prompts.into_iter().partition::<Vec<_>, _>(|&(seat, _)| seat == 1)
    };
    let (one, two) = (play("I am a wolf."), play(&"x".repeat(800)));
    assert_ne!(one.0, two.0);
    assert_eq!(one.1, two.1);
}

#[test]
fn it_is_in_the_private_parts_alone() {
    let (log, verdict) = (HONEST.text(), verify(HONEST.clone()));
    assert_eq!((verdict.status, verdict.replies.unchecked), (Status::Verified, 0));
    assert_eq!(*HONEST.get(4, "/private/memories/ada"), "Note 1.");
    assert!(!withhold(log.as_bytes()).unwrap().unwrap().contains("Note 1."));
}

#[test]
fn one_that_is_planted_changed_or_dropped_fails() {
    let forgeries = [
        HONEST.clone().set(3, "/private/memories/ada", "Trust Ben."),
        HONEST.clone().remove(3, "/private/memories/ada"),
        HONEST.clone().remove(3, "/private/memories"),
    ];
    for forged in forgeries {
        let private = forged.get(3, "/private").clone();
        let problem = verify(HONEST.clone().hiding(3, private)).problem.unwrap();
        assert_eq!(problem.record, 3);
        assert_mentions(&problem.message, &["memories"]);
    }
}

#[test]
fn a_withheld_part_leaves_only_its_own_turn_and_the_next_unchecked() {
    let verdict = verify(HONEST.clone().remove(3, "/private"));
    assert_eq!((verdict.status, verdict.replies.unchecked), (Status::Verified, 18));
}

#[test]
fn a_power_that_is_named_memory_keeps_its_member() {
    let mut scenario = village();
    let divine = scenario.powers.remove("divine").unwrap();
    scenario.powers.insert("memory".into(), divine);
    let mut trial = Trial::table(scenario);
    trial.round(|_| json!({ "ready": true, "memory": "Kept." }));
    trial.round(|_| json!({ "vote": "hal" }));
    trial.round(|seat| json!({ ["vote", "vote", "memory", "guard"][seat - 1]: "gus" }));
    assert_eq!((trial.events("inspected").len(), &*trial.memories["cy"]), (1, "Kept."));
}
