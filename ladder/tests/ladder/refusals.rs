//! What the server turns away, and how it says so.

use std::io::{Cursor, Read, Write};

use flate2::{Compression, write::GzEncoder};
use reqwest::Method;
use serde_json::{Value, json};
use tar::EntryType::{self, Fifo, Link, Regular, Symlink};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::support::*;

#[track_caller]
fn assert_refused((status, body): (u16, Value), expected: u16, words: &str) {
    assert!(
        status == expected && body["error"].as_str().is_some_and(|it| it.contains(words)),
        "{status} {body}"
    );
}

fn tar(entries: &[(&str, EntryType, u64)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for &(name, kind, size) in entries {
        let mut header = tar::Header::new_gnu();
        // The library's own setter would refuse these names.
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_entry_type(kind);
        header.set_size(size);
        header.set_cksum();
        archive.append(&header, std::io::repeat(b'#').take(size)).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

fn zip(fill: impl Fn(&mut ZipWriter<Cursor<Vec<u8>>>, SimpleFileOptions)) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    fill(&mut archive, SimpleFileOptions::default());
    archive.finish().unwrap().into_inner()
}

#[test]
fn an_archive_must_be_plain_files_within_its_folder_and_the_limits() {
    let ladder = Ladder::new(QUICK);
    let token = ladder.sign_up("tester");
    let names = Vec::from_iter((0..2001).map(|number| number.to_string()));
    let bomb = zip(|it, how| {
        it.start_file("bot.py", how).unwrap();
        it.write_all(&vec![b'#'; 65 << 20]).unwrap();
    });
    let (mut liar, stated) = (bomb.clone(), (65u32 << 20).to_le_bytes());
    while let Some(at) = liar.windows(4).position(|bytes| bytes == stated) {
        liar[at..at + 4].copy_from_slice(&100u32.to_le_bytes());
    }
    for (file, bytes, why) in [
        ("a.tgz", tar(&[("bot/../../out.py", Regular, 1)]), "leads out of the bot's folder"),
        ("a.tgz", tar(&[("/absolute.py", Regular, 1)]), "leads out of the bot's folder"),
        ("a.tgz", tar(&[("bot.py", Symlink, 0)]), "bot.py is a link"),
        ("a.tgz", tar(&[("bot.py", Link, 0)]), "bot.py is a link"),
        ("a.tgz", tar(&[("bot.py", Fifo, 0)]), "only plain files"),
        ("a.tgz", tar(&[("a", Regular, 40 << 20), ("b", Regular, 40 << 20)]), "more than 64 MiB"),
        ("a.tgz", tar(&[("name", EntryType::GNULongName, 80 << 20)]), "a.tgz is refused"),
        (
            "a.tgz",
            tar(&Vec::from_iter(names.iter().map(|name| (&**name, Regular, 1)))),
            "more than 2000 files",
        ),
        ("a.tgz", tar(&[("a", Regular, 1), ("./a", Regular, 1)]), "twice"),
        ("a.tgz", tar(&[("a", Regular, 1), ("a/b", Regular, 1)]), "both a file and a folder"),
        ("a.tgz", tar(&[("a", Regular, 1), ("b", Regular, 1)]), "needs a start command"),
        (
            "a.zip",
            zip(|it, how| it.start_file("..\\out.py", how).unwrap()),
            "leads out of the bot's folder",
        ),
        (
            "a.zip",
            zip(|it, how| it.add_symlink("bot.py", "elsewhere", how).unwrap()),
            "bot.py is a link",
        ),
        ("a.zip", bomb, "more than 64 MiB"),
        ("a.zip", liar, "a.zip is refused"),
        ("a.zip", b"not an archive".into(), "a.zip is refused"),
        ("bot.py", Vec::new(), "it is empty"),
    ] {
        assert_refused(ladder.upload(&token, "tester/bot", (file, &bytes), &[]), 422, why);
    }
    assert_eq!(ladder.get("/api/me", &token)["bots"], json!([]));
    assert_eq!(std::fs::read_dir(ladder.path("data/code")).unwrap().count(), 0);
}

#[test]
fn oversized_and_malformed_requests_are_refused_in_words() {
    let ladder = Ladder::new(&format!("{QUICK} --workers 0"));
    let (token, file) = (ladder.sign_up("tester"), ("bot.py", &b"pass"[..]));
    for excess in [1, 40 << 20] {
        assert_refused(
            ladder.upload(&token, "tester/bot", ("bot.py", &vec![b'#'; (16 << 20) + excess]), &[]),
            413,
            "up to 16 MiB",
        );
    }
    let sign_up = |body: Value| send(ladder.request(Method::POST, "/api/authors", "").json(&body));
    assert_refused(sign_up(json!({ "name": "a".repeat(20_000) })), 413, "up to 16 KiB");
    assert_refused(sign_up(json!({ "name": "<script>" })), 422, "cannot be a name");
    assert_refused(sign_up(json!({})), 422, "missing field `name`");
    assert_refused(
        ladder.upload(&token, "tester/bot", file, &[("game", "chess")]),
        404,
        "it has skirmish, landwars, werewolf",
    );
    assert_refused(
        ladder.upload(&token, "tester/bot", file, &[("comand", "x")]),
        422,
        "not one of the fields",
    );
    assert_refused(
        ladder.upload(&token, "tester/bot", file, &[("command", "sh -c 'x")]),
        422,
        "closes its quotes",
    );
    let mut uploads = (0..30)
        .map(|number| ladder.upload_numbered(&token, &format!("tester/b{}", number % 5), number).0);
    assert_eq!(Vec::from_iter(uploads.by_ref().take(5)), [201; 5]);
    assert_refused(ladder.upload(&token, "tester/sixth", file, &[]), 409, "retire one first");
    assert_refused(
        ladder.upload(&token, "tester/b0", file, &[("game", "werewolf")]),
        409,
        "b0 plays Skirmish",
    );
    assert_eq!(Vec::from_iter(uploads), [201; 25]);
    assert_refused(ladder.upload(&token, "tester/b0", file, &[]), 429, "30 times an hour");
    assert_eq!(ladder.upload_numbered(&token, "tester/b4", 29).1["number"], 6, "a repeat is free");
}

#[test]
fn a_flood_is_slowed_and_holds_up_nobody_else() {
    let ladder = Ladder::new("--rate 1 --behind-proxy");
    let from = |address: &str, path, token: &str| {
        ladder.request(Method::GET, path, token).header("x-forwarded-for", address)
    };
    // What a visitor writes at the start of the header, or in its half of an address, changes nothing.
    let mut flood = (0..10_000)
        .map(|number| from(&format!("{number}, 2001:db8::{number}"), "/api", "").send().unwrap());
    let refusal = flood.find(|response| response.status() != 200).unwrap();
    assert!(refusal.headers().contains_key("retry-after"));
    assert_refused((refusal.status().as_u16(), refusal.json().unwrap()), 429, "too many requests");
    assert_eq!(send(from("192.0.2.1", "/api", "")).0, 200);
    let worker = ladder.admin(&["token", "--worker"]);
    assert!((0..50).all(|_| send(from("2001:db8::1", "/api/worker/ladder", &worker)).0 == 200));
}

#[test]
fn one_address_cannot_sign_up_without_end() {
    let ladder = Ladder::new(QUICK);
    let sign_up = |number| {
        send(
            ladder
                .request(Method::POST, "/api/authors", "")
                .json(&json!({ "name": format!("n{number}") })),
        )
    };
    assert_refused(
        (0..1000).map(sign_up).find(|answer| answer.0 != 201).unwrap(),
        429,
        "too many sign-ups",
    );
}

#[test]
fn a_token_opens_only_what_is_its_holders_and_only_until_it_is_revoked() {
    let ladder = Ladder::new(QUICK);
    ladder.keep_house(&["easy"]);
    let (own, other) = (ladder.enter_villain("tester", ""), ladder.sign_up("other"));
    let [worker, invitation] =
        [&["token", "--worker"][..], &["invite"]].map(|words| ladder.admin(words));
    ladder.count_to(2);
    let ask = |method, path: &str, token: &str| send(ladder.request(method, path, token));
    assert_refused(
        ladder.upload(&other, "tester/bot", ("bot.py", b"pass"), &[]),
        403,
        "only tester may do that, and you are other",
    );
    assert_refused(ask(Method::DELETE, "/api/bots/tester/bot", &other), 403, "only tester");
    assert_refused(ask(Method::GET, "/api/bots/tester/bot/1/code", &other), 403, "only tester");
    assert_refused(ask(Method::GET, "/api/bots/tester/bot/1/code", ""), 401, "sign in");
    assert_refused(ask(Method::GET, "/api/matches/2/remarks", &other), 403, "no bot of yours");
    assert_refused(ask(Method::DELETE, "/api/tokens/1", &other), 404, "you have no token 1");
    for path in ["/api/bots/tester/bot", "/api/bots/tester/bot/1", "/bots/tester/bot/1"] {
        assert_eq!(
            [&own, &other].map(|token| ladder.get(path, token).to_string().contains("tester.py")),
            [true, false]
        );
    }
    for token in [&own, &invitation, ""] {
        assert_refused(ask(Method::GET, "/api/worker/matches/2", token), 401, "not a worker's");
    }
    for token in [&worker, &invitation] {
        assert_refused(ask(Method::GET, "/api/me", token), 401, "not an author's");
    }
    let by_cookie = || {
        ladder
            .request(Method::DELETE, "/api/bots/tester/bot", "")
            .header("cookie", format!("gyoji-ladder={own}"))
    };
    assert_refused(
        send(by_cookie().header("origin", "https://elsewhere.example")),
        403,
        "another site",
    );
    assert_refused(send(by_cookie().header("sec-fetch-site", "same-site")), 403, "another site");

    assert_refused(ask(Method::DELETE, "/api/tokens/1", &own), 409, "your only token");
    let (_, second) = send(ladder.request(Method::POST, "/api/tokens", &own).json(&json!({})));
    let second = second["token"].as_str().unwrap();
    assert_eq!(ask(Method::DELETE, "/api/tokens/1", second).0, 204);
    assert_refused(ask(Method::GET, "/api/me", &own), 401, "revoked");
    for file in ["data/ladder.sqlite", "data/ladder.sqlite-wal"] {
        let stored =
            String::from_utf8_lossy(&std::fs::read(ladder.path(file)).unwrap()).into_owned();
        assert!(
            [second, &other, &worker, &invitation].iter().all(|token| !stored.contains(*token))
        );
    }
    ladder.admin(&["ban", "tester"]);
    assert_refused(ask(Method::GET, "/api/me", second), 401, "revoked");
    assert_eq!(ladder.get("/api/bots/tester/bot/1", "")["state"], "retired");
}
