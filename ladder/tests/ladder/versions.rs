//! What a bot's next version keeps of the last.

use std::fs;

use serde_json::json;

use crate::support::*;

fn tar(files: &[&str]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for name in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(4);
        archive.append_data(&mut header, name, &b"pass"[..]).unwrap();
    }
    archive.into_inner().unwrap()
}

#[test]
fn a_command_that_the_author_chose_is_kept_while_it_fits_the_upload() {
    let ladder = Ladder::new(NO_PLAY);
    let token = ladder.sign_up("tester");
    for (file, bytes, typed, expected) in [
        ("a.py", b"1".into(), "", "python3 ./a.py"),
        ("a.py", b"import gyoji".into(), "", "python3 -m gyoji run ./a.py"),
        ("a.py", b"2".into(), "python3 a.py --rush", "python3 a.py --rush"),
        ("a.py", b"3".into(), "", "python3 a.py --rush"),
        ("v2.tar", tar(&["v2/a.py", "v2/bot.py"]), "", "python3 a.py --rush"),
        ("b.py", b"4".into(), "", "python3 ./b.py"),
        ("v3.tar", tar(&["mine/__main__.py", "mine/a"]), "python3 -m mine", "python3 -m mine"),
        ("v4.tar", tar(&["mine/__main__.py", "mine/b"]), "", "python3 -m mine"),
        ("c.js", b"5".into(), "", "node ./c.js"),
    ] {
        let (_, version) =
            ladder.upload(&token, "tester/bot", (file, &bytes), &[("command", typed)]);
        assert_eq!(
            version["command"],
            json!(Vec::from_iter(expected.split(' '))),
            "{file}: {version}"
        );
    }
}

#[test]
fn a_refused_version_neither_hides_the_playing_one_nor_is_copied_by_the_next() {
    let ladder = Ladder::new(TRIALS_ONLY);
    let token = ladder.sign_up("tester");
    let code = fs::read(example("bots/swarm.js")).unwrap();
    ladder.enter(
        &token,
        "tester/bot",
        ("bot.js", &code),
        &[("race", "orc"), ("command", "node bot.js x")],
    );
    ladder.enter(
        &token,
        "tester/bot",
        ("bot.js", &code),
        &[("race", "human"), ("command", "false")],
    );
    let bot = &ladder.get("/api/me", &token)["bots"][0];
    assert_eq!(
        (&bot["state"], &bot["playing"]["name"]),
        (&json!("refused"), &json!("tester/bot@1"))
    );
    let page = ladder.get("/account", &token).to_string();
    assert!(page.contains("/bots/tester/bot/1") && page.contains("/bots/tester/bot/2"));
    let (_, next) = ladder.upload(&token, "tester/bot", ("bot.js", b"1"), &[]);
    assert_eq!((&next["race"], &next["command"]), (&json!("orc"), &json!(["node", "bot.js", "x"])));
}
