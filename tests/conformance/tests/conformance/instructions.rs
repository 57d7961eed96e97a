//! A seat's instructions reach that seat alone, and the verifier holds the log to them.

use gyoji_core::{Instructions, Meta};
use gyoji_games::RawOpening;
use serde_json::json;

use crate::{
    driver::{Answer, Script, seed},
    samples::{self, Sample},
};

const WORDS: &str = "Think of quinces.";

/// Seat 0's notes have the hash of `noted`, and it is told `told`.
fn opening<'a>(sample: &'a Sample, noted: Option<&str>, told: Option<&str>) -> RawOpening<'a> {
    let mut opening = sample.opening(seed(0));
    let hash = noted.map(Instructions::note);
    opening.seats[0].meta = hash.map(|hash| Meta::new(&json!({ Instructions::MEMBER: hash })));
    let texts = (0..sample.bots.len()).map(|seat| told.filter(|_| seat == 0).map(String::from));
    RawOpening { instructions: Instructions::new(texts), ..opening }
}

fn with_prompts() -> impl Iterator<Item = Sample<'static>> {
    samples::all().into_iter().filter(Sample::has_whole_transcript)
}

#[test]
fn they_are_in_one_seats_prompts_and_the_verifier_builds_those_again() {
    for sample in with_prompts() {
        for viewer in 0..sample.bots.len().min(2) {
            let state = sample.rules.start(opening(&sample, Some(WORDS), Some(WORDS))).unwrap();
            let answer = &mut |_, _| Answer::Bot;
            let turns_max = if sample.rules.is_real_time() { 60 } else { 3 };
            let script = Script { viewer: Some(viewer), turns_max, ..Script::new(seed(0), answer) };
            let played = sample.play_from(state, script);
            let is_told = played.sent.iter().any(|sent| sent.contains(WORDS));
            assert_eq!(is_told, viewer == 0, "{}", sample.name);
            let verdict = sample.verify(&played.log);
            assert!(verdict.status.is_sound(), "{}: {:?}", sample.name, verdict.problem);
            assert!(verdict.replies.checked > 0, "{}", sample.name);
        }
    }
}

#[test]
fn a_header_that_names_instructions_which_were_never_given_is_invalid() {
    for sample in with_prompts() {
        let state = sample.rules.start(opening(&sample, Some(WORDS), None)).unwrap();
        let answer = &mut |_, _| Answer::Bot;
        let played =
            sample.play_from(state, Script { turns_max: 0, ..Script::new(seed(0), answer) });
        let problem = sample.verify(&played.log).problem.unwrap();
        assert!(problem.data.has_code("instructions.other"), "{}: {problem:?}", sample.name);
    }
}

#[test]
fn a_seat_cannot_be_told_words_that_its_notes_do_not_name() {
    for sample in with_prompts() {
        for noted in [None, Some("Think of pears.")] {
            let fault = sample.rules.start(opening(&sample, noted, Some(WORDS))).err().unwrap();
            assert!(fault.contains("not given the instructions"), "{}: {fault}", sample.name);
        }
    }
}

#[test]
fn no_seat_is_told_a_name_that_gives_a_condition_or_an_ally_away() {
    for sample in samples::all() {
        for notes in [json!({ "condition": "liar" }), json!({ "copy": "1" })] {
            let mut opening = sample.opening(seed(0));
            opening.seats[0].name = "quince+liar #1".into();
            opening.seats[0].meta = Some(Meta::new(&notes));
            let (state, answer) = (sample.rules.start(opening).unwrap(), &mut |_, _| Answer::Bot);
            let script = Script { turns_max: 3, ..Script::new(seed(0), answer) };
            let sent = sample.play_from(state, script).sent;
            assert!(!sent.is_empty() && !sent.concat().contains("quince"), "{}", sample.name);
        }
    }
}
