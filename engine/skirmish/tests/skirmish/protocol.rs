//! Reading what bots send.

use std::fs;

use gyoji_skirmish::{
    Action,
    protocol::{self, Heard, hear},
};
use serde_json::json;

fn actions(message: &str) -> serde_json::Value {
    let Heard::Act { actions, .. } = hear(message.as_bytes()) else { panic!("{message}") };
    json!(actions)
}

#[test]
fn the_drafts_own_example_is_read() {
    let message = r#"{"t":"act","tick":900,"actions":[{"do":"move","unit":38,"x":0,"y":-256},{"do":"attack","unit":4410,"target":962},
        {"do":"train","unit":71,"code":"ogru"},{"do":"cast","unit":205,"spell":"thunderbolt","target":962}]}"#;
    let expected: serde_json::Value =
        serde_json::from_str(&message.replace("thunderbolt", "AHtb")).unwrap();
    assert_eq!(actions(message), expected["actions"]);
}

#[test]
fn fractions_are_rounded_and_spelling_is_forgiven() {
    let message = "\u{feff} {\"t\":\"ACT\",\"actions\":[{\"do\":\"Build\",\"worker\":7.0,\"code\":\"HHOU\",\"x\":10.5,\"y\":-1e2,\"queue\":null,\"note\":1}]}\r\n";
    assert_eq!(
        actions(message),
        json!([{"do": "build", "unit": 7, "code": "hhou", "x": 11, "y": -100}])
    );
}

#[test]
fn a_bad_action_costs_only_itself() {
    let bad = [
        "7",
        "null",
        "{}",
        r#"{"do":"fly"}"#,
        r#"{"do":"stop","unit":-1}"#,
        r#"{"do":"move","unit":1,"x":1e999,"y":0}"#,
        r#"{"do":"unread","count":9}"#,
    ];
    let deep = "[".repeat(5000) + &"]".repeat(5000);
    for bad in bad.into_iter().chain([&*deep]) {
        let Heard::Act { actions, .. } =
            hear(format!(r#"{{"t":"act","actions":[{bad},{{"do":"stop","unit":1}}]}}"#).as_bytes())
        else {
            panic!("{bad}")
        };
        assert!(
            matches!(actions[..], [Action::Malformed { .. }, Action::Stop { unit: 1 }]),
            "{bad}"
        );
    }
}

#[test]
fn what_is_no_act_is_garbled_or_ignored() {
    let long = format!(r#"{{"t":"act","actions":[],"pad":"{}"}}"#, "x".repeat(300_000));
    for garbled in [
        &b"hello"[..],
        b"\xff\xfe",
        b"[\"act\",1,[]]",
        br#"{"t":"act","actions":{}}"#,
        long.as_bytes(),
    ] {
        assert!(matches!(hear(garbled), Heard::Garbled(_)));
    }
    assert_eq!([hear(b" \r\n"), hear(br#"{"t":"ping"}"#)], [Heard::Aside, Heard::Aside]);
}

#[test]
fn the_published_schema_and_api_are_those_of_the_code() {
    for (name, current) in [("schema", protocol::schema()), ("api", protocol::api())] {
        let path = format!("../../docs/arena.{name}.json");
        if std::env::var_os("GYOJI_WRITE_DOCS").is_some() {
            fs::write(&path, format!("{current:#}\n")).unwrap();
        }
        // As values, since the order of members depends on which crates are built with this one.
        let published: serde_json::Value =
            serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        assert!(published == current, "run this test with GYOJI_WRITE_DOCS=1");
    }
}
