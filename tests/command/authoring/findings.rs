//! What `gyoji check` says of a mistake, and where.

use super::{BARE, board, edited};
use crate::support::Home;

/// Checks the file, and expects a finding that starts with the line and severity and has the words.
#[track_caller]
fn expect(yaml: impl AsRef<[u8]>, line: usize, severity: &str, words: &str) {
    let home = Home::new();
    home.write("board.yaml", yaml);
    let run = home.run(&["check", "board.yaml"]);
    let start = format!("board.yaml:{line}: {severity}: ");
    let is_meant = |told: &str| told.starts_with(&start) && told.contains(words);
    assert!(run.stdout.lines().any(is_meant), "no {start}{words} in {}{}", run.stdout, run.stderr);
    assert_eq!(run.status, i32::from(severity == "error"), "{}", run.stdout);
}

/// The same, for one change to the nine-seat board. The finding is on the line of `at`.
#[track_caller]
fn expect_of_edit(old: &str, new: &str, at: &str, severity: &str, words: &str) {
    let yaml = edited(&board("nine.en"), old, new);
    let line = 1 + yaml.lines().position(|line| line.contains(at)).unwrap();
    expect(yaml, line, severity, words);
}

#[test]
fn a_slip_is_told_with_its_line_and_what_was_probably_meant() {
    for (old, new, severity, meant) in [
        ("repeatable:", "repeatible:", "warning", "repeatable"),
        ("kind: has_voted", "kind: hasvoted", "error", "has_voted"),
        ("op: resolve_vote", "op: resolve_votes", "error", "resolve_vote"),
        ("start: salt_house", "start: salthouse", "error", "salt_house"),
        ("key: night, value: false", "key: nihgt, value: false", "error", "night"),
        ("key: day_began, turns", "key: day_begun, turns", "error", "day_began"),
        ("key: 生存wolf数", "key: 生存wolve数", "error", "生存wolf数"),
        ("value: seer", "value: Seer", "error", "seer"),
        ("present: [maud", "present: [maude", "error", "maud"),
        ("among: [player, maud", "among: [player, maude", "error", "maud"),
        ("winners: [wolf, madman]", "winners: [wolf, madmen]", "error", "madman"),
        ("secret_attributes: [role]", "secret_attributes: [roles]", "error", "role"),
        ("{ voting: The vote", "{ votng: The vote", "error", "voting"),
        ("shows: { wolf:", "shows: { wolff:", "error", "wolf"),
    ] {
        expect_of_edit(old, new, new, severity, &format!("did you mean `{meant}`?"));
    }
}

#[test]
fn a_board_that_loads_but_would_not_play_as_meant_is_told() {
    let secret = "secret_attributes: [role]";
    expect_of_edit(secret, "", "  key: role", "warning", "every player sees everyone's role");
    expect_of_edit(secret, "hidden_attributes: [role]", "hidden_", "warning", "their own role");
    expect_of_edit("[wolf, madman]", "[wolf]", "pool:", "warning", "no goal is won by `madman`");
    expect_of_edit("id: vote_opens", "id: opening #", "opening #", "warning", "two triggers");
    expect_of_edit("wolf: 2", "wolf: 3", "pool:", "error", "10 roles for 9 characters");
    let margin = "wolf優位, value: ";
    let (old, new) = (format!("{margin}0"), format!("{margin}-9"));
    expect_of_edit(&old, &new, "id: wolves_win", "warning", "holds from the start");

    let nine = board("nine.en");
    let line = |text| 1 + nine.lines().position(|line| line == text).unwrap();
    let uncounted = nine.replace("- { op: resolve_vote }", "");
    expect(uncounted, line("vote_rules:"), "error", "nothing counts these votes");
    let waits = edited(&nine, "- { kind: turns_since, key: vote_began, turns: 3 }", "");
    let waits = edited(&waits, "&gone { kind: stat_at_most", "&gone { kind: stat_at_least");
    let waits = edited(&waits, "key: 生存, value: 0", "key: 生存, value: 2");
    expect(waits, line("role_assignment:"), "warning", "a game had no ending");
}

#[test]
fn names_that_the_format_lets_through_are_found() {
    for (gate, words) in [
        ("has_item, item: rope", "there is no item `rope`"),
        ("has_skill, skill: lore", "there is no skill `lore`"),
        ("stat_at_least, key: hp, value: 1", "`player` has no stat `hp`"),
        ("has_voted, entity: zed", "there is no character `zed`"),
        ("attribute_is, key: job, value: cook", "there is no attribute `job`"),
    ] {
        expect(
            format!("{BARE}triggers: [{{ id: a, when: {{ kind: {gate} }} }}]"),
            4,
            "error",
            words,
        );
    }
    let exit = edited(BARE, "hall: {}", "hall: { exits: [{ to: yard }] }");
    expect(exit, 2, "error", "there is no location `yard`");
    expect(edited(BARE, "hall: {}", "hall: {}, yard: {}"), 2, "warning", "no way leads");
    // This flag works, although it is not declared.
    let sets =
        "{ id: a, when: { kind: always }, effects: [{ op: set_flag, key: f, value: true }] }";
    expect(format!("{BARE}triggers: [{sets}]"), 4, "warning", "add it to `allowed_flags`");
}

