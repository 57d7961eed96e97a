//! Matches that are played elsewhere.

use std::{collections::BTreeSet, fs};

use serde_json::json;

use crate::support::*;

#[test]
fn a_log_counts_once_and_only_for_its_own_match() {
    let mut ladder = Ladder::new(QUICK);
    ladder.enter_villain("tester", "");
    ladder.count_to(6);
    let [log, swapped, other] = [2, 3, 4].map(|id| ladder.log(&json!(id), ""));
    ladder.forget_results();
    ladder.start(NO_PLAY);
    let worker = ladder.admin(&["token", "--worker"]);
    let deliver = |log: &[u8]| ladder.deliver(&worker, &json!(2), log);
    let text = String::from_utf8(gyoji_core::unpack(&log).unwrap().into()).unwrap();
    let [forged, cut_short] = [
        &*text.replace("\"winner\":", "\"loser\":"),
        &text[..text.trim_end().rfind('\n').unwrap() + 1],
    ];
    let edit_job = |change| {
        ladder
            .database()
            .execute(&format!("UPDATE matches SET job = replace(job, {change})"), [])
            .unwrap()
    };
    let refusal = |log: &[u8]| {
        Some(deliver(log)).filter(|it| it.0 == 422).unwrap().1["error"].as_str().unwrap().to_owned()
    };
    assert!(refusal(&gyoji::gzip(forged.as_bytes())).starts_with("the log is invalid"));
    assert!(refusal(&gyoji::gzip(cut_short.as_bytes())).starts_with("the log is incomplete"));
    assert_eq!(refusal(&swapped), "the log has other players");
    assert_eq!(refusal(&other), "the log has another seed");
    for (set, changed) in
        [("':10000}'", "':20000}'"), ("'\"ford\"'", "'\"quarry\"'"), ("'\"human\"'", "'\"orc\"'")]
    {
        edit_job(format!("{set}, {changed}"));
        assert_eq!(refusal(&log), "the log has other conditions");
        edit_job(format!("{changed}, {set}"));
    }
    assert_eq!(ladder.metric("counted_matches"), 0);

    let answers = std::thread::scope(|threads| {
        [(); 8].map(|()| threads.spawn(|| deliver(&log))).map(|it| it.join().unwrap())
    });
    let tally =
        |counted| answers.iter().filter(|&it| *it == (200, json!({ "counted": counted }))).count();
    assert_eq!([tally(true), tally(false)], [1, 7]);
    assert_eq!(ladder.get("/api/bots/tester/bot/1", "")["games"], 1);
    ladder.audit();
}

#[test]
fn on_temporal_no_match_is_lost_or_counted_twice_though_a_worker_and_then_the_server_are_killed() {
    let temporal = Temporal::start();
    let options =
        format!("--open-signup --time-limit 10s --rate 10000 --temporal {}", temporal.address);
    let mut ladder = Ladder::new(&format!("{options} --pair-games 0"));
    let options = format!("{options} --pair-games 4");
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [doomed, mut survivor] =
        folders.each_ref().map(|folder| temporal.worker(&ladder, folder.path(), 2));
    for author in ["one", "two", "three"] {
        ladder.enter_villain(author, "");
    }
    ladder.start(&options);
    let said = |worker: usize, verb: &str| {
        let text = fs::read_to_string(folders[worker].path().join("said")).unwrap();
        BTreeSet::from_iter(
            text.lines().filter_map(|line| line.strip_prefix(verb)?.parse::<i64>().ok()),
        )
    };
    let in_hand = || &said(0, "Playing match ") - &said(0, "Delivered match ");
    ladder.count_to(8);
    until("the worker is in mid-match", || (in_hand().len() == 2).then_some(()));
    drop(doomed);
    ladder.count_to(ladder.metric("counted_matches") + 8);
    let seeds = |ladder: &Ladder| {
        let database = ladder.database();
        let mut query = database.prepare("SELECT job ->> 'seed' FROM matches ORDER BY id").unwrap();
        Vec::<String>::from_iter(query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap))
    };
    ladder.process = None;
    let (fixed, tried) =
        (seeds(&ladder), || fs::read_to_string(folders[1].path().join("said")).unwrap());
    until("the survivor misses the server", || tried().contains("cannot reach").then_some(()));
    ladder.start(&options);

    // Three uploads and three built-in bots make twelve pairs.
    ladder.count_to(12 * 4);
    assert_eq!((ladder.metric("counted_matches"), ladder.metric("waiting_matches")), (48, 0));
    let matches = ladder.matches("skirmish");
    let distinct =
        |member: &str| BTreeSet::from_iter(matches.iter().map(|it| it[member].to_string())).len();
    assert_eq!(["id", "digest", "signer"].map(distinct), [48, 48, 2]);
    assert!(seeds(&ladder).starts_with(&fixed) && seeds(&ladder).len() == 48 + 3);
    assert!(
        !in_hand().is_disjoint(&said(1, "Playing match ")),
        "the survivor took up what was left"
    );
    for rival in ladder.get("/api/bots/one/bot/1", "")["rivals"].as_array().unwrap() {
        assert_eq!(
            [&rival["wins"][0], &rival["wins"][1], &rival["draws"]]
                .map(|it| it.as_u64().unwrap())
                .iter()
                .sum::<u64>(),
            4
        );
    }
    assert!(ladder.audit().contains("from 48 verified logs"));

    // A worker whose token is revoked stops. That is checked here, as Temporal is slow to start.
    ladder.admin(&["revoke", "2"]);
    assert_eq!(until("the worker stops", || survivor.0.try_wait().unwrap()).code(), Some(2));
}

#[test]
fn a_match_on_a_machine_without_a_bots_language_is_not_its_loss() {
    let mut ladder = Ladder::new(TRIALS_ONLY);
    ladder.enter_villain("tester", "");
    ladder.process = None;
    ladder
        .database()
        .execute("UPDATE versions SET player = replace(player, 'python3', 'cobol')", [])
        .unwrap();
    ladder.start(QUICK);
    until("a log is refused", || (ladder.metric("refused_deliveries") > 0).then_some(()));
    assert_eq!(ladder.metric("counted_matches"), 0);
}
