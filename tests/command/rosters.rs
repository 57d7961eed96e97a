//! Roster files, as people type and save them.

use serde_json::Value;

use crate::support::Home;

fn names(roster: &str) -> Vec<Value> {
    let home = Home::new();
    home.write("r.toml", roster);
    let run = home.run(&["check", "--json", "r.toml"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.json_lines().iter().map(|trial| trial["name"].clone()).collect()
}

#[test]
fn a_roster_means_the_same_however_it_is_written() {
    let plain = names(
        "seats = ['bot:closer', { name = '榎', player = 'bot:random' }]\ncandidates = ['bot:closer']",
    );
    assert_eq!(plain, ["closer 0", "榎", "fortress", "sniper", "diplomat", "closer 5", "closer 6"]);
    let from_windows = "\u{feff}candidates = [' BOT: Closer ']\r\npace = 'Fast'\r\nturn_time = 90\r\n\r\n\
        [[seats]]\r\nplayer = 'bot:closer'\r\n[[seats]]\r\nname = '榎 '\r\nplayer = 'Bot:Random'\r\nkind = 'Bot'";
    assert_eq!(names(from_windows), plain);
}

#[test]
fn a_slip_is_named_with_its_line() {
    let cases = [
        ("seats = ['bot:random']\nturntime = '2h'", "line 2: unknown field `turntime`"),
        ("seats = ['bot:random']\nturn_time = 'soon'", "line 2: \"soon\" is not a turn's time"),
        ("seats = ['bot:random']\nspending_cap = -1", "line 2: -1 is not an amount"),
        (
            "seats = ['bot:random']\nstart = 09:00:00",
            "line 2: `start` is \"09:00:00\", which names no zone",
        ),
        ("seats = ['bot:random']\nsite = 'Spring'", "expected a table, under the heading [site]"),
        ("seats = ['gpt-5']", "\"gpt-5\" is no player"),
        ("seats = ['model:gpt-5']", "model:PROVIDER/MODEL"),
        ("seats = [{ player = 'model:openai/m', temprature = 1 }]", "unknown field `temprature`"),
        (
            "seats = [{ player = 'bot:random', temperature = 1 }]",
            "`temperature` is not an option of bot:random",
        ),
        ("seats = [{ player = 'bot:random', kind = 'model' }]", "the kind of bot:random is bot"),
        (
            "seats = [{ player = 'remote', name = 'a' }, { player = 'remote', name = 'a' }]",
            "two players are named \"a\"",
        ),
        ("seats = ['bot:random']\nbriefing = 'absent.txt'", "absent.txt"),
        ("", "it has no `seats`"),
    ];
    let home = Home::new();
    for (roster, cause) in cases {
        home.write("r.toml", roster);
        let run = home.run(&["check", "r.toml"]);
        assert!(run.status == 2 && run.stderr.contains(cause), "{roster}\n{}", run.stderr);
    }
}

#[test]
fn a_rosters_own_briefing_is_found_beside_it_and_goes_into_the_log() {
    let home = Home::new();
    home.write("study/r.toml", "seats = ['bot:random']\nbriefing = 'rules.txt'");
    home.write("study/rules.txt", "\u{feff}領土を広げよ。\r\nBe brief.\r\n");
    assert_eq!(
        home.run(&["play", "landwars", "--roster", "study/r.toml", "--out", "g.jsonl"]).status,
        0
    );
    let header: Value = serde_json::from_str(home.read("g.jsonl").lines().next().unwrap()).unwrap();
    assert_eq!(header["private"]["transcript"]["briefing"], "領土を広げよ。\nBe brief.");
}
