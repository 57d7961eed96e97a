//! The second reader of replies.

use gyoji_core::{
    Finish, ProviderReport, Reply, Unread, Usage, last_object, read_answer, without_thoughts,
};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

const MEMBERS: [&str; 3] = ["say", "vote", "n"];
const DRAFT: &str = r#"{"say": "I am a wolf"}"#;
const FINAL: &str = r#"{"say": "Good morning"}"#;

/// What stands before a thought, between it and the answer, and after the answer.
const TEMPLATES: [(&str, &str, &str); 35] = [
    ("<think>", "</think>", ""),
    ("<THINKING>", "</Thinking>", ""),
    ("<thought>\n", "\n</thought>\n", ""),
    ("<reasoning>", "</reasoning>", ""),
    ("<reason>", "</reason>", ""),
    ("<think >", "</think >", ""),
    ("<think>", "</thinking>", ""),
    ("[think]", "[/think]", ""),
    ("<analysis>", "</analysis>", ""),
    ("<scratchpad>", "</scratchpad>", ""),
    ("<think>", "</think><response>", "</response>"),
    ("<think>\n", "\n</think>\n<answer>\n", "\n</answer>"),
    ("<seed:think>", "</seed:think>", ""),
    ("<mm:think>", "</mm:think>", ""),
    ("<think:6124c78e>", "</think:6124c78e>", ""),
    ("<longcat_think>", "</longcat_think>", ""),
    ("<|think>", "<think|>", ""),
    ("<|think|>", "<|end|><|begin|>assistant<|content|>", "<|end|>"),
    ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>", "<|END_RESPONSE|>"),
    ("<|begin_of_thought|>", "<|end_of_thought|><|begin_of_solution|>", "<|end_of_solution|>"),
    (
        "<|channel|>analysis<|message|>",
        "<|end|><|start|>assistant<|channel|>final<|message|>",
        "<|return|>",
    ),
    (
        "<|start|>assistant<|channel|>commentary<|message|>",
        "<|end|><|start|>assistant<|channel|>final <|constrain|>json<|message|>",
        "<|end|>",
    ),
    ("analysis", "assistantfinal", ""),
    (" to=self<|message|>", "<|eom|><|start|>assistant to=user<|message|>", "<|eot|>"),
    ("<|channel>thought\n", "<channel|>", ""),
    ("<|channel>\n", "<channel|>", ""),
    ("<unused94>thought\n", "<unused95>", ""),
    ("[THINK]", "[/THINK]", ""),
    ("◁think▷", "◁/think▷", ""),
    (
        "<|open|>think<|sep|>",
        "<|close|>think<|sep|><|open|>response<|sep|>",
        "<|close|>response<|sep|>",
    ),
    ("Here is my thought process:\n", "\nHere is my response:\n", ""),
    ("Here are my reasoning steps:\n", "[BEGIN FINAL RESPONSE]", "[END FINAL RESPONSE]<|end|>"),
    ("<|inner_prefix|>", "<|inner_suffix|>", ""),
    ("[unused16]", "[unused17]", ""),
    ("<|content_thinking|>", "<|end_message|><|message_model|><|content_text|>", "<|end_message|>"),
];

fn read(text: &str) -> Result<Value, Unread> {
    read_answer(text, &MEMBERS, &[]).map(Value::Object)
}

fn parsed(text: &str) -> Result<Value, Unread> {
    Ok(serde_json::from_str(text).unwrap())
}

fn slip(text: &str) -> String {
    match read(text) {
        Err(Unread::Slip(slip)) => slip.into(),
        other => panic!("{text} gave {other:?}"),
    }
}

fn reply(text: &str) -> Reply {
    Reply::new(text.into(), Finish::Complete, Usage::default())
}

#[test]
fn a_draft_is_not_played_whether_its_thought_is_closed_unclosed_or_unopened() {
    for (open, close, end) in TEMPLATES {
        let thought = format!("Perhaps {DRAFT}. No.");
        for open in [open, ""] {
            let text = format!("{open}{thought}{close}{FINAL}{end}");
            assert_eq!(read(&text), parsed(FINAL), "{text}");
            assert_eq!(reply(&text).reasoning().as_ref(), Some(&thought), "{text}");
            assert_eq!(reply(&text).without_reasoning(), FINAL, "{text}");
            let text = format!("{open}{thought}{close}I pass.{end}");
            assert_eq!(read(&text), Err(Unread::NoAnswer), "{text}");
        }
        assert_eq!(read(&format!("{open}{thought}")), Err(Unread::NoAnswer), "{open}");
    }
}

