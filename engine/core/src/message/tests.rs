use serde_json::json;

use super::{Message, uses_exactly};

fn japanese(code: &str) -> Option<String> {
    let template = match code {
        "in_seat" => "席{seat}：{fault}",
        "test.illegal" => "{name}の違反（{faults|。}）",
        "test.short" => "兵が{troops}しかいません",
        _ => return None,
    };
    Some(template.into())
}

fn illegal(name: &str) -> Message {
    let short = |troops: u32| message!("test.short", "it has only {troops troop}", troops);
    let faults = vec![short(1), short(0)];
    message!("test.illegal", "{name} errs ({faults|; })", name, faults).in_seat(2)
}

#[test]
fn one_message_reads_in_each_language() {
    let message = illegal("ann");
    assert_eq!(message.english(), "seat 2: ann errs (it has only 1 troop; it has only 0 troops)");
    assert_eq!(
        message.translate(&japanese).unwrap(),
        "席2：annの違反（兵が1しかいません。兵が0しかいません）"
    );
}

#[test]
fn text_is_neither_translated_nor_read_as_a_template() {
    for name in ["{faults|x}", "{name", "test.short", "seat 5: }"] {
        let message = illegal(name);
        assert!(message.english().starts_with(&format!("seat 2: {name} errs (it")));
        assert!(
            message.translate(&japanese).unwrap().starts_with(&format!("席2：{name}の違反（兵"))
        );
        assert_eq!((message.seat(), message.text("name")), (Some(2), Some(name)));
    }
}

#[test]
fn the_seat_is_data_and_passes_to_the_message_around_it() {
    assert_eq!(illegal("ann").to_sentence().seat(), Some(2));
    assert_eq!(Message::verbatim("seat 2: no").seat(), None);
}

#[test]
fn a_message_is_translated_whole_or_not_at_all() {
    assert_eq!(message!("test.unknown", "new").in_seat(0).translate(&japanese), None);
    assert_eq!(message!("test.short", "no argument").translate(&japanese), None);
}

#[test]
fn its_json_is_enough_to_translate_it() {
    let message = illegal("ann");
    let short = |troops| json!({ "code": "test.short", "arguments": { "troops": troops } });
    let arguments = json!({ "name": "ann", "faults": [short(1), short(0)] });
    let fault = json!({ "code": "test.illegal", "arguments": arguments });
    let whole = json!({ "code": "in_seat", "arguments": { "seat": 2, "fault": fault }, "seat": 2 });
    assert_eq!(json!(message), whole);
    let read: Message = serde_json::from_value(whole).unwrap();
    assert_eq!(read.translate(&japanese), message.translate(&japanese));
}

#[test]
fn a_number_that_javascript_would_round_is_text() {
    let written = |n: i64| json!(message!("test.number", "{n}", n))["arguments"]["n"].clone();
    assert_eq!(written((1 << 53) - 1), json!(9_007_199_254_740_991_i64));
    assert_eq!(written(-(1 << 53)), json!("-9007199254740992"));
}

#[test]
fn an_excerpt_is_short_and_inert_in_every_language() {
    let message = illegal(&"\u{1b}".repeat(10_000)).excerpt();
    for words in [message.english(), &message.translate(&japanese).unwrap()] {
        assert!(words.len() < 1000 && !words.contains('\u{1b}'), "{words}");
    }
}

#[test]
fn a_template_must_use_exactly_its_arguments() {
    assert!(uses_exactly("{a} {bb turn}, {c|; } and {a} }", &["c", "a", "bb"]));
    assert!(!uses_exactly("{a} {b}", &["a"]));
    assert!(!uses_exactly("{a}", &["a", "b"]));
    assert!(!uses_exactly("{ab}", &["a"]));
}
