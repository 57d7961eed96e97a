//! A script that fails aborts its game, and says where.

use super::{PLAYER, with_auction};

const THIRD_TURN: &str = "  const price =";

#[test]
fn a_failure_exits_with_2_and_names_the_function_the_line_and_the_moves() {
    for (fault, why) in [
        ("null.a;", "failed in apply(), at line 25: it threw TypeError"),
        ("while (true) {}", "stopped in apply(), near line 25: it did more than"),
        (
            "try { apply(state, moves, random); } catch {}",
            "stopped in apply(), near line 24: its calls went deeper",
        ),
        (
            "for (const all = []; ; ) all.push(new ArrayBuffer(1e6));",
            "stopped in apply(), near line 25: it needed more than 64 MiB",
        ),
        ("state.points[0] += 0.5;", "failed in apply(): it returned"),
    ] {
        let faulty = format!("  if (state.sold.length === 2) {{ {fault} }}\n{THIRD_TURN}");
        let run = with_auction(&[(THIRD_TURN, &faulty)]).run(&["play", "game.js"]);
        assert_eq!((run.status, &*run.stdout), (2, ""), "{fault}");
        assert!(
            run.stderr.contains(why) && run.stderr.contains("turn 3  seat 0: {\"bid\":"),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn an_aborted_game_keeps_its_log_so_far_and_is_not_offered_for_resuming() {
    let in_view = [("({ purse: seat", "({ a: sold.length === 2 && null.a, purse: seat")];
    let in_apply = [(THIRD_TURN, "  if (state.sold.length === 2) throw 1;\n  const price =")];
    let in_bot = [(
        "export const result",
        "export const bots = { random: ({ sold }) => ({ bid: sold.length === 2 ? -1 : 0 }) };\nexport const result",
    )];
    for (changes, function) in
        [(in_view, "view()"), (in_apply, "apply()"), (in_bot, "bots.random()")]
    {
        for seat in [PLAYER, "bot:random"] {
            let home = with_auction(&changes);
            let run = home.run(&["play", "game.js", "--out", "g.jsonl", "--seat", seat]);
            assert!(
                run.status == 2
                    && run.stderr.contains(&format!("aborted: the script failed in {function}")),
                "{}",
                run.stderr
            );
            assert!(
                !run.stderr.contains("resume") && !home.path("g.jsonl.journal").exists(),
                "{}",
                run.stderr
            );
            let verdict = home.run(&["verify", "g.jsonl", "--json"]).json();
            assert_eq!(
                (verdict["status"].as_str(), verdict["turns"].as_u64()),
                (Some("incomplete"), Some(2))
            );
        }
    }
}

#[test]
fn a_counter_outside_the_state_cannot_make_the_referee_and_the_verifier_differ() {
    let counting = [
        ("export const waiting", "let views = 0;\nexport const waiting"),
        ("({ purse: seat", "({ views: ++views, purse: seat"),
        ("lot: 1 + random.below(6)", "lot: ++views"),
    ];
    let home = with_auction(&counting);
    assert_eq!(home.run(&["play", "game.js", "--out", "g.jsonl", "--seat", PLAYER]).status, 0);
    let verdict = home.run(&["verify", "g.jsonl", "--json"]).json();
    assert_eq!(
        (verdict["status"].as_str(), verdict["replies"]["unchecked"].as_u64()),
        (Some("verified"), Some(0))
    );
    let scores =
        verdict["result"]["scores"].as_array().unwrap().iter().map(|score| score.as_u64().unwrap());
    assert!(scores.sum::<u64>() <= 3 + 5);
}

#[test]
fn a_script_that_cannot_start_is_named_with_its_line_and_leaves_no_file() {
    for (change, why) in [
        (
            ("export const waiting =", "export const waiting = ="),
            "game.js: the script failed as it loaded, at line 17: it threw SyntaxError",
        ),
        (("6 + random.below(4)", "Math.random()"), "in setup(), at line 11"),
    ] {
        let home = with_auction(&[change]);
        for seat in [PLAYER, "bot:random"] {
            let run = home.run(&["play", "game.js", "--out", "g.jsonl", "--seat", seat]);
            assert!(
                run.status == 2 && run.stderr.contains(why) && !home.path("g.jsonl").exists(),
                "{}",
                run.stderr
            );
        }
    }
}
