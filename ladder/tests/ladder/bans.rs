//! What a ban stops, and undoing one.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpStream,
};

use reqwest::Method;
use serde_json::json;

use crate::support::*;

#[test]
fn a_ban_cancels_queued_and_running_matches_and_can_be_undone() {
    let mut ladder = Ladder::new(QUICK);
    ladder.keep_house(&["easy"]);
    let token = ladder.enter_villain("cheat", "");
    ladder.count_to(2);
    let running = ladder.log(&json!(2), "");
    ladder.enter_villain("honest", "");
    ladder.count_to(6);
    ladder.forget_results();
    ladder.start(NO_PLAY);
    ladder.upload_numbered(&token, "cheat/second", 0);
    assert_eq!(ladder.metric("waiting_matches"), 7);

    for _ in 0..2 {
        ladder.admin(&["ban", "cheat"]);
    }
    let worker = ladder.admin(&["token", "--worker"]);
    assert_eq!(ladder.deliver(&worker, &json!(2), &running), (200, json!({ "counted": false })));
    assert_eq!([ladder.metric("waiting_matches"), ladder.metric("counted_matches")], [2, 0]);
    assert!(run(&["token", "--author", "cheat", "--data", &ladder.data()]).2.contains("is banned"));
    ladder.start(QUICK);
    ladder.count_to(2);
    assert_eq!(ladder.metric("waiting_matches"), 0);
    assert_eq!(ladder.get("/api/bots/cheat/bot/1", "")["games"], 0);

    ladder.admin(&["unban", "cheat"]);
    ladder.start(QUICK);
    ladder.count_to(6);
    assert_eq!(ladder.get("/api/bots/cheat/bot/1", &token)["games"], 4);
    ladder.audit();
}

#[test]
fn a_request_that_began_before_a_ban_makes_nothing() {
    let ladder = Ladder::new(NO_PLAY);
    let token = ladder.sign_up("cheat");
    let upload = "--x\r\nContent-Disposition: form-data; name=\"file\"; filename=\"bot.py\"\r\n\r\npass\r\n--x--\r\n";
    for (path, kind, body) in [
        ("bots/cheat/bot", "multipart/form-data; boundary=x", upload),
        ("tokens", "application/json", "{}"),
    ] {
        let mut stream = TcpStream::connect(ladder.url.trim_start_matches("http://")).unwrap();
        let mut answers = BufReader::new(stream.try_clone().unwrap())
            .lines()
            .map(Result::unwrap)
            .filter(|it| it.starts_with("HTTP"));
        let head = format!(
            "Authorization: Bearer {token}\r\nContent-Type: {kind}\r\nContent-Length: {}",
            body.len()
        );
        write!(
            stream,
            "POST /api/{path} HTTP/1.1\r\nHost: ladder\r\nExpect: 100-continue\r\n{head}\r\n\r\n"
        )
        .unwrap();
        assert_eq!(answers.next().unwrap(), "HTTP/1.1 100 Continue");
        ladder.admin(&["ban", "cheat"]);
        stream.write_all(body.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap(), "HTTP/1.1 403 Forbidden");
        assert_eq!(send(ladder.request(Method::GET, "/api/me", &token)).0, 401);
        ladder.admin(&["unban", "cheat"]);
    }
}
