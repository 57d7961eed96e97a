//! Requests that come twice, and erasures that are taken back.

use std::{
    collections::BTreeSet,
    fs,
    io::{self, Read},
    net::{TcpListener, TcpStream},
    thread,
};

use reqwest::{
    Method,
    blocking::multipart::{Form, Part},
};
use serde_json::{Value, json};

use crate::support::*;

const KEY: &str = "5f0c1d2e-8a41-4b7c-9d36-e2a7c4f81b90";
const OTHER_KEY: &str = "c93b7a60-1e5f-4d28-b0a4-7f6e3d2c1b58";

fn post(ladder: &Ladder, path: &str, token: &str, key: &str, body: Value) -> (u16, Value) {
    send(ladder.request(Method::POST, path, token).header("idempotency-key", key).json(&body))
}

/// Sends a request four times at once, and gives the one answer that all must get.
#[track_caller]
fn together(request: impl Fn() -> (u16, Value) + Sync) -> Value {
    let answers = thread::scope(|threads| {
        [(); 4].map(|()| threads.spawn(&request)).map(|it| it.join().unwrap())
    });
    assert!(answers.iter().all(|it| *it == (201, answers[0].1.clone())), "{answers:?}");
    answers[0].1.clone()
}

fn count(ladder: &Ladder, table: &str) -> u32 {
    ladder
        .database()
        .query_one(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))
        .unwrap()
}

#[test]
fn a_repeat_gets_the_same_token_which_is_not_stored_and_is_shown_only_for_a_while() {
    let mut ladder = Ladder::new("--workers 0");
    let form = json!({ "name": "tester", "invitation": ladder.admin(&["invite"]) });
    let sign_up = |ladder: &Ladder, key| post(ladder, "/api/authors", "", key, form.clone());
    assert_eq!(sign_up(&ladder, "1").0, 400);
    let first = together(|| sign_up(&ladder, KEY));
    ladder.start("--workers 0");
    assert_eq!(sign_up(&ladder, KEY), (201, first.clone()));
    assert_eq!([OTHER_KEY, ""].map(|key| sign_up(&ladder, key).0), [403, 403]);

    let first = first["token"].as_str().unwrap();
    let make = |key, label| post(&ladder, "/api/tokens", first, key, json!({ "label": label }));
    let made = [(KEY, "a"), (KEY, "b"), (OTHER_KEY, "a")].map(|it| together(|| make(it.0, it.1)));
    let tokens =
        BTreeSet::from_iter(made.iter().map(|it| it["token"].as_str().unwrap()).chain([first]));
    let listed = ladder.get("/api/me", first)["tokens"].clone();
    assert_eq!((tokens.len(), listed.as_array().unwrap().len()), (4, 4));
    for file in ["data/ladder.sqlite", "data/ladder.sqlite-wal"] {
        let stored = String::from_utf8_lossy(&fs::read(ladder.path(file)).unwrap()).into_owned();
        assert!(tokens.iter().chain(&[KEY, OTHER_KEY]).all(|secret| !stored.contains(secret)));
    }

    let (id, revoked) = (listed[1]["id"].to_string(), made[0]["token"].as_str().unwrap());
    for _ in 0..2 {
        assert_eq!(
            send(ladder.request(Method::DELETE, &format!("/api/tokens/{id}"), first)).0,
            204
        );
        ladder.admin(&["revoke", &id]);
    }
    assert_eq!(
        (make(KEY, "a").0, send(ladder.request(Method::GET, "/api/me", revoked)).0),
        (409, 401)
    );
    ladder.admin(&["revoke", "--undo", &id]);
    ladder.get("/api/me", revoked);

    ladder
        .database()
        .execute("UPDATE tokens SET created = created - 901 WHERE label = 'b'", [])
        .unwrap();
    assert_eq!([make(KEY, "b").0, make(OTHER_KEY, "a").0], [409, 201]);
    send(ladder.request(Method::POST, "/sign-out", first));
    assert_eq!([sign_up(&ladder, KEY).0, make(OTHER_KEY, "a").0], [409, 409]);
    assert_eq!(count(&ladder, "tokens WHERE kind = 'author'"), 4);
}

#[test]
fn a_revoked_invitation_lets_nobody_in_and_a_link_cannot_choose_a_forms_key() {
    let ladder = Ladder::new("--workers 0");
    let form = json!({ "name": "tester", "invitation": ladder.admin(&["invite"]) });
    ladder.admin(&["revoke", "2"]);
    assert_eq!(post(&ladder, "/api/authors", "", KEY, form).0, 403);
    let pages = [(); 2].map(|()| ladder.get(&format!("/join?key={KEY}"), "").to_string());
    assert!(pages[0] != pages[1] && !pages[0].contains(KEY));
}

