//! `gyoji check`, of a script.

use serde_json::{Value, json};

use super::with_auction;

fn check(changes: &[(&str, &str)], games: &str) -> (i32, Value) {
    let run = with_auction(changes).run(&["check", "game.js", "--json", "--games", games]);
    (run.status, run.json())
}

fn adding(export: &str) -> (i32, Value) {
    check(&[("export const result", &format!("export const {export};\nexport const result"))], "2")
}

#[test]
fn a_sound_script_is_tried_at_its_least_and_most_seats() {
    let (status, report) = check(&[], "4");
    assert_eq!((status, &report["findings"]), (0, &json!([])));
    for (table, seats) in report["tables"].as_array().unwrap().iter().zip([3, 4]) {
        assert_eq!(
            json!([table["seats"], table["games"], table["most_turns"], table["is_dealt"]]),
            json!([seats, 4, 6, true])
        );
        assert!(
            table["decisions_per_second"].as_f64() > Some(0.0) && table["favoured_seat"].is_null()
        );
    }
}

#[test]
fn each_function_that_would_abort_a_real_game_is_an_error() {
    for (export, function, why) in [
        ("fallback = () => ({ bid: 99 })", "fallback", "which is illegal"),
        ("prompt = (view) => view.a.b", "prompt", "it threw TypeError"),
        ("schema = () => ({ $ref: '#' })", "schema", "not supported"),
        (
            "check = (view, move) => (move.bid > view.purse ? 'Too much.' : null)",
            "check",
            "allows \"nonsense\"",
        ),
        ("bots = { rash: () => ({ bid: 99 }) }", "bots.rash", "which is illegal"),
    ] {
        let (status, report) = adding(export);
        let finding = &report["findings"][0];
        assert_eq!(
            (status, &report["errors"], &finding["function"]),
            (1, &json!(1), &json!(function)),
            "{report}"
        );
        assert!(finding["message"].as_str().unwrap().contains(why), "{finding}");
    }
    let (status, report) =
        check(&[("sold.length < 6", "true"), ("  seats:", "  turns: 9,\n  seats:")], "2");
    assert!(
        status == 1
            && report["findings"][0]["message"]
                .as_str()
                .unwrap()
                .contains("no result after 9 turns")
    );
    assert_eq!(check(&[("= {", "= {{")], "2").1["findings"][0]["line"], 3);
}

#[test]
fn a_fault_in_how_it_looks_is_only_a_warning() {
    for export in ["draw = () => '<b>bold</b>'", "describe = () => 1"] {
        let (status, report) = adding(export);
        assert_eq!((status, &report["warnings"]), (0, &json!(1)), "{report}");
    }
}

#[test]
fn a_rare_throw_comes_with_the_words_that_repeat_it() {
    let home = with_auction(&[(
        "  if (buyer !== null) {",
        "  if (price === 9 && state.lot === 6) throw new Error(`Rare: ${bids}`);\n  if (buyer !== null) {",
    )]);
    let report = home.run(&["check", "game.js", "--json", "--games", "300"]).json();
    let finding = &report["findings"][0];
    let words = shlex::split(finding["repeat"].as_str().unwrap()).unwrap();
    let again = home.run(&Vec::from_iter(
        ["play", "game.js"].into_iter().chain(words.iter().map(String::as_str)),
    ));
    assert!(
        again.stderr.contains(finding["message"].as_str().unwrap()),
        "{finding}: {}",
        again.stderr
    );
}

#[test]
fn a_seats_advantage_is_named() {
    let (status, report) = check(
        &[
            ("{ scores: points }", "{ scores: points.with(1, points[1] + 12) }"),
            ("[3, 4]", "[3, 3]"),
        ],
        "24",
    );
    assert_eq!((status, &report["tables"][0]["favoured_seat"]), (0, &json!(1)));
}
