//! Verdicts on the logs of script games.

use gyoji_core::{Digest, Pins, Standing, Status, Verdict, canonical, replay, withhold};
use gyoji_script::ScriptGame;
use serde_json::{Value, json};

use crate::support::{Table, source};

const REPLIES: [&str; 3] = [r#"{"move": 2, "memory": "Odd."}"#, r#"{"move": 1}"#, r#"{"move": 2}"#];

fn verdict(log: &str) -> Verdict {
    replay::<ScriptGame>(log.as_bytes(), &Pins::default()).verdict
}

/// The log of the plain game with one change, chained again.
fn forged(change: impl FnOnce(&mut [Value])) -> Verdict {
    let table = Table::played("", &REPLIES);
    let mut records =
        Vec::from_iter(table.recorder.log().lines().map(|line| line.parse::<Value>().unwrap()));
    change(&mut records);
    let mut hash = Digest([0; 32]);
    for record in &mut records {
        let members = record.as_object_mut().unwrap();
        members.retain(|name, _| !["hash", "private", "private_hash"].contains(&name.as_str()));
        hash = Digest::of(&[&hash.0[..], canonical(members).as_bytes()].concat());
        record["hash"] = json!(hash);
    }
    verdict(&String::from_iter(records.iter().map(|record| canonical(record) + "\n")))
}

fn with_script(own: &str) -> Verdict {
    forged(|records| records[0]["setup"]["source"] = source(own).into())
}

#[test]
fn the_verdict_names_the_script_and_never_passes_for_a_built_in_game() {
    let own = "export const info = { name: 'landwars', title: 'Land Wars', seats: [2, 2], rules: 'R' };
        export const result = ({ total }) => (total < 5 ? null : { scores: [3, -3], summary: 'Bo\\nwins.' });";
    let verdict = verdict(Table::played(own, &REPLIES).recorder.log());
    let hash = Digest::of(source(own).as_bytes());
    assert_eq!((verdict.status, verdict.game), (Status::Verified, Some("script")));
    assert_eq!(
        json!(verdict.script),
        json!({ "hash": hash, "name": "landwars", "title": "Land Wars" })
    );
    assert_eq!(
        verdict.summary.unwrap(),
        r#"Ann (seat 0) wins the script game "Land Wars", with a score of 3. The script says: "Bo\u{a}wins.""#
    );
    assert!(
        verdict
            .lead
            .unwrap()
            .contains(&format!("own script, {hash:.8}, and not a game that is built into Gyoji"))
    );
    assert_eq!(verdict.claims.replies.status, Standing::Holds);
}

#[test]
fn a_log_verifies_with_the_same_digest_when_its_replies_are_withheld() {
    let table = Table::played("", &REPLIES);
    let public = verdict(&withhold(table.recorder.log().as_bytes()).unwrap().unwrap());
    assert_eq!((public.status, public.digest), (Status::Verified, Some(table.recorder.digest())));
    assert_eq!(public.claims.replies.status, Standing::NotChecked);
}

#[test]
fn running_out_is_unreadable_and_claims_nothing() {
    for own in [
        "for (;;);",
        "export const setup = () => setup() + 1;",
        "export const check = () => check() + 1;",
        "export const apply = () => new ArrayBuffer(1 << 27);",
        "export const info = { name: 'a', title: 'A', seats: [2, 2], rules: 'R', turns: 2 };",
    ] {
        let verdict = with_script(own);
        assert_eq!((verdict.status, verdict.digest), (Status::Unreadable, None), "{own}");
        assert!(
            verdict
                .claims
                .iter()
                .all(|(_, it)| !matches!(it.status, Standing::Holds | Standing::Fails)),
            "{own}"
        );
    }
}

#[test]
fn a_log_that_its_script_could_not_have_given_is_invalid() {
    assert_eq!(forged(|_| {}).status, Status::Verified);
    let cases = [
        (with_script("export const apply = () => null.a;"), "it threw TypeError"),
        (
            with_script(
                "export const info = { name: 'a', title: 'A', seats: [2, 2], rules: 'R', options: { a: 1 } };",
            ),
            "info.options",
        ),
        (with_script("export const apply = () => 0.5;"), "it returned 0.5"),
        (with_script("export const moves = () => [1];"), "2 is not one of the legal moves"),
        (
            with_script("export const check = () => 'the script was stopped\\x1b';"),
            r"stopped\u{1b}",
        ),
        (forged(|records| records[1]["inputs"][0]["move"] = 1.into()), "state"),
        (forged(|records| records[1]["inputs"][0]["seat"] = 7.into()), "seats that are to move"),
        (forged(|records| records[1]["inputs"][0]["extra"] = 7.into()), "extra"),
        (forged(|records| records[1]["inputs"] = json!({})), "inputs"),
        (forged(|records| records[4]["result"]["scores"] = json!([0, 1])), "scores"),
    ];
    for (verdict, why) in cases {
        let problem = verdict.problem.unwrap().message;
        assert!(verdict.status == Status::Invalid && problem.contains(why), "{why}: {problem}");
    }
}
