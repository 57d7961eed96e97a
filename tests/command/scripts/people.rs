//! A person plays a script's game in the terminal.

use serde_json::{Value, json};

use super::{PLAYER, records, with_auction};
use crate::support::Home;

fn moves_of(home: &Home, seat: usize) -> Vec<Value> {
    let inputs = records(home, "g.jsonl")
        .into_iter()
        .filter_map(|record| record["inputs"].as_array().cloned());
    inputs
        .flatten()
        .filter(|input| input["seat"] == seat)
        .map(|input| input["move"].clone())
        .collect()
}

#[test]
fn a_person_is_asked_until_the_move_is_legal_and_can_leave_and_come_back() {
    let home = with_auction(&[]);
    let words = ["play", "game.js", "--out", "g.jsonl", "--seat", PLAYER, "human"];
    let left = home.pipe(&words, b"bid 99\n1.5\n\xff\nBID 1\r\n{\"bid\": 0}\n/quit\n");
    assert_eq!(left.status, 3, "{}", left.stderr);
    assert!(
        left.stdout.contains("Moves: bid 0, bid 1,")
            && left.stdout.contains("is not one of the legal moves")
    );
    // The program's first reply is refused, which the person is not told.
    assert!(!(left.stdout + &left.stderr).contains("nonsense"));

    let resumed = home.pipe(&["resume", "g.jsonl"], "bid 0\n".repeat(4).as_bytes());
    assert!(
        resumed.status == 0 && resumed.stdout.contains("g.jsonl: verified"),
        "{}",
        resumed.stderr
    );
    assert_eq!(json!(moves_of(&home, 1)[..3]), json!([{ "bid": 1 }, { "bid": 0 }, { "bid": 0 }]));
}

#[test]
fn a_move_that_has_a_schema_is_asked_for_member_by_member() {
    let schema = "const _ = 0; export const fallback = () => ({ bid: 0, say: '', bluff: false });
        export const schema = ({ purse }) => ({ type: 'object', required: ['bid'], properties: {
            say: { type: 'string' }, bid: { type: 'integer', minimum: 0, maximum: purse }, bluff: { enum: ['Yes', false] } } });
        const moves";
    let home =
        with_auction(&[("export const moves", schema), ("sold.length < 6", "sold.length < 1")]);
    let run = home
        .pipe(&["play", "game.js", "--out", "g.jsonl", "--seat", "human"], b"\n99\n\n12\n2\nyes\n");
    assert!(run.stdout.contains("\"bid\" must be at most"), "{}", run.stdout);
    assert_eq!(moves_of(&home, 0), [json!({ "bid": 2, "bluff": "Yes", "say": "12" })]);
}

#[test]
fn a_board_is_drawn_and_a_scripts_text_cannot_command_the_terminal() {
    let draw = r#"export const prompt = () => "\x1b[2J";
        export const draw = () => [{ type: "speech", seat: 1, text: "Hi\x1b[2J\nthere" }, { type: "cards", cards: ["Td", null] },
            { type: "grid", columnLabels: ["a", "b"], rowLabels: ["1"], cells: [[{ piece: "disc", color: "red" }, null], [{ piece: "king", color: "black" }, "\x07"]] }];
        export const result"#;
    let home = with_auction(&[("export const result", draw), ("rules: \"", "rules: \"\\x1b[2J")]);
    let mut command = home.command(&["play", "game.js", "--seat", "human"]);
    let mut child = command.env("CLICOLOR_FORCE", "1").spawn().unwrap();
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"/prompt\n").unwrap();
    let shown = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(!shown.contains("\x1b[2J") && !shown.contains('\x07'), "{shown:?}");
    let plain = anstream::adapter::strip_str(&shown).to_string();
    assert!(plain.contains("[10♦] [?]\n1 R ·\n  k \\u{7}\n  a b\n"), "{plain}");
}

#[test]
fn two_people_share_a_terminal_only_in_a_game_with_no_secrets() {
    let words = |game| ["play", game, "--out", "g.jsonl", "--seat", "human", "human"];
    assert!(with_auction(&[]).run(&words("game.js")).stderr.contains("only one person"));
    let run = Home::new().pipe(&words("chess"), b"f3\ne7e5\ng4\nqh4#\n");
    assert!(
        run.stdout.contains("human 1 (seat 1) wins the script game \"Chess\""),
        "{}",
        run.stdout
    );
}
