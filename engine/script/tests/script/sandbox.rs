//! What a script can and cannot do.

use gyoji_core::{Digest, Game, Key};
use gyoji_script::{Failure, QUICKJS};
use serde_json::json;

use crate::support::{game, only, refusal};

/// How a game fails whose `apply` has this body, which starts on line 2.
fn failure_of(body: &str) -> Failure {
    let mut game = game(&format!("export function apply(state, moves, random) {{\n{body}\n}}"));
    assert!(game.apply(&only(0, json!(1)), &Key([0; 32])).is_err(), "{body}");
    game.failure().unwrap().clone()
}

/// The first state of a game whose `setup` has this body.
fn value_of(body: &str) -> String {
    let own = format!(
        "export function setup(_, random) {{ {body} }} export const result = () => null; export const waiting = () => [0];"
    );
    game(&own).state().to_string()
}

#[test]
fn the_engine_and_the_harness_are_those_of_rules_1() {
    let harness = include_bytes!("../../src/sandbox/harness.js");
    let schema = include_bytes!("../../src/sandbox/schema.js");
    let hashes = [QUICKJS, harness, schema].map(|bytes| format!("{:.16}", Digest::of(bytes)));
    assert_eq!(hashes, ["0ea1f0fca8c17b77", "fd8803bd54836c6b", "86ffc127365f49ba"]);
}

#[test]
fn a_limit_ends_the_call_at_its_line_even_if_the_script_catches_it() {
    let cases = [
        ("for (;;) try { for (;;) state.total = Math.abs(1); } catch {}", "units of work"),
        ("try { /(a+)+$/.test('a'.repeat(60) + 'b'); } catch {} return state;", "units of work"),
        (
            "const f = () => { try { return f() + 1; } catch { return 0; } }; f(); return state;",
            "stack",
        ),
        ("const f = () => [0].map(f); try { f(); } catch {} return state;", "stack"),
        ("try { JSON.parse('['.repeat(1e5)); } catch {} return state;", "stack"),
        ("try { eval('('.repeat(1e5)); } catch {} return state;", "stack"),
        (
            "const all = []; try { for (;;) all.push(new Uint8Array(1 << 20)); } catch {} return state;",
            "64 MiB",
        ),
        ("try { new ArrayBuffer(1 << 30); } catch {} return state;", "64 MiB"),
    ];
    for (body, limit) in cases {
        let failure = failure_of(body);
        assert!(
            failure.is_past_limit && failure.cause.english().contains(limit),
            "{body}: {failure:?}"
        );
        assert_eq!((failure.function.as_deref(), failure.line), (Some("apply"), Some(2)), "{body}");
    }
}

#[test]
fn a_loop_that_calls_nothing_is_stopped_at_its_line() {
    let failure = failure_of("\nwhile (true) state.total++;");
    assert!(failure.is_past_limit && failure.line == Some(3), "{failure:?}");
}

#[test]
fn a_size_that_is_too_large_to_try_counts_as_running_out() {
    for body in [
        "new ArrayBuffer(2 ** 31 - 1);",
        "new ArrayBuffer(2 ** 32);",
        "for (let s = 'x'; ; ) s += s;",
        "'xx'.repeat(2 ** 30);",
    ] {
        let failure = failure_of(body);
        assert!(failure.is_past_limit && failure.line == Some(2), "{body}: {failure:?}");
    }
}

#[test]
fn putting_a_large_memory_back_counts_as_work() {
    assert!(
        game("const table = new Uint8Array(32 << 20);").work() > game("").work() + 3 * (1 << 17)
    );
}

#[test]
fn a_state_may_not_pass_its_limit() {
    let failure = failure_of("return 'x'.repeat(1 << 20);");
    assert!(failure.is_past_limit && failure.cause.english().contains("1 MiB"), "{failure:?}");
    assert_eq!(value_of("return 'x'.repeat((1 << 20) - 2);").len(), 1 << 20);
}

#[test]
fn ordinary_recursion_has_room() {
    assert_eq!(value_of("const f = (n) => (n ? 1 + f(n - 1) : 0); return f(650);"), "650");
    assert_eq!(value_of("const f = (n) => (n ? 1 + [n - 1].map(f)[0] : 0); return f(220);"), "220");
}

#[test]
fn what_is_thrown_is_told_with_its_line_and_as_inert_text() {
    let told = |body| failure_of(body).message().to_string();
    assert_eq!(
        told("\nreturn state.board[0];"),
        "the script failed in apply(), at line 3: it threw TypeError: cannot read property '0' of undefined"
    );
    assert_eq!(told("throw 'a\\x1b[2J';"), r"the script failed in apply(): it threw a\u{1b}[2J");
    assert!(told("throw { get stack() { throw 1; } };").ends_with("it threw an error"));
    assert!(failure_of("throw { get stack() { for (;;); } };").is_past_limit);
}

