use proptest::{prelude::*, test_runner::RngSeed};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Json, difference,
    scan::{Broken, Flaw, scan},
};

fn canonical(text: &str) -> String {
    let scanned = scan(text.as_bytes(), 0).unwrap();
    assert_eq!(scanned.flaw, None, "{text}");
    scanned.text.into()
}

fn flaw(text: &[u8]) -> String {
    match scan(text, 0).unwrap().flaw {
        Some(Flaw::Forbidden { what, .. }) => what.into(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn names_sort_by_utf16_code_units_not_by_their_escapes() {
    assert_eq!(
        canonical(
            r##"{"\ufb33":0,"😀":0,"#":0,"\"":0,"\r":0,"\u000b":0,"\n":0,"€":0,"a":0,"":0,"aa":0}"##
        ),
        "{\"\":0,\"\\n\":0,\"\\u000b\":0,\"\\r\":0,\"\\\"\":0,\"#\":0,\"a\":0,\"aa\":0,\"€\":0,\"😀\":0,\"\u{fb33}\":0}"
    );
}

#[test]
fn escapes_are_kept_only_where_they_are_needed() {
    assert_eq!(
        canonical(r#""\u0041\/\u000A\u001F\u0022\u005c\u007f\u2028\uD83D\uDE00""#),
        "\"A/\\n\\u001f\\\"\\\\\u{7f}\u{2028}😀\""
    );
}

#[test]
fn only_plain_integers_below_2_to_the_53_are_numbers() {
    for good in ["0", "-1", "9007199254740991", "-9007199254740991"] {
        assert_eq!(canonical(good), good);
    }
    let bad = [
        "-0",
        "1.0",
        "1e2",
        "01",
        "+1",
        "-",
        "NaN",
        "9007199254740992",
        "-9007199254740992",
        "18446744073709551617",
    ];
    for bad in bad {
        assert!(flaw(bad.as_bytes()).starts_with(bad), "{bad}");
    }
}

#[test]
fn lone_surrogates_repeated_names_and_bad_bytes_are_flaws() {
    for lone in
        [r#""\ud800""#, r#""\udc00""#, r#""\ud800\u0041""#, r#""\ud800\ud800""#, r#""\ud800\n""#]
    {
        assert!(flaw(lone.as_bytes()).contains("lone surrogate"), "{lone}");
    }
    assert!(flaw(br#"{"a":1,"a":1}"#).contains("two members named \"a\""));
    assert!(flaw(br#"[{"b":1,"a":2,"\u0062":3}]"#).contains("two members named \"b\""));
    assert!(flaw(b"\"\xed\xa0\x80\"").contains("not UTF-8"));
}

#[test]
fn nesting_stops_at_64_levels() {
    let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
    assert_eq!(canonical(&nested(64)), nested(64));
    assert_eq!(scan(nested(65).as_bytes(), 0).unwrap().flaw, Some(Flaw::TooDeep));
    assert_eq!(scan("[".repeat(1 << 20).as_bytes(), 0).err(), Some(Broken::TooDeep));
}

#[test]
fn a_typed_value_has_one_spelling() {
    #[derive(Debug, Serialize, Deserialize)]
    struct Move {
        from: i64,
        to: Option<i64>,
    }
    let fault = |text| Json(text).decode::<Vec<Move>>("moves").unwrap_err().to_string();
    assert_eq!(
        fault(r#"[{"from":1}]"#),
        "moves[0].to is missing in the log, but the format has null"
    );
    assert_eq!(
        fault(r#"[{"from":1,"to":2,"via":3}]"#),
        "moves[0].via is 3 in the log, but the format has nothing there"
    );
    assert_eq!(
        fault("[[1,2]]"),
        "moves[0] has the wrong form: invalid type: [1,2], expected an object"
    );
    assert_eq!(fault(r#"[{"to":1}]"#), "moves[0] has the wrong form: missing field `from`");
    assert!(fault(r#"[{"from":true,"to":1}]"#).ends_with("from has the wrong form: expected i64"));
    assert!(
        fault(r#"[{"from":1,"to":2},{"from":"1","to":2}]"#)
            .starts_with("moves[1].from has the wrong form")
    );
}

#[test]
fn a_difference_names_its_path_and_seat() {
    let found = Json(r#"[{"seat":1},{"rolls":[6,1],"seat":4}]"#);
    let difference =
        difference("events", found, r#"[{"seat":1},{"seat":4,"rolls":[2,1]}]"#).unwrap();
    assert_eq!(difference.seat, Some(4));
    assert_eq!(
        difference.against(super::Authority::Rules).english(),
        "events[1].rolls[0] is 6 in the log, but the rules give 2"
    );
}

fn values() -> impl Strategy<Value = Value> {
    let text = || "[\\x00-\\x7f榎\u{fb33}😀]{0,4}";
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        (1 - (1_i64 << 53)..1 << 53).prop_map(Value::from),
        text().prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 40, 6, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..6).prop_map(Value::from),
            prop::collection::vec((text(), inner), 0..6).prop_map(Value::from_iter),
        ]
    })
}

/// RFC 8785 the slow and obvious way.
fn reference(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(reference).collect::<Vec<_>>().join(","))
        }
        Value::Object(members) => {
            let mut members: Vec<_> = members.iter().collect();
            members.sort_by_key(|(name, _)| name.encode_utf16().collect::<Vec<_>>());
            let members = members.iter().map(|(name, value)| {
                format!("{}:{}", Value::from(name.as_str()), reference(value))
            });
            format!("{{{}}}", members.collect::<Vec<_>>().join(","))
        }
        scalar => scalar.to_string(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_scanner_agrees_with_a_plain_implementation(value in values()) {
        let text = canonical(&format!("{value:#}"));
        prop_assert_eq!(&text, &reference(&value));
        prop_assert_eq!(Json(&text).items().count(), value.as_array().map_or(0, Vec::len));
        prop_assert_eq!(Json(&text).members().count(), value.as_object().map_or(0, |members| members.len()));
    }

    #[test]
    fn every_beginning_of_a_record_is_cut_short(value in values(), cut: prop::sample::Index) {
        let text = format!("{{\"\\ud83d\\ude00\": {value:#}}}");
        prop_assert_eq!(scan(&text.as_bytes()[..cut.index(text.len())], 0).err(), Some(Broken::CutShort));
    }

    #[test]
    fn what_the_scanner_accepts_is_json(value in values(), at: prop::sample::Index, byte: u8) {
        let mut text = value.to_string().into_bytes();
        *at.get_mut(&mut text) = byte;
        if let Ok(scanned) = scan(&text, 0) && scanned.flaw.is_none() {
            let parsed = serde_json::from_slice(&text[..scanned.end]).unwrap();
            prop_assert_eq!(scanned.text, reference(&parsed));
        }
    }
}
