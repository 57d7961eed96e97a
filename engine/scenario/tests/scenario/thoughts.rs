//! What a model thought is never said, and never shown to another.

use gyoji_core::{Pins, ProviderReport, Reply, Status, replay, withhold};
use gyoji_scenario::{
    Mode, Offer, Play, Setup,
    bots::{self, Bot},
    transcript::{Briefings, Turn},
};
use serde_json::json;

use crate::support::*;

const SECRET: &str = "I am a wolf";
/// What comes before a thought, and between it and the answer.
const BLOCKS: [(&str, &str); 4] = [
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ("<|channel>thought\n", "<channel|>"),
    ("[THINK]", "[/THINK]"),
    ("<think>", "</think>"),
];

/// The first seat's words, or else what it is told of its reply.
fn heard(text: &str) -> Result<String, String> {
    let (trial, mut turn) =
        (Trial::dealt(village(), Mode::Table, &seed(0).key(0)), Turn::default());
    let rejection =
        turn.hear(&trial.game, &Briefings::default(), reply(text)).unwrap().rejection.clone();
    rejection.map_or_else(|| Ok(turn.moves()[0].act.say.clone()), Err)
}

fn offer(text: &str) -> Offer {
    let trial = Trial::new(room(json!({})));
    let mut turn = trial.after_player(json!({ "say": "" }));
    turn.hear(&trial.game, &Briefings::default(), reply(text));
    turn.close().0.offers.remove(0)
}

#[test]
fn a_draft_within_a_thought_is_not_said_whatever_follows_it() {
    for (open, close) in BLOCKS {
        let thought = format!("{open}{}", json!({ "say": SECRET }));
        assert_eq!(heard(&format!("{thought}{close}{{\"say\":\"Hello.\"}}")).unwrap(), "Hello.");
        for after in [format!("{close}Good morning."), format!("{close}{{}}"), String::new()] {
            assert_mentions(&heard(&(thought.clone() + &after)).unwrap_err(), &["no JSON object"]);
        }
    }
}

#[test]
fn nor_is_a_thought_within_the_words_themselves() {
    for (open, close) in BLOCKS {
        let words = format!("{open}{SECRET}{close}Hello.");
        assert_eq!(heard(&json!({ "say": words }).to_string()).unwrap(), "Hello.");
        let Offer::Read(proposal) = offer(&json!({ "narration": words }).to_string()) else {
            panic!()
        };
        assert_eq!(proposal.narration, "Hello.");
    }
    for words in ["Ada asks why. Here is my response: no.", "1 < 2 [she sighs]"] {
        assert_eq!(heard(&json!({ "say": words }).to_string()).unwrap(), words);
    }
}

#[test]
fn nor_a_draft_in_plain_prose_that_a_later_answer_leaves_out() {
    for answer in [r#"{"pass":true}"#, r#"{"ready":true}"#, r#"{"memory":"Keep quiet."}"#] {
        let told = heard(&format!("{} No. {answer}", json!({ "say": SECRET }))).unwrap_err();
        assert_mentions(&told, &["give only one"]);
    }
    let text = format!("{} No. {{\"ops\":[]}}", json!({ "narration": SECRET }));
    assert!(matches!(offer(&text), Offer::Unread { .. }));
}

#[test]
fn speech_is_not_lost_to_a_list_of_notes_or_another_word_for_no_claim() {
    for rest in [r#""memory": ["a", "b"]"#, r#""claim": false"#, r#""claim": "N/A""#] {
        assert_eq!(heard(&format!(r#"{{"say": "Hello.", {rest}}}"#)).unwrap(), "Hello.");
    }
}

#[test]
fn a_slip_is_read_or_told_with_its_place_which_quotes_no_thought() {
    assert_eq!(heard("{'say': 'Hello.',}").unwrap(), "Hello.");
    let told = heard(&format!("[THINK]{SECRET}[/THINK]{{\"say\" \"Hello.\"}}")).unwrap_err();
    assert_mentions(&told, &["line 1, column 8", "a colon is missing"]);
    assert!(!told.contains("wolf"), "{told}");
    let unread = "the reply's JSON is broken".into();
    assert_eq!(offer(&format!("{{\"narration\" \"{SECRET}\"}}")), Offer::Unread { unread });
}

#[test]
fn reasoning_is_kept_in_the_private_part_from_version_2_on_and_reaches_no_prompt() {
    for mode in MODES {
        let first =
            (Setup { table: None, ..Setup::new(village(), mode) }, Briefings::first(), false);
        for (setup, briefings, is_kept) in
            [first, (Setup::new(village(), mode), Briefings::default(), true)]
        {
            let recorder = record_replies(setup, briefings.clone(), seed(2), |game, turn| {
                let ask = turn.ask(game, &briefings).unwrap();
                assert!(!format!("{:?}{}", ask.prompt, ask.view).contains(SECRET));
                let report =
                    ProviderReport { reasoning: Some(SECRET.into()), ..Default::default() };
                let answer = reply(bots::answer(Bot::Sleuth, game, turn, &seed(2)));
                Reply { reported: Some(report.into()), ..answer }
            });
            let log = recorder.log();
            assert_eq!((log.contains(SECRET), log.contains("\"reported\"")), (is_kept, is_kept));
            assert!(!withhold(log.as_bytes()).unwrap().unwrap().contains(SECRET));
            let verdict = replay::<Play>(log.as_bytes(), &Pins::default()).verdict;
            assert_eq!((verdict.status, verdict.replies.unchecked), (Status::Verified, 0));
        }
    }
}