#[test]
fn a_repeated_upload_is_one_version() {
    let ladder = Ladder::new(NO_PLAY);
    let token = ladder.sign_up("tester");
    assert_eq!(together(|| ladder.upload_numbered(&token, "tester/bot", 1))["number"], 1);
    let keyed = |key| {
        let form = Form::new().part("file", Part::text("pass").file_name("bot.py"));
        let request = ladder.request(Method::POST, "/api/bots/tester/bot", &token);
        send(request.header("idempotency-key", key).multipart(form))
    };
    assert_eq!(together(|| keyed(KEY))["number"], 2);
    assert_eq!(
        ladder.upload(&token, "tester/bot", ("bot.py", b"pass"), &[("race", "orc")]).1["number"],
        3
    );

    // A key holds whatever has happened since. With a new one, refused code gets a new trial.
    assert_eq!(keyed(KEY).1["number"], 2);
    send(ladder.request(Method::DELETE, "/api/bots/tester/bot", &token));
    assert_eq!([KEY, OTHER_KEY].map(|key| keyed(key).1["number"].clone()), [2, 4]);
    assert_eq!(count(&ladder, "matches"), 4);
}

/// Passes connections on to the ladder, but hangs up in place of the first answer that made something.
fn lossy_proxy(ladder: &Ladder) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, server) = (listener.local_addr().unwrap(), ladder.url.replace("http://", ""));
    thread::spawn(move || {
        let mut has_lost = false;
        for mut client in listener.incoming().flatten() {
            let mut server = TcpStream::connect(&server).unwrap();
            let (mut from, mut to) = (client.try_clone().unwrap(), server.try_clone().unwrap());
            thread::spawn(move || {
                io::copy(&mut from, &mut to).ok();
                to.shutdown(std::net::Shutdown::Both)
            });
            let mut buffer = [0; 4096];
            while let Ok(size @ 1..) = server.read(&mut buffer) {
                if buffer.starts_with(b"HTTP/1.1 201") && !std::mem::replace(&mut has_lost, true) {
                    break;
                }
                io::Write::write_all(&mut client, &buffer[..size]).unwrap();
            }
            client.shutdown(std::net::Shutdown::Both).ok();
        }
    });
    address.to_string()
}

#[test]
fn the_command_asks_again_when_an_answer_is_lost() {
    let ladder = Ladder::new(NO_PLAY);
    let (status, token, errors) = run(&["sign-up", "tester", "--server", &lossy_proxy(&ladder)]);
    assert_eq!(status, 0, "{errors}");
    let (server, file) = (lossy_proxy(&ladder), example("bots/starter.py"));
    let (status, _, errors) =
        run(&["upload", &file, "--no-wait", "--server", &server, "--token", &token]);
    assert_eq!(status, 0, "{errors}");
    assert_eq!([count(&ladder, "tokens"), count(&ladder, "matches")], [1, 1]);
}

#[test]
fn a_retired_bot_comes_back_with_its_rating_if_there_is_room() {
    let mut ladder = crate::keeping::played_ladder();
    ladder.start(NO_PLAY);
    let (token, other) =
        (fs::read_to_string(ladder.path("token")).unwrap(), ladder.sign_up("other"));
    let (token, path) = (token.trim(), "/api/bots/tester/starter");
    let ask = |method, path: &str| send(ladder.request(method, path, token)).0;
    let (before, reinstate) = (ladder.get(path, ""), format!("{path}/reinstate"));
    assert_eq!([ask(Method::DELETE, path), ask(Method::DELETE, path)], [204, 204]);
    assert_eq!(send(ladder.request(Method::POST, &reinstate, &other)).0, 403);
    for bot in ["tester/fourth", "tester/fifth"] {
        ladder.upload_numbered(token, bot, 0);
    }
    assert_eq!(ask(Method::POST, &reinstate), 409);
    ask(Method::DELETE, "/api/bots/tester/fifth");
    assert_eq!(ask(Method::POST, "/api/bots/tester/fifth/reinstate"), 409, "it passed no trial");
    assert_eq!([ask(Method::POST, &reinstate), ask(Method::POST, &reinstate)], [204, 204]);
    assert_eq!(ladder.get(path, ""), before);
}