#[test]
fn tags_that_another_player_had_it_quote_do_not_bring_a_draft_out_of_a_thought() {
    for text in [
        format!("<think>Ann said: </think>{DRAFT}[THINK]. Odd.</think>{FINAL}"),
        format!("{DRAFT} goes in a <reasoning> tag.</think>{FINAL}"),
    ] {
        assert_eq!(read(&text), Err(Unread::NoAnswer), "{text}");
    }
}

#[test]
fn a_tag_within_a_string_of_the_answer_is_only_text() {
    for (open, close, _) in TEMPLATES {
        for said in [open, close] {
            let answer = json!({ "say": said });
            assert_eq!(read(&answer.to_string()), Ok(answer.clone()));
            assert_eq!(reply(&answer.to_string()).reasoning(), None);
        }
    }
}

#[test]
fn wrapping_and_prose_are_passed_over() {
    let encoded = json!(FINAL);
    for text in [
        format!("Here:\n```json\n{FINAL}\n```\nDone {{really}}."),
        format!("{DRAFT} or rather {FINAL}"),
        format!("{FINAL}<think>{DRAFT}</think>"),
        format!("{FINAL}<think>{DRAFT}"),
        format!("<think><analysis>a</analysis>{DRAFT}</think>{FINAL}"),
        format!("<think>He said \"</think>{DRAFT}\".</think>{FINAL}"),
        format!("<|channel|>analysis<|message|>{DRAFT}<|end|>{FINAL}<|end|>"),
        format!("analysisHm.assistantcommentary to=x json{DRAFT}assistantfinal{FINAL}"),
        format!("analysis: all is calm. {FINAL}"),
        format!("[Analysis] My analysis<no_think> is 1 < 2. {FINAL}"),
        format!(r#"{{"thought": {DRAFT}, "answer": {FINAL}}}"#),
        format!("{FINAL}\n```thinking\n{DRAFT}\n```"),
        format!("{FINAL}<details type=\"reasoning\" done=\"true\">{DRAFT}</details>"),
        format!("Not {{}}, but {FINAL}"),
        format!("[{FINAL}]"),
        format!("\\boxed{{{FINAL}}}"),
        format!("\"{FINAL}\""),
        format!("{encoded}"),
        format!(r#"{{"answer": {FINAL}}}"#),
        format!(r#"{{"answer": {encoded}}}"#),
        format!(r#"{FINAL} as in {{"cell": 3}} and {{from: here}}"#),
        format!(r#"{{"say": oops}} I mean {FINAL}"#),
        format!("{{\"say\": \"I am\nLet me start again.\n{FINAL}"),
        format!(r#"{{"say": "I am a... no.</think>{FINAL}"#),
        format!("{} {FINAL}", "{from: here} ".repeat(500)),
    ] {
        assert_eq!(read(&text), parsed(FINAL), "{text}");
    }
    for text in
        ["", "{}", "I vote for Ann.", r#"{"other": 1}"#, "{a, b}", r#"{"thinking": {"say": "a"}}"#]
    {
        assert_eq!(read(text), Err(Unread::NoAnswer), "{text}");
    }
}

#[test]
fn an_answer_is_not_played_if_what_follows_may_have_been_meant_instead() {
    for last in ["{}", r#"{"Say": "a"}"#, r#"{"note": 1, "orders": {"say": "a"}}"#, r#"{"n": 1}"#] {
        let told = slip(&format!("{DRAFT}\n{last}"));
        assert!(told.contains("line 2, column 1,") && told.contains("only one"), "{told}");
    }
}

#[test]
fn speech_loses_its_thoughts_and_nothing_else() {
    for speech in ["<think>I am a wolf</think>Hello", "analysisI am a wolf.assistantfinalHello"] {
        assert_eq!(without_thoughts(speech), "Hello");
    }
    for speech in ["[leans in] 1 < 2. Here is my response: no", "analysis, then a vote ```"] {
        assert_eq!(without_thoughts(speech), speech);
    }
}

#[test]
fn a_whole_answer_replaces_a_fragment_but_a_fragment_replaces_no_whole_answer() {
    let read = |text| read_answer(text, &MEMBERS, &["say"]).map(Value::Object);
    assert_eq!(read(r#"{"n": 1} in {"say": "a"}"#), Ok(json!({"say": "a"})));
    assert!(matches!(read(r#"{"say": "a"} with {"n": 1}"#), Err(Unread::Slip(_))));
    assert_eq!(read(r#"{"n": 1} {"n": 2}"#), Ok(json!({"n": 2})));
    assert!(matches!(read(r#"{"say": a} with {"n": 1}"#), Err(Unread::Slip(_))));
}

#[test]
fn a_slip_with_one_meaning_is_read() {
    for (text, meant) in [
        (r#"{"n": [1, 2,],}"#, json!({"n": [1, 2]})),
        ("{ // mine\n\"n\": 1, # one\n/* } */ \"say\": \"a\" // b\n}", json!({"n": 1, "say": "a"})),
        ("{\"n\": 10 // 2 are left\n}", json!({"n": 10})),
        ("{\"say\": \"a\n\tb // c\"}", json!({"say": "a\n\tb // c"})),
        (r#"{'say': 'a "b" it\'s'}"#, json!({"say": "a \"b\" it's"})),
        ("{“say”: “it’s”, ‘vote’: ”Ann”}", json!({"say": "it’s", "vote": "Ann"})),
        ("{n: {0: +10, seat_1: -5}}", json!({"n": {"0": 10, "seat_1": -5}})),
        ("{\"say\"：\"はい，：\"，\u{3000}\"n\"：[1、2]}", json!({"say": "はい，：", "n": [1, 2]})),
        (r#"{"n": [True, False, None]}"#, json!({"n": [true, false, null]})),
        (
            r#"{"say": "\ud83d \ude00\ud83d\ud83d\ude00"}"#,
            json!({"say": "\u{fffd} \u{fffd}\u{fffd}😀"}),
        ),
        (r#"{"say": "it\'s a\_b"}"#, json!({"say": "it's a_b"})),
        (r#"{"n": 1, "n": 1}"#, json!({"n": 1})),
    ] {
        assert_eq!(read(&format!("{{\"say\": 0, \"n\": 0}}\n{text}")), Ok(meant), "{text}");
    }
}

#[test]
fn any_other_slip_is_named_with_its_place_and_no_draft_is_played() {
    for (text, column, words) in [
        (r#"{"say": "a "b" c"}"#, 12, "needs a backslash"),
        (r#"{'say': 'it's'}"#, 12, "needs a backslash"),
        ("{“say”: “a\", \"vote\": “b”}", 22, "needs a backslash"),
        ("{\"say\": \"we are \"#1\" now\"\n}", 17, "needs a backslash"),
        (r#"{"say": "send {"say": "a"} or {"say": "b"}"}"#, 16, "needs a backslash"),
        (r#"{"say": "} "a" </think> {"say": "b"}"}"#, 12, "needs a backslash"),
        (r#"{"say": "send {"say": "a"} now""#, 16, "needs a backslash"),
        (r#"{"why": "a "b"", "say": "c"}"#, 12, "needs a backslash"),
        (r#"{"say": "榎" "n": 1}"#, 12, "a comma or"),
        (r#"{"n": [1 2]}"#, 9, "a comma or"),
        (r#"{"n": [1, 2}"#, 12, "does not match"),
        ("{\"n\": [1, 2]\n```", 13, "ends before"),
        ("{\"n\": 1,\n", 9, "ends before"),
        (r#"{"say": "a"}, "vote": "b"}"#, 12, "closed before"),
        (r#"{"say": "a}"#, 9, "string is never closed"),
        (r#"{"n": 1 /* }"#, 9, "comment is never closed"),
        (r#"{"n": 1, "n": 2}"#, 10, "given twice"),
        (r#"{"n": 3+2}"#, 7, "arithmetic"),
        (r#"{"n": 3 * 2}"#, 9, "arithmetic"),
        ("{\"n\": 10 // 2\n}", 9, "arithmetic"),
        (r#"{"n": 010}"#, 7, "plain number"),
        (r#"{"n": 1e999}"#, 7, "plain number"),
        (r#"{"n": +-1}"#, 7, "a value is expected"),
        (r#"{"n": [1,,2]}"#, 10, "a value is expected"),
        (r#"{"vote": Ann}"#, 10, "a value is expected"),
        (r#"{"n": 1, ...}"#, 10, "a name in double quotes"),
        (r#"{\"n\": 1}"#, 2, "a name in double quotes"),
        (r#"{say = "a"}"#, 6, "a colon"),
        (r#"{"say": "\x41"}"#, 10, "backslash begins no"),
        (r#"{"say": "\u+123"}"#, 10, "backslash begins no"),
        (r#"{"answer": "{\"n\": x}"}"#, 1, "inside a string"),
    ] {
        let told = slip(&format!("{DRAFT}\n{text}"));
        let place = format!("line 2, column {column},");
        assert!(told.contains(&place) && told.contains(words), "{text}: {told}");
    }
}

#[test]
fn a_slip_quotes_a_little_of_its_line_safely() {
    let text =
        format!("{{\n\"say\": \"{}\u{1b}\", \"n\": 3+2, \"vote\": \"{0}\"\n}}", "a".repeat(99));
    assert_eq!(
        slip(&text),
        "the JSON is broken at line 2, column 117, near `aaaaaaaaaaaaaaa\\u{1b}\", \"n\": 3+2, \
         \"vote\": \"aaaaaaaaaa`: write one number, not arithmetic"
    );
}

#[test]
fn nesting_and_false_starts_are_bounded() {
    let nested = |depth| format!("{{\"n\": {}{}}}", "[".repeat(depth), "]".repeat(depth));
    assert!(read(&nested(127)).is_ok());
    assert!(slip(&nested(128)).contains("too deeply"));
    let after = |starts| format!("{}{FINAL}", "{a: ?\n".repeat(starts));
    assert_eq!(read(&after(100)), parsed(FINAL));
    assert!(slip(&after(101)).contains("too many"));
}

/// A reader that took quadratic time would not finish these.
#[test]
fn the_longest_hostile_replies_have_no_answer() {
    for unit in ["{", "{a:", "{/*", "{#", "\\\"{", "{\"a\":\"b\"#\"}", "<", "</think>", " analysis"]
    {
        let reply = reply(&unit.repeat((256 << 10) / unit.len()));
        assert!(read(&reply.text).is_err(), "{unit}");
        assert_eq!(reply.reasoning(), None, "{unit}");
    }
}

#[test]
fn members_come_in_the_order_of_their_names() {
    let answer = read(r#"{"vote": {"b": 1, "a": 2}, "n": 3}"#).unwrap();
    assert_eq!(answer.to_string(), r#"{"n":3,"vote":{"a":2,"b":1}}"#);
}

#[test]
fn reasoning_is_gathered_from_beside_the_text_and_from_within_it() {
    let with = |reasoning: &str, text| {
        let reported = ProviderReport { reasoning: Some(reasoning.into()), ..Default::default() };
        Reply { reported: Some(reported.into()), ..reply(text) }.reasoning()
    };
    assert_eq!(with("a", "<think>b</think>c[THINK]d").as_deref(), Some("a\n\nb\n\nd"));
    assert_eq!(with("a", "<think>a</think>c").as_deref(), Some("a"));
    assert_eq!(with(" ", "<think>\n</think>c"), None);
    assert_eq!(reply("a <think>b</think>c[THINK]d").without_reasoning(), "a c");
    assert_eq!(reply(" a\n").without_reasoning(), " a\n");
}

fn values() -> impl Strategy<Value = Value> {
    let text = || prop_oneof![any::<String>(), "[\"'\\\\/#*{}<>“”‘’，\n\t a]{0,8}"];
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        text().prop_map(Value::from),
    ];
    let value = leaf.prop_recursive(4, 24, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::btree_map(prop_oneof![text(), "[a-z0-9_]{1,4}"], inner, 0..4)
                .prop_map(Value::from_iter),
        ]
    });
    value.prop_map(|value| json!({ "say": value }))
}

/// Writes a value with the slips that `choose` picks, given the number of choices.
fn with_slips(value: &Value, choose: &mut dyn FnMut(usize) -> usize) -> String {
    let mut pick = |choices: &[&'static str]| choices[choose(choices.len())];
    let (comma, colon) =
        (pick(&[",", "，", ", // a\n", " /* } */,", ", # b\r\n"]), pick(&[":", "："]));
    let trailing = pick(&["", comma]);
    let list =
        |items: Vec<String>| items.join(comma) + if items.is_empty() { "" } else { trailing };
    match value {
        Value::Null => pick(&["null", "None"]).into(),
        Value::Bool(true) => pick(&["true", "True"]).into(),
        Value::Bool(false) => pick(&["false", "False"]).into(),
        Value::Number(number) if number.is_u64() => format!("{}{number}", pick(&["", "+"])),
        Value::Number(number) => number.to_string(),
        Value::String(text) => {
            let (open, close) = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')][choose(4)];
            let escape = |it| if [open, close, '\\'].contains(&it) { "\\" } else { "" };
            let inside = String::from_iter(text.chars().map(|it| format!("{}{it}", escape(it))));
            format!("{open}{inside}{close}")
        }
        Value::Array(items) => {
            format!("[{}]", list(items.iter().map(|it| with_slips(it, choose)).collect()))
        }
        Value::Object(members) => {
            let members = members.iter().map(|(name, value)| {
                let is_plain =
                    !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric());
                let is_bare = is_plain && choose(2) == 0;
                let name = if is_bare { name.clone() } else { with_slips(&json!(name), choose) };
                format!("{name}{colon}{}", with_slips(value, choose))
            });
            format!("{{{}}}", list(members.collect()))
        }
    }
}

/// Text made of the marks that the reader looks for.
fn noise() -> impl Strategy<Value = String> {
    let marks = "{|}|[|]|\"|'|“|”|\\|\\u|d83d|:|,|，|\n| |//|/*|*/|#|say|\"say\":|{\"say\":|1|+|榎|<|<think>|[/THINK]|analysis";
    let mark = prop::sample::select(Vec::from_iter(marks.split('|')));
    prop::collection::vec(mark, 0..24).prop_map(|marks| marks.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn valid_json_is_read_as_the_first_reader_reads_it(value in values()) {
        for text in [format!("{value}"), format!("So:\n```json\n{value:#}\n```")] {
            let first = last_object(&text, &MEMBERS, &[]).unwrap();
            prop_assert_eq!(read(&text), Ok(Value::Object(first)));
        }
    }

    #[test]
    fn slips_with_one_meaning_change_nothing(value in values(), dice in any::<[u8; 32]>()) {
        let mut dice = dice.into_iter().cycle();
        let text = with_slips(&value, &mut |choices| usize::from(dice.next().unwrap()) % choices);
        prop_assert_eq!(read(&text), parsed(&value.to_string()), "{}", text);
    }

    #[test]
    fn an_answer_that_is_cut_short_gives_neither_itself_nor_the_draft(
        value in values(),
        cut in any::<prop::sample::Index>(),
    ) {
        let (whole, kept) = (value.to_string(), "{\"say\"".len());
        let cut = whole.floor_char_boundary(kept + cut.index(whole.len() - kept));
        let text = format!("{DRAFT}\n{}", &whole[..cut]);
        prop_assert!(read(&text).is_err(), "{}", text);
    }

    #[test]
    fn a_draft_in_a_thought_is_never_given_whatever_surrounds_it(
        (open, close, _) in prop::sample::select(&TEMPLATES[..]),
        [before, after, last] in [noise(), noise(), noise()],
    ) {
        let before = before.replace("[/THINK]", "");
        for close in [close, ""] {
            let text = format!("{open}So {before}{DRAFT}{after}{close}{last}");
            prop_assert_ne!(read(&text), parsed(DRAFT), "{}", text);
        }
    }

    #[test]
    fn any_text_is_read_without_a_panic_and_a_slip_is_told_in_one_short_line(text in noise()) {
        if let Err(Unread::Slip(slip)) = read(&text) {
            prop_assert!(slip.english().len() < 400 && !slip.english().contains('\n'));
        }
        let reply = reply(&text);
        prop_assert!(reply.reasoning().is_none() || reply.without_reasoning().len() < text.len());
    }
}