#[test]
fn a_rule_that_gyoji_lacks_is_refused_by_name_and_a_decoration_is_skipped() {
    for (line, rule) in [
        ("contests: { duel: { opponent: a } }", "contests"),
        ("check_style: percentile", "percentile checks"),
        ("spend_rules: { from: luck }", "bought successes"),
        ("push_cost: { from: hp, amount: 1 }", "pushed rolls"),
        ("challenges: { a: { resolution: percentile } }", "percentile checks"),
        ("challenges: { a: { sides: 6, expr: str + 1 } }", "expressions"),
        ("challenges: { a: { sides: 6, pushable: true } }", "pushed rolls"),
        (
            "triggers: [{ id: a, when: { kind: always }, effects: [{ op: check_under }] }]",
            "percentile checks",
        ),
    ] {
        expect(format!("{BARE}{line}"), 4, "error", &format!("needs {rule}"));
    }
    expect("start: a\nmodules: { a: a.yaml }", 2, "error", "needs campaigns");
    expect(edited(BARE, "hall: {}", "hall: { bgm: a.ogg }"), 2, "warning", "`bgm` is skipped");
    expect(format!("{BARE}hidden_stats: [t]"), 4, "warning", "rename it `internal_stats`");
}

#[test]
fn a_malformed_file_is_told_its_cause() {
    for (more, line, words) in [
        (&b"protagonist:\n\tname: A"[..], 5, "not tabs"),
        (b"start: yard", 4, "`start` is given twice"),
        (b"title: caf\xe9", 4, "save the file as UTF-8"),
        (b"---\ntitle: B", 5, "a second document"),
        (b"cast: ann", 4, "`cast` takes a list"),
        (b"initial_stats: { hp: 1.5 }", 4, "`hp` takes a whole number"),
        (b"triggers:\n  - id:\n    when: { kind: always }", 5, "`id` takes a name"),
        (b"triggers: [{ id: a }]", 4, "`when` is missing"),
        (b"global_flags: [a]", 4, "add it to `allowed_flags`"),
        (b"challenges:\n  a: { dc: 3 }", 5, "give `sides`"),
        (b"x-a: &a [*a]", 4, "inside its own anchor"),
    ] {
        expect([BARE.as_bytes(), more].concat(), line, "error", words);
    }
    expect("", 1, "error", "`start` is missing");
}

#[test]
fn what_is_over_a_limit_is_refused() {
    let bomb = (1..30).map(|n| format!("x-{n}: &a{n} [*a{0}, *a{0}, *a{0}, *a{0}], ", n - 1));
    let gates = "{ kind: all, of: [".repeat(17) + &"] }".repeat(17);
    for (line, words) in [
        (format!("x-bomb: {{ x-0: &a0 lol, {} }}", String::from_iter(bomb)), "aliases written out"),
        (format!("x-deep: {}{}", "[".repeat(100), "]".repeat(100)), "nested over 64 deep"),
        (format!("vote_rules: [{{ when: {gates} }}]"), "nested over 16 deep"),
        ("challenges: { a: { sides: 6, count: 4000000000 } }".into(), "from 1 to 100,"),
        ("challenges: { a: { sides: 99999999999999999999 } }".into(), "to 1000000,"),
    ] {
        expect(format!("{BARE}{line}"), 4, "error", words);
    }
    expect(format!("{BARE}#{}", "x".repeat(2 << 20)), 1, "error", "over 2 MiB");
}

#[test]
fn every_error_is_told_at_once_and_as_inert_text() {
    let home = Home::new();
    home.write("board.YML", format!("{BARE}cast: 1\n\"\\e[2J\": 1\ntriggers: 2\n"));
    let report = home.run(&["check", "board.YML", "--json"]).json();
    let lines = report["findings"].as_array().unwrap().iter().map(|finding| &finding["line"]);
    assert_eq!(Vec::from_iter(lines), [4, 5, 6]);
    assert_eq!([&report["errors"], &report["warnings"]], [2, 1]);
    let run = home.run(&["simulate", "board.YML"]);
    assert_eq!((run.status, run.stderr.matches("board.YML:").count()), (2, 3), "{}", run.stderr);
    assert!(!run.stderr.contains('\u{1b}'));
    assert_eq!(home.run(&["check", "missing.yaml"]).status, 2);
}

#[test]
fn the_advice_on_a_flaw_does_not_depend_on_the_names_in_it() {
    let home = Home::new();
    let twice = "characters: { limit: {} }\nrole_assignment: { key: role, pool: { a: 2 }, among: [limit, limit] }";
    home.write("board.yaml", format!("{BARE}{twice}\n"));
    let told = home.run(&["check", "board.yaml"]).stdout;
    assert!(told.contains("limit is listed twice"), "{told}");
    assert!(told.contains("list each character once"), "{told}");
}
