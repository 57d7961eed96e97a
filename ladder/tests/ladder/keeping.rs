//! The data of earlier releases. The archives are never made again. Their bots are the project's
//! examples, and each ladder stopped in mid-contest.

use std::fs;

use reqwest::Method;
use serde_json::Value;

use crate::support::*;

const SCHEMA_1: &[u8] = include_bytes!("../released/schema-1.tar.gz");
const SCHEMA_2: &[u8] = include_bytes!("../released/schema-2.tar.gz");
const SCHEMA_3: &[u8] = include_bytes!("../released/schema-3.tar.gz");
const SCHEMA_4: &[u8] = include_bytes!("../released/schema-4.tar.gz");

/// It has a `backup`, and beside that its author's `token` and the `standings.json` that it gave.
fn unpacked(archive: &[u8]) -> Ladder {
    let ladder = Ladder::idle();
    tar::Archive::new(flate2::read::GzDecoder::new(archive)).unpack(ladder.scratch.path()).unwrap();
    ladder
}

/// A small ladder with played matches, which takes no time to make. Its server is not running.
pub fn played_ladder() -> Ladder {
    let ladder = unpacked(SCHEMA_1);
    fs::rename(ladder.path("backup"), ladder.data()).unwrap();
    fs::remove_file(ladder.path("data/backup")).unwrap();
    ladder
}

fn kept(ladder: &Ladder, name: &str) -> String {
    fs::read_to_string(ladder.path(name)).unwrap().trim().into()
}

fn restored_whole(archive: &[u8], bots: usize) -> Ladder {
    let mut ladder = unpacked(archive);
    ladder.admin(&["restore", &ladder.path("backup")]);
    ladder.start(NO_PLAY);
    let standings: Vec<Value> = serde_json::from_str(&kept(&ladder, "standings.json")).unwrap();
    for then in standings.iter().flat_map(|game| game["players"].as_array().unwrap()) {
        let now = ladder
            .get(&format!("/api/bots/{}", then["name"].as_str().unwrap().replace('@', "/")), "");
        assert!(
            then.as_object().unwrap().iter().all(|(member, value)| now[member] == *value),
            "{then} {now}"
        );
    }
    assert_eq!(
        ladder.get("/api/me", &kept(&ladder, "token"))["bots"].as_array().unwrap().len(),
        bots
    );
    assert!(!ladder.database().prepare("PRAGMA foreign_key_check").unwrap().exists([]).unwrap());
    ladder
}

fn plays_on(ladder: &mut Ladder, matches: u64) {
    let counted = ladder.metric("counted_matches");
    assert!(counted > 0 && matches > 0);
    ladder.start(TRIALS_ONLY);
    until("they are counted", || {
        (ladder.metric("counted_matches") == counted + matches).then_some(())
    });
    let all = ["skirmish", "landwars", "werewolf"].map(|game| ladder.matches(game)).concat();
    assert!(all.iter().all(|it| it["ticket"].is_null()));
    let page = ladder.get(&format!("/matches/{}", all[0]["id"]), "");
    assert!(page.as_str().unwrap().contains("This match has no ticket"));

    // Its next matches have tickets.
    ladder.start(&format!("{QUICK} --game skirmish --queue 1").replace("games 2", "games 40"));
    let ticketed = || ladder.matches("skirmish").into_iter().any(|it| it["ticket"].is_string());
    until("a match with a ticket is counted", || ticketed().then_some(()));
    ladder.start(NO_PLAY);
    ladder.audit();
    ladder.assert_tickets_hold("tester", &["Matches from before the ladder gave tickets"]);
}

#[test]
fn a_ladder_of_the_first_schema_opens_whole_and_plays_on() {
    let mut ladder = restored_whole(SCHEMA_1, 4);
    plays_on(&mut ladder, 5);
}

#[test]
fn the_queued_matches_of_an_author_banned_under_the_first_schema_are_cancelled() {
    let mut ladder = played_ladder();
    let ban = "DELETE FROM tokens; UPDATE versions SET state = 'retired' WHERE bytes > 0";
    ladder.database().execute_batch(ban).unwrap();
    ladder.start(NO_PLAY);
    assert_eq!([ladder.metric("waiting_matches"), ladder.metric("counted_matches")], [0, 7]);
    let sql = "SELECT count(*) FROM pairs WHERE scheduled <> ahead + level + behind";
    assert_eq!(ladder.database().query_one(sql, [], |row| row.get(0)), Ok(0));
}

/// It also has a revoked token, a suspended bot, and a banned author with cancelled matches.
#[test]
fn a_ladder_of_the_second_schema_opens_whole_and_plays_on() {
    let mut ladder = restored_whole(SCHEMA_2, 4);
    let status = |file| send(ladder.request(Method::GET, "/api/me", &kept(&ladder, file))).0;
    assert_eq!(["revoked-token", "banned-token"].map(status), [401, 401]);
    assert_eq!(ladder.metric("suspended_bots"), 1);
    let sql = "SELECT count(*) FROM matches WHERE state = 'waiting' AND id NOT IN (SELECT match FROM silences)";
    let waiting: u32 = ladder.database().query_one(sql, [], |row| row.get(0)).unwrap();
    plays_on(&mut ladder, waiting.into());
    ladder.admin(&["unban", "banned"]);
    assert_eq!(ladder.get("/api/me", &kept(&ladder, "banned-token"))["bots"][0]["state"], "active");
}

/// It has tickets that are played, cancelled and open, and the folder in which `tester` kept them.
#[test]
fn a_ladder_of_the_third_schema_keeps_its_keys_and_honours_its_tickets() {
    let mut ladder = restored_whole(SCHEMA_3, 3);
    ladder.start(TRIALS_ONLY);
    until("the open tickets are played", || (ladder.metric("waiting_matches") == 0).then_some(()));
    ladder.assert_tickets_hold(
        "tester",
        &[
            "tester/starter@1: 8 tickets: 6 played, 2 cancelled, 0 open.",
            "In 6 played, your nonce came after all else",
        ],
    );
}

/// It hosts Liar's Dice, with an option, and has open tickets.
#[test]
fn a_ladder_of_the_fourth_schema_plays_on_with_the_script_that_it_kept() {
    let mut ladder = restored_whole(SCHEMA_4, 1);
    ladder.start(&format!("{TRIALS_ONLY} --game liars-dice --option dice=2"));
    until("the open tickets are played", || (ladder.metric("waiting_matches") == 0).then_some(()));
    ladder.assert_tickets_hold(
        "tester",
        &["tester/any@1: 8 tickets: 8 played, 0 cancelled, 0 open."],
    );
    let audit = ladder.audit();
    assert!(audit.contains("follow from 8 verified logs"), "{audit}");
}
