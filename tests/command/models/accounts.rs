//! Faults that only the operator can mend. They pause a game before the turn closes.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use super::{AMPLE, Table, assert_says, raw};
use crate::{
    provider::{Answer, Call, Provider, finish},
    support::Run,
};

/// A script that gives `fault` from turn 3 on, until it is told that this is mended.
fn failing(fault: Answer) -> (impl Fn(&Call) -> Answer + Clone, Arc<AtomicBool>) {
    let is_mended = Arc::new(AtomicBool::new(false));
    let seen = is_mended.clone();
    let script = move |call: &Call| {
        if call.turn() < 3 || seen.load(Ordering::SeqCst) { Answer::Sheet } else { fault.clone() }
    };
    (script, is_mended)
}

#[track_caller]
fn assert_paused_in_turn_3(table: &Table, run: &Run, log: &str, remedy: &str) {
    assert_eq!(run.status, 3, "{}", run.stderr);
    assert_says(&run.stderr, remedy);
    assert_eq!(table.home.read(log).lines().count(), 1 + 2);
}

#[test]
fn a_lasting_fault_of_the_account_pauses_the_game_and_costs_no_turn() {
    for (fault, remedy) in [
        (Answer::Quota, "Add credit"),
        (Answer::Fail(404), "If the model is retired"),
        (Answer::Fail(403), "Mend the account"),
        (raw(400, &[], "A wording that nobody has seen"), "Mend the account"),
        (raw(429, &[], r#"{"error": {"code": "billing_not_active"}}"#), "Add credit"),
        (Answer::Busy(Some(Duration::from_hours(2))), "until the quota is renewed"),
        (raw(401, &[], "The key is revoked"), "Mend its key"),
    ] {
        let (script, is_mended) = failing(fault.clone());
        let table = Table::of_each("", script);
        table.provider.answer_harmless(Some(fault));
        let run = finish(&mut table.play_command(AMPLE));
        assert_paused_in_turn_3(&table, &run, "game.jsonl", remedy);

        is_mended.store(true, Ordering::SeqCst);
        let game = table.finished(table.provider.run(&table.home, &["resume", "game.jsonl"]));
        game.turns(3).iter().for_each(|turn| turn.assert_played_at_first_try());
    }
}

#[test]
fn a_season_waits_for_a_spent_quota_and_bills_no_other_seat_meanwhile() {
    let table =
        Table::at(Provider::start(), &[("openai/poor".into(), ""), ("gemini/rich".into(), "")]);
    let (script, is_mended) = failing(Answer::Quota);
    table.provider.model("poor", script);
    table.provider.model("rich", |_| Answer::Sheet);
    table
        .home
        .write("s.toml", format!("games = 1\npace = 'fast'\n{}", table.home.read("roster.toml")));
    let season = ["season", "s.toml", "--no-wait"];
    let rich_turns = || {
        Vec::from_iter(table.provider.calls("rich").iter().map(Call::turn).filter(|&turn| turn > 1))
    };
    for _ in 0..2 {
        let run = table.provider.run(&table.home, &season);
        assert_paused_in_turn_3(&table, &run, "s/game-0001.jsonl", "poor cannot be asked");
        assert_eq!(rich_turns(), [2, 3]);
    }
    is_mended.store(true, Ordering::SeqCst);
    assert_eq!(table.provider.run(&table.home, &season).status, 0);
    assert_eq!(rich_turns(), Vec::from_iter(2..=12));
    assert!(!table.home.read("s/game-0001.jsonl").contains("\"fallback\""));
}

#[test]
fn another_model_may_finish_a_retired_ones_game_which_is_then_not_rated() {
    let table = Table::of_one("openai", "");
    table.provider.model("m", failing(Answer::Fail(404)).0);
    table.provider.model("heir", |_| Answer::Sheet);
    let run = finish(&mut table.play_command(AMPLE));
    assert_paused_in_turn_3(&table, &run, "game.jsonl", "If the model is retired");

    table
        .home
        .write("roster.toml", table.home.read("roster.toml").replace("openai/m", "openai/heir"));
    let resume = ["resume", "game.jsonl", "--roster", "roster.toml"];
    let game = table.finished(table.provider.run(&table.home, &resume));
    game.turn("heir", 3).assert_played_at_first_try();
    let ratings = table.home.run(&["ratings", "game.jsonl"]);
    assert_says(&(ratings.stdout + &ratings.stderr), "changed");
}

#[test]
fn a_season_pauses_after_three_void_games_whatever_spoils_them() {
    let table = Table::of_one("openai", "");
    table.provider.model("m", |_| Answer::Text("No.".into()));
    table.home.write("s.toml", format!("pace = 'fast'\n{}", table.home.read("roster.toml")));
    let run = table.provider.run(&table.home, &["season", "s.toml", "--no-wait"]);
    assert_eq!((run.status, table.home.path("s/game-0004.jsonl").exists()), (3, false));
    assert_says(&run.stderr, "3 games in a row did not qualify");
}
