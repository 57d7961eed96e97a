//! Games between bots, garbage and silence end, verify, and come out the same every time.

use gyoji_core::{Absence, Finish, Pins, Status, withhold};
use gyoji_games::RawOpening;

use crate::{
    driver::{Answer, Played, Script, seed},
    samples::{self, Sample},
};

pub const GARBAGE: [&str; 8] = [
    "",
    "{}",
    "null",
    "{\"",
    "I pass.\u{0}\u{1b}[2J 🐺",
    "<think>{\"card\": 1}",
    r#"{"card": -1.5, "move": [0.5], "say": 7, "actions": [{"do": "move"}], "attacks": [[]], "ops": {}}"#,
    r#"{"card": 4294967295, "move": {"bid": 99}, "vote": "nobody", "actions": [], "reinforce": [{"cell": 9007199254740993}]}"#,
];

/// Game `number` has bots alone if it is 0, and more noise the higher it is. At 3 it has no bots.
pub fn noisy(sample: &Sample, number: u32) -> Played {
    let mut dice = seed(number).derive("noise").key(0).stream(0);
    let answer = &mut |_, _| match (dice.below(3) < number, dice.below(8)) {
        (false, _) => Answer::Bot,
        (_, 0) => Answer::Silence(Absence::Missing),
        (_, 1) => Answer::Silence(Absence::Unavailable),
        (_, 2) => Answer::Text("{}".into(), Finish::CutOff),
        (_, 3) => Answer::Text(String::new(), Finish::Refused),
        _ => Answer::Text((*dice.choose(&GARBAGE).unwrap()).into(), Finish::Complete),
    };
    sample.play(Script::new(seed(number), answer))
}

pub fn check_it_verifies(sample: &Sample) {
    for number in 0..4 {
        let (log, name) = (noisy(sample, number).log, format!("{}, game {number}", sample.name));
        let replayed = sample.rules.verify(log.as_bytes(), &Pins::default());
        let verdict = replayed.verdict();
        assert_eq!(verdict.status, Status::Verified, "{name} does not verify: {verdict:?}");
        assert!(!sample.has_whole_transcript() || verdict.replies.unchecked == 0, "{name}");
        assert_eq!(replayed.seat_results().unwrap().len(), sample.bots.len(), "{name}");
        assert!(replayed.tables("game.jsonl").is_ok(), "{name}");
        if let Some(public) = withhold(log.as_bytes()).unwrap() {
            let public = sample.verify(&public);
            assert_eq!((public.status, public.digest), (verdict.status, verdict.digest), "{name}");
            let replies = (public.replies.checked, public.replies.unchecked);
            assert_eq!(replies, (0, verdict.replies.checked), "{name}");
        }
    }
}

pub fn check_it_repeats(sample: &Sample) {
    let [one, two] = [1, 1].map(|number| noisy(sample, number));
    assert!(one.log == two.log, "{}: the same seed and replies give another log", sample.name);
    assert!(one.sent == two.sent, "{}: the same game sends other messages", sample.name);
}

#[test]
fn random_play_ends_and_verifies_with_or_without_its_private_parts() {
    samples::all().iter().for_each(check_it_verifies);
}

#[test]
fn the_same_seed_and_replies_give_the_same_log() {
    samples::all().iter().for_each(check_it_repeats);
}

#[test]
fn a_game_between_bots_with_no_transcript_verifies() {
    for sample in samples::all() {
        let names = Vec::from_iter((0..sample.bots.len()).map(|seat| seat.to_string()));
        let bots = sample.bots.iter().copied().map(Some).collect();
        let opening =
            RawOpening { bots, ..RawOpening::unsigned(&names, &sample.start, "", seed(0)) };
        let log = sample.rules.play_bots(opening).unwrap();
        assert_eq!(sample.verify(&log).status, Status::Verified, "{}", sample.name);
    }
}
