//! A referee that alters a log, and then chains and signs it again, is found out.

use gyoji_core::Status;
use serde_json::Value;

use crate::{
    forge::{Log, nudged, pointers},
    random_play::noisy,
    samples::{self, Sample},
};

/// The first turn's record. The header is record 1.
const TURN: u32 = 2;

/// The first, a middle and the last of the plain values under a member, each changed a little.
fn nudges(log: &Log, record: u32, member: &str) -> Vec<(String, Log)> {
    let within =
        pointers(log.get(record, member)).into_iter().map(|rest| format!("{member}{rest}"));
    let is_plain = |pointer: &String| {
        !matches!(log.get(record, pointer), Value::Array(_) | Value::Object(_) | Value::Null)
    };
    let plain = Vec::from_iter(within.chain([member.into()]).filter(is_plain));
    let mut chosen = vec![&plain[0], &plain[plain.len() / 2], &plain[plain.len() - 1]];
    chosen.dedup();
    let nudge = |pointer: &String| {
        let forged = log.clone().set(record, pointer, nudged(log.get(record, pointer)));
        (format!("another {pointer} in record {record}"), forged)
    };
    chosen.into_iter().map(nudge).collect()
}

/// With the turns numbered again, so that their numbers do not give it away.
fn rearranged(log: &Log, change: impl FnOnce(&mut Vec<Value>)) -> Log {
    let mut log = log.clone();
    change(&mut log.0);
    for (turn, record) in log.0.iter_mut().enumerate().filter(|(_, it)| it["type"] == "turn") {
        record["turn"] = turn.into();
    }
    log
}

/// The first such member of the first turn's private part is changed, and the part hashed again.
fn with_another(log: &Log, member: &str, value: &str) -> Log {
    let is_wanted = |pointer: &String| pointer.ends_with(member);
    let pointer = pointers(log.get(TURN, "/private")).into_iter().find(is_wanted).unwrap();
    let forged = log.clone().set(TURN, &format!("/private{pointer}"), value);
    let private = forged.get(TURN, "/private").clone();
    forged.hiding(TURN, private)
}

fn check(sample: &Sample) {
    let log = Log::parse(&noisy(sample, 0).log);
    let status = |log: Log| sample.verify(&log.sealed().text()).status;
    assert_eq!(status(log.clone()), Status::Verified, "{}: the forger is at fault", sample.name);

    let end = log.0.len() as u32;
    let members = [(TURN, "/state"), (end, "/result"), (end, "/seed")];
    let mut forgeries = members.map(|(record, member)| nudges(&log, record, member)).concat();
    let other_inputs = Log::parse(&noisy(sample, 3).log).get(TURN, "/inputs").clone();
    forgeries.extend([
        ("another game's inputs".into(), log.clone().set(TURN, "/inputs", other_inputs)),
        ("no first turn".into(), rearranged(&log, |records| _ = records.remove(1))),
        ("no last turn".into(), rearranged(&log, |records| _ = records.remove(end as usize - 2))),
        ("a turn twice".into(), rearranged(&log, |records| records.insert(1, records[1].clone()))),
        ("two turns swapped".into(), rearranged(&log, |records| records.swap(1, 2))),
    ]);
    // Only a transcript can tell an input from another that has the very same effect.
    if sample.has_whole_transcript() {
        forgeries.extend(nudges(&log, TURN, "/inputs"));
        forgeries.extend([
            ("another reply".into(), with_another(&log, "/reply/text", "I never said that.")),
            ("another prompt".into(), with_another(&log, "/prompt_hash", &"0".repeat(64))),
        ]);
    }
    for (what, forged) in forgeries {
        assert_eq!(status(forged), Status::Invalid, "{}, with {what}", sample.name);
    }
    assert_eq!(status(log.first(end as usize - 1)), Status::Incomplete, "{}", sample.name);
}

#[test]
fn no_forged_record_verifies() {
    samples::all().iter().for_each(check);
}