#[test]
fn nothing_that_differs_between_runs_can_be_reached() {
    for (body, why) in [
        ("Math.random();", "use the `random`"),
        ("Date.now();", "no clock"),
        ("new Date();", "no clock"),
        ("performance.now();", "no clock"),
        ("fetch('x');", "fetch is not defined"),
        ("new WeakRef(state);", "WeakRef is not defined"),
    ] {
        let failure = failure_of(body);
        assert!(failure.cause.english().contains(why) && failure.line == Some(2), "{failure:?}");
    }
    for name in ["fs", "./harness", "././harness", "harness"] {
        assert!(refusal(&format!("import '{name}';")).contains("can import nothing"), "{name}");
    }
}

#[test]
fn every_nan_has_the_same_bits() {
    let body = "const bits = (Kind, value) => [...new Uint8Array(Kind.of(value).buffer)].join();
        const nans = [0 / 0, -(0 / 0), Math.sqrt(-1), Infinity - Infinity, new Float64Array(Uint32Array.of(7, -1).buffer)[0] * 2];
        return [Float64Array, Float32Array].map((Kind) => new Set(nans.map((nan) => bits(Kind, nan))).size);";
    assert_eq!(value_of(body), "[1,1]");
}

#[test]
fn each_call_sees_the_module_as_it_was_just_after_loading() {
    let mut game = game(
        "let calls = 10; const seen = [];
        export const result = () => (calls++, null);
        export const apply = () => ({ seat: 0, calls: ++calls, seen: seen.push(1), own: (globalThis.own = (globalThis.own ?? 0) + 1), big: new Uint8Array(9e6).fill(1).length });",
    );
    let mut work = Vec::new();
    for _ in 0..4 {
        let before = game.work();
        game.apply(&only(0, json!(1)), &Key([0; 32])).unwrap();
        assert_eq!(game.state().text(), r#"{"big":9000000,"calls":11,"own":1,"seat":0,"seen":1}"#);
        work.push(game.work() - before);
    }
    assert_eq!(work[2], work[3], "a memory that has grown changes the count");
}

#[test]
fn what_json_would_change_is_refused_with_its_place() {
    for (value, what) in [
        ("{ a: [1, 0.5] }", "0.5 at .a[1]"),
        ("{ a: { b: NaN } }", "NaN at .a.b"),
        ("[2 ** 53]", "9007199254740992 at [0]"),
        ("[1, , 2]", "undefined at [1]"),
        ("undefined", "undefined,"),
        ("{ hand: new Set() }", "an instance of Set at .hand"),
        ("{ n: 1n }", "a bigint at .n"),
        ("{ toJSON() {} }", "a function at .toJSON"),
        ("Promise.resolve(1)", "an instance of Promise,"),
        ("(state.own = state)", "more than 32 levels"),
    ] {
        let failure = failure_of(&format!("return {value};"));
        assert!(failure.cause.english().starts_with(&format!("it returned {what}")), "{failure:?}");
        assert!(!failure.is_past_limit);
    }
}

#[test]
fn values_are_made_canonical() {
    assert_eq!(
        value_of("return { b: -0, a: 2 ** 53 - 1, gone: undefined };"),
        r#"{"a":9007199254740991,"b":0}"#
    );
    assert_eq!(
        value_of(r"return ['😀'.slice(0, 1), '\\ud800', '😀\0'];"),
        "[\"\u{fffd}\",\"\\\\ud800\",\"😀\\u0000\"]"
    );
    assert_eq!(
        value_of("const a = { b: [[1]] }, c = structuredClone(a); c.b[0][0] = 2; return [a, c];"),
        r#"[{"b":[[1]]},{"b":[[2]]}]"#
    );
}

#[test]
fn a_script_that_replaces_json_cannot_forge_an_answer() {
    let failure = failure_of(
        "String.prototype.includes = () => true; String.prototype.replace = () => '0.5'; return state;",
    );
    assert!(failure.cause.english().contains("JSON that a log can hold"), "{failure:?}");
}

#[test]
fn chance_is_the_keys_own_stream() {
    let mut stream = Key([0; 32]).stream(0);
    let (first, mut list) = (stream.below(u32::MAX), [1, 2, 3, 4, 5]);
    stream.shuffle(&mut list);
    let drawn = value_of("return [random.below(2 ** 32 - 1), random.shuffle([1, 2, 3, 4, 5])];");
    assert_eq!(drawn, json!([first, list]).to_string());
    assert!(failure_of("random.below(0);").cause.english().contains("from 1 to"));
    assert_eq!(value_of("for (let n = 0; n < 2e5; n++) random.below(6); return 1;"), "1");
}

#[test]
fn a_game_is_dealt_if_its_setup_draws() {
    assert!(!game("").is_dealt());
    assert!(
        game("export const setup = (_, random) => ({ total: 0, seat: random.below(2) });")
            .is_dealt()
    );
}
