//! Prompts, replies, and what is legal.

use gyoji_core::{Absence, Game, Seed, TurnGame};
use serde_json::{Value, json};

use crate::support::{Table, data, game};

fn ruling(own: &str, chosen: Value) -> Option<String> {
    game(own).judge(0, &data(chosen)).unwrap().err().map(String::from)
}

#[test]
fn with_no_prompt_of_its_own_a_seat_is_sent_its_view_and_its_moves() {
    assert_eq!(
        Table::new("").prompt(0),
        "You are seat 0, of seats 0 to 1.\n\nWhat you can see, as JSON:\n{\"seat\":0,\"total\":0}\n\n\
         Your legal moves, as JSON: 1, 2\n\nReply with {\"move\": YOUR_MOVE}."
    );
    let many =
        Table::new("export const moves = () => Array.from({ length: 9000 }, (_, at) => at);")
            .prompt(0);
    assert!(many.len() < 9000 && many.contains(" more\n"), "{many}");
}

#[test]
fn a_seat_has_two_tries_and_then_the_fallback_moves() {
    let mut table = Table::new("export const fallback = () => 2;");
    assert_eq!(table.submit(0, r#"{"move": "1"}"#).unwrap(), "\"1\" is not one of the legal moves");
    assert!(table.prompt(0).ends_with("legal moves. This is your last try."));
    assert!(table.submit(0, r#"{"move": 1.5}"#).unwrap().contains("must be whole"));
    table.close().unwrap();
    let played = &table.game().history()[0][0];
    assert_eq!((played.chosen.text(), played.absence), ("2", Some(Absence::Invalid)));
    assert!(table.recorder.log().contains(r#""events":[{"absence":"invalid","move":2,"seat":0}]"#));
}

#[test]
fn a_note_is_kept_for_its_own_seat_until_it_is_replaced() {
    let own = "export const result = () => null;";
    let replies = [
        r#"{"move": 1, "memory": "Mine."}"#,
        r#"{"move": 1}"#,
        r#"{"move": 1, "memory": ""}"#,
        r#"{"move": 1}"#,
    ];
    assert!(!Table::played(own, &replies[..1]).prompt(1).contains("Mine."));
    let table = Table::played(own, &replies);
    assert!(table.prompt(0).contains("Your note: \"Mine.\""));
    assert!(!table.recorder.log().contains("\"memory\""), "it is only within the reply's text");
}

#[test]
fn thoughts_are_taken_out_of_talk() {
    let own = "export const schema = () => ({}); export const check = () => null; export const apply = (state) => state;";
    let table = Table::played(own, &[r#"{"move": {"say": ["<think>I lie.</think>Trust me."]}}"#]);
    assert_eq!(table.game().history()[0][0].chosen.text(), r#"{"say":["Trust me."]}"#);
}

#[test]
fn seats_that_answer_at_once_are_told_nothing_of_each_other() {
    let own = "export const waiting = () => [1, 0]; export const apply = (state, moves) => ({ ...state, moves });";
    let mut table = Table::new(own);
    let before = table.prompt(0);
    table.submit(1, r#"{"move": 2, "memory": "Two."}"#);
    assert_eq!((table.prompt(0), table.game().awaited(&table.turn)), (before, vec![0]));
    table.submit(0, r#"{"move": 1}"#);
    table.close().unwrap();
    assert!(table.game().state().text().contains(r#""moves":[1,2]"#));
}

#[test]
fn the_order_of_a_moves_members_does_not_matter() {
    assert_eq!(
        ruling("export const moves = () => [{ to: 1, from: 2 }];", json!({ "from": 2, "to": 1 })),
        None
    );
}

#[test]
fn check_has_the_last_word_but_cannot_be_made_to_end_the_game() {
    let own =
        "export const check = (view, move) => (move.toFixed() < 4 ? undefined : 'Too high.');";
    assert_eq!(ruling(own, json!(3)), None);
    assert_eq!(ruling(own, json!(4)).unwrap(), "Too high");
    assert_eq!(ruling(own, json!("x")).unwrap(), "\"x\" is not one of the legal moves");
    assert!(ruling(own, json!("x".repeat(16 << 10))).unwrap().contains("16 KiB"));
    for broken in ["export const check = () => null.a;", "export const check = () => true;"] {
        assert_eq!(game(broken).judge(0, &data(json!(1))).unwrap_err().function.unwrap(), "check");
    }
}

#[test]
fn no_offer_ends_a_game_that_has_only_a_schema() {
    let with =
        |more: &str| format!("const moves = 0; export const fallback = () => ['As']; {more}");
    let throwing = with(
        "export const schema = () => ({}); export const check = (_, [card]) => (card.length, null);",
    );
    assert!(
        ruling(&throwing, json!([]))
            .unwrap()
            .starts_with("the game's rules cannot take that move: it threw TypeError")
    );
    assert!(ruling(&throwing, json!([[[[[[[[[1]]]]]]]]])).unwrap().contains("8 levels"));
    let cards = with(
        "export const schema = () => ({ type: 'array', items: { enum: Array.from({ length: 52 }, (_, at) => at) } });",
    );
    assert!(
        ruling(&cards, json!(vec![99; 5000])).unwrap().starts_with("the move[0] must be one of")
    );
    assert_eq!(ruling(&cards, json!(vec![51; 5000])), None);
}

#[test]
fn an_offer_that_passes_a_limit_is_named_with_its_seat() {
    let failure =
        game("export const check = () => check() + 1;").judge(0, &data(json!(7))).unwrap_err();
    assert!(
        failure.is_past_limit && failure.cause.english().ends_with("when seat 0 offered 7"),
        "{failure:?}"
    );
}

#[test]
fn a_move_that_is_drawn_by_lot_must_be_legal_too() {
    let mut table = Table::new("export const check = () => 'Never.';");
    (0..2).for_each(|_| assert_eq!(table.submit(0, r#"{"move": 2.0}"#).unwrap(), "Never"));
    assert!(table.close().unwrap_err().contains("in moves(): it gave"));
}

#[test]
fn each_keyword_of_a_schema_is_enforced() {
    let cases = json!([
        [{ "type": ["integer", "string"] }, 1, true],
        [{ "type": "object" }, {}, []],
        [{ "const": { "b": 1, "a": 2 } }, { "a": 2, "b": 1 }, { "a": 2 }],
        [{ "enum": [1, "a"] }, "a", "1"],
        [{ "minimum": 2 }, 2, 1],
        [{ "maximum": 2 }, 2, 3],
        [{ "exclusiveMinimum": 2 }, 3, 2],
        [{ "exclusiveMaximum": 2 }, 1, 2],
        [{ "multipleOf": 5 }, -10, 7],
        [{ "minLength": 2 }, "ab", "😀"],
        [{ "maxLength": 1 }, "😀", "ab"],
        [{ "pattern": "^[a-h][1-8]$" }, "e4", "e9"],
        [{ "minItems": 1 }, [0], []],
        [{ "maxItems": 1 }, [0], [0, 0]],
        [{ "uniqueItems": true }, [[1], [2]], [[1], [1]]],
        [{ "prefixItems": [{ "type": "string" }] }, ["a", 1], [1]],
        [{ "prefixItems": [true], "items": { "type": "string" } }, [1, "a"], [1, 1]],
        [{ "required": ["toString"] }, { "toString": 1 }, {}],
        [{ "minProperties": 1 }, { "a": 1 }, {}],
        [{ "maxProperties": 0 }, {}, { "a": 1 }],
        [{ "properties": { "a": { "const": 1 } } }, { "b": 2 }, { "a": 2 }],
        [{ "properties": { "a": true }, "additionalProperties": false }, { "a": 1 }, { "constructor": 1 }],
        [{ "allOf": [{ "minimum": 1 }, { "maximum": 1 }] }, 1, 2],
        [{ "anyOf": [{ "const": 1 }, { "const": 2 }] }, 2, 3],
        [{ "oneOf": [{ "minimum": 1 }, { "minimum": 2 }] }, 1, 2],
        [{ "not": { "const": 1 }, "description": "A note." }, 2, 1],
    ]);
    let with = |schema: &Value| {
        format!(
            "const moves = 0; export const schema = () => ({schema}); export const fallback = () => 1;"
        )
    };
    for case in cases.as_array().unwrap() {
        assert_eq!(ruling(&with(&case[0]), case[1].clone()), None, "{case}");
        assert!(ruling(&with(&case[0]), case[2].clone()).is_some(), "{case}");
    }
    let either =
        with(&json!({ "anyOf": [{ "type": "string" }, { "type": "integer", "minimum": 4 }] }));
    assert_eq!(ruling(&either, json!(3)).unwrap(), "the move must be at least 4");
    for malformed in [json!({ "type": "int" }), json!({ "items": { "pattern": "(" } })] {
        assert_eq!(game(&with(&malformed)).question(0).err().unwrap().function.unwrap(), "schema");
    }
    let unknown = game(&with(&json!({ "items": { "$ref": "#" } }))).judge(0, &data(json!(1)));
    assert!(unknown.unwrap_err().cause.english().contains("\"$ref\", which is not supported"));
}

#[test]
fn a_schema_is_made_from_the_moves_in_a_form_that_providers_take() {
    let own = "export const moves = () => ['pass', { bid: 1, on: [0] }, { bid: 2, on: [0] }];";
    let object = json!({
        "type": "object",
        "properties": {
            "bid": { "type": "integer", "enum": [1, 2] },
            "on": { "type": "array", "items": { "type": "integer", "enum": [0] } },
        },
        "required": ["bid", "on"],
        "additionalProperties": false,
    });
    let schema = game(own).question(0).unwrap().schema_of_move();
    assert_eq!(schema, json!({ "anyOf": [{ "type": "string", "enum": ["pass"] }, object] }));
}

#[test]
fn a_bot_is_given_its_view_alone_and_must_move_legally() {
    let own =
        "export const view = () => 2; export const bots = { own: (view) => view, wild: () => 3 };";
    let (game, seed) = (game(own), &Seed::from_text("bots"));
    assert_eq!(game.bot_move(0, "own", seed).unwrap().text(), "2");
    assert_eq!(
        game.bot_move(0, "wild", seed).unwrap_err().message().english(),
        "the script failed in bots.wild(): it gave 3, which is illegal: 3 is not one of the legal moves"
    );
}

#[test]
fn a_failure_is_reported_with_the_moves_and_what_was_printed() {
    let own = "export function apply(state, moves) {\nconsole.log('at', state);\nif (state.total) throw new Error('No.');\nreturn { total: 1, seat: 1 }; }";
    let mut table = Table::played(own, &[r#"{"move": 1}"#]);
    table.submit(1, r#"{"move": 2}"#);
    assert!(table.close().is_err());
    assert_eq!(
        table.report(),
        "the script failed in apply(), at line 3: it threw Error: No.\nThe moves:\n  turn 1  seat 0: 1\n  turn 2  seat 1: 2\n\
         The script last printed:\n  at {\"seat\":0,\"total\":0}\n  at {\"seat\":1,\"total\":1}"
    );
}

#[test]
fn a_question_that_cannot_be_made_ends_the_game_before_anyone_is_asked() {
    for (own, why) in [
        ("export const prompt = () => 1;", "in prompt(): it returned 1, and must return a text"),
        ("export const moves = () => [null];", "none of which is null"),
        ("export const view = (state) => state.a.b;", "in view(), at line 1"),
    ] {
        let table = Table::new(own);
        assert!(
            table.game().awaited(&table.turn).is_empty() && table.report().contains(why),
            "{}",
            table.report()
        );
    }
}

#[test]
fn a_game_that_cannot_end_is_stopped() {
    let endless =
        "export const info = { name: 'a', title: 'A', seats: [2, 2], rules: 'R', turns: 2 };";
    let mut table = Table::played(endless, &[r#"{"move": 1}"#]);
    table.submit(1, r#"{"move": 1}"#);
    assert!(table.close().unwrap_err().contains("no result after 2 turns"));

    let mut idle = Table::new("export const waiting = () => [];");
    let fault = (0..=100).find_map(|_| idle.close().err()).unwrap();
    assert!(fault.contains("in waiting(): it named no seat for 100 turns"), "{fault}");
}
