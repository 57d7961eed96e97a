//! `gyoji join`: a seat that is played, and signed, from another user's machine.

use std::{
    fs,
    net::TcpListener,
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use serde_json::{Value, json};
use tungstenite::Message;

use crate::{
    league::{Referee, assert_ends, records, wait_until},
    provider::{Answer, Provider},
    support::{Home, Run},
};

pub const SIX: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/scenarios/six.en.yaml");
const WEAKEST: &str =
    concat!("exec:node '", env!("CARGO_MANIFEST_DIR"), "/examples/programs/weakest.js'");
const SWARM: &str = concat!("exec:node '", env!("CARGO_MANIFEST_DIR"), "/examples/bots/swarm.js'");
const LAND_WARS: [&str; 6] = ["play", "landwars", "--roster", "r.toml", "--out", "g.jsonl"];
const MODEL: &str = "model:openai/ash";

/// A user with a key of their own.
pub struct Lab {
    pub home: Home,
    pub key: String,
}

impl Lab {
    pub fn new() -> Self {
        let home = Home::new();
        let key = home.run(&["key"]).stdout.trim().to_owned();
        Self { home, key }
    }

    /// Its seat, as a roster lists it.
    pub fn seat(&self, name: &str) -> String {
        format!("{{ name = '{name}', player = 'remote', key = '{}' }}", self.key.to_uppercase())
    }

    fn receipts(&self) -> String {
        self.home.path(".data/receipts").display().to_string()
    }

    fn receipts_kept(&self) -> usize {
        let files = fs::read_dir(self.receipts()).into_iter().flatten().flatten();
        files.filter(|file| file.path().extension().is_some_and(|it| it == "receipt")).count()
    }

    fn join(&self, address: &str, player: &str) -> Referee {
        Referee::start(self.home.command(&["join", address, "--seat", player]))
    }

    /// Verifies a log or a folder with this lab's key pinned, and against its receipts.
    pub fn verify(&self, referee: &Home, name: &str, path: &str) -> Run {
        let (pin, receipts) = (format!("{name}={}", self.key), self.receipts());
        referee.run(&["verify", "--json", "--seat-key", &pin, "--receipts", &receipts, path])
    }

    /// Gives the verdict.
    #[track_caller]
    pub fn assert_signed(&self, referee: &Home, name: &str) -> Value {
        let run = self.verify(referee, name, "g.jsonl");
        assert_ends(&run, 0, &format!("Compared {} receipt", self.receipts_kept()));
        let verdict = run.json();
        assert_eq!(verdict["claims"]["seats"]["status"], "holds", "{}", verdict["claims"]["seats"]);
        verdict
    }
}

/// A referee's home, with a roster whose port outlasts a restart.
pub fn host(settings: &str, seats: &[String]) -> Home {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let home = Home::new();
    home.write(
        "r.toml",
        format!("listen = '{address}'\n{settings}\nseats = [{}]", seats.join(",")),
    );
    home
}

pub fn address(referee: &mut Referee) -> String {
    referee.hear("connects to").rsplit(' ').next().unwrap().into()
}

#[track_caller]
pub fn assert_exits(process: &mut Referee, status: i32, words: &str) {
    let found = process.wait().code();
    assert!(found == Some(status) && process.said.contains(words), "{found:?}:\n{}", process.said);
}

#[test]
fn a_model_and_a_program_sign_their_seats_and_the_referee_has_neither_key() {
    let (one, two, provider) = (Lab::new(), Lab::new(), Provider::start());
    // Its first try on turn 2 is not legal, and on turn 3 it gives no sheet at all.
    provider.model("ash", |call| match call.turn() {
        2 if !call.is_second_try() => Answer::Text(r#"{"strategy":"x","attitudes":[]}"#.into()),
        3 => Answer::Refusal,
        _ => Answer::Text("<think>Hm.</think> SHEET".into()),
    });
    let home = host("", &[one.seat("one"), format!("'remote:{}'", two.key)]);
    let mut referee = Referee::start(home.command(&LAND_WARS));
    let addresses = [(); 2].map(|()| address(&mut referee));
    let join = ["join", &addresses[0], "--seat", MODEL];
    let mut clients =
        [Referee::start(provider.command(&one.home, &join)), two.join(&addresses[1], WEAKEST)];
    assert_exits(&mut clients[0], 0, &format!("Signing as {}", one.key));
    assert_exits(&mut clients[1], 0, "| I finished in place");
    assert_exits(&mut referee, 0, "");

    let verdict = one.assert_signed(&home, "one");
    let seat = |seat, pinned| json!({ "seat": seat, "signed_all": true, "pinned": pinned, "signed": 12, "unsigned": 0, "absent": 0 });
    assert_eq!(verdict["signing"], json!([seat(0, true), seat(1, false)]));
    assert_eq!((&verdict["receipts"], provider.calls("ash").len()), (&json!(14), 14));
    assert_eq!(verdict["claims"]["replies"]["status"], "holds");
    two.assert_signed(&home, "remote");
    let log = records(&home, "g.jsonl");
    assert_eq!(
        (&log[0]["format"], &log[2]["signed"][0]["refused"][0]["strategy"]),
        (&json!(2), &json!("x"))
    );

    let public = log.into_iter().map(|mut record| {
        record.as_object_mut().unwrap().remove("private");
        format!("{record}\n")
    });
    home.write("g.jsonl", String::from_iter(public));
    assert_eq!(one.assert_signed(&home, "one")["digest"], verdict["digest"]);

    let receipt = fs::read_dir(one.receipts()).unwrap().next().unwrap().unwrap().path();
    let text = fs::read_to_string(&receipt).unwrap();
    fs::write(&receipt, format!("\u{feff}\r\n{}\r\n", text.replace(',', ",\r\n"))).unwrap();
    one.assert_signed(&home, "one");
    fs::write(&receipt, text.replace("\"seat\":0", "\"seat\":1")).unwrap();
    assert_ends(
        &one.verify(&home, "one", "g.jsonl"),
        2,
        "is not a receipt with a signature that holds",
    );
}

#[test]
fn a_built_in_bot_plays_and_signs_land_wars_and_werewolf() {
    for (game, bot, stranger, refusal) in [
        (&["landwars"][..], "bot:sniper", "bot:sleuth", "the bots of Land Wars are bot:"),
        (&[SIX, "--table"], "bot:sleuth", "bot:narrator", "which no seat is sent"),
    ] {
        let lab = Lab::new();
        let home = host("", &[lab.seat("lab")]);
        let mut referee =
            Referee::start(home.command(&[&["play"], game, &LAND_WARS[2..]].concat()));
        let address = address(&mut referee);
        assert_exits(&mut lab.join(&address, stranger), 2, refusal);
        assert_exits(&mut lab.join(&address, bot), 0, "The game is over");
        assert_exits(&mut referee, 0, "");
        let signing = &lab.assert_signed(&home, "lab")["signing"][0];
        assert_eq!((&signing["signed_all"], &signing["absent"]), (&json!(true), &json!(0)));
    }
}

#[test]
fn a_seat_with_no_key_or_another_is_played_unsigned() {
    let (owner, stranger) = (Lab::new(), Lab::new());
    for (seat, words, format) in [
        (owner.seat("own"), "Playing unsigned: the seat's key is", 2),
        ("{ name = 'own', player = 'remote' }".into(), "Playing unsigned: the seat has no key", 1),
    ] {
        let home = host("", &[seat]);
        let mut referee = Referee::start(home.command(&LAND_WARS));
        assert_exits(&mut stranger.join(&address(&mut referee), WEAKEST), 0, words);
        assert_exits(&mut referee, 0, "");
        let verdict = home.run(&["verify", "--json", "g.jsonl"]).json();
        assert_eq!(verdict["result"]["authored"][0], 12);
        assert_eq!(records(&home, "g.jsonl")[0]["format"], format);
        let detail = verdict["claims"]["seats"]["detail"].as_str().unwrap();
        assert_eq!(
            detail == "own (seat 0) has 12 inputs with no signature, from turn 1.",
            format == 2
        );
        let pin = format!("own={}", owner.key);
        assert_ends(&home.run(&["verify", "--seat-key", &pin, "g.jsonl"]), 1, "invalid");
    }
}

/// Plays until the model is asked for turn 4, which it never answers, and kills the referee.
fn interrupted(lab: &Lab, provider: &Provider) -> (Home, String, Referee) {
    let has_hung = AtomicBool::new(false);
    provider.model("ash", move |call| match call.turn() {
        4 if !has_hung.swap(true, Ordering::Relaxed) => Answer::Hang,
        _ => Answer::Sheet,
    });
    let home = host("", &[lab.seat("ash")]);
    let mut referee = Referee::start(home.command(&LAND_WARS));
    let address = address(&mut referee);
    let client = Referee::start(provider.command(&lab.home, &["join", &address, "--seat", MODEL]));
    wait_until(|| provider.calls("ash").len() == 4);
    referee.kill();
    (home, address, client)
}

/// Cuts the journal short before the last entry of a kind, and removes the log that it gave.
fn rewind(home: &Home, is_it: impl Fn(&Value) -> bool) {
    let mut entries = records(home, "g.jsonl.journal");
    entries.truncate(entries.iter().rposition(is_it).unwrap());
    home.write("g.jsonl.journal", String::from_iter(entries.iter().map(|it| format!("{it}\n"))));
    fs::remove_file(home.path("g.jsonl")).unwrap();
}

#[test]
fn after_both_restart_a_signed_reply_is_sent_again_and_the_receipts_are_given_again() {
    let (lab, provider) = (Lab::new(), Provider::start());
    let (home, address, mut client) = interrupted(&lab, &provider);
    client.kill();
    // As if the referee had died just before it saved the reply to turn 3.
    rewind(&home, |entry| entry["replied"]["seat"] == 0);
    fs::remove_dir_all(lab.receipts()).unwrap();
    let mut client =
        Referee::start(provider.command(&lab.home, &["join", &address, "--seat", MODEL]));
    client.hear("Waiting up to 1h for the referee");
    assert_ends(&home.run(&["resume", "g.jsonl"]), 0, "verified");
    assert_exits(&mut client, 0, "The game is over");
    assert_eq!(lab.assert_signed(&home, "ash")["receipts"], 12);
    let turns = Vec::from_iter(provider.calls("ash").iter().map(|call| call.turn()));
    assert_eq!(turns, [1, 2, 3, 4, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
}

#[test]
fn a_referee_that_goes_back_a_turn_gets_no_signature_and_its_log_fails_the_receipts() {
    let (lab, provider) = (Lab::new(), Provider::start());
    let (home, address, mut client) = interrupted(&lab, &provider);
    // Turn 2 is closed again, with another salt, so turn 3 follows another record.
    for _ in 0..2 {
        home.write("g.jsonl", "");
        rewind(&home, |entry| entry.get("closed").is_some());
    }
    let mut referee = Referee::start(home.command(&["resume", "g.jsonl"]));
    assert_exits(&mut client, 2, "asks for a second history");
    assert_exits(&mut lab.join(&address, WEAKEST), 2, "asks for a second history");
    // The referee plays the seat itself.
    assert_exits(&mut Lab::new().join(&address, WEAKEST), 0, "Playing unsigned");
    assert_exits(&mut referee, 0, "");
    let run = home.run(&["verify", "--receipts", &lab.receipts(), "g.jsonl"]);
    assert_ends(
        &run,
        1,
        "Turn 3, seat 0: the log lacks a reply that its referee gave a receipt for",
    );
}

#[test]
fn a_spending_cap_is_the_players_own_and_lasts_through_a_restart() {
    let (lab, provider) = (Lab::new(), Provider::start());
    provider.model("ash", |_| Answer::Sheet);
    let home = host("", &[lab.seat("ash")]);
    let mut referee = Referee::start(home.command(&LAND_WARS));
    let address = address(&mut referee);
    let priced = format!("{{ player = '{MODEL}', price = {{ input = 0, output = 5000 }} }}");
    lab.home.write("mine.toml", format!("spending_cap = 3\nseats = ['bot:sniper', {priced}]"));
    let join = ["join", &address, "--roster", "mine.toml", "--name", "ash", "--spending-cap", "20"];
    assert_ends(&provider.run(&lab.home, &join[..4]), 2, "say with --name");
    for _ in 0..2 {
        assert_ends(&provider.run(&lab.home, &join[..6]), 3, "the spending cap is 3");
        assert_eq!(provider.calls("ash").len(), 3);
    }
    assert_ends(&provider.run(&lab.home, &join), 0, "The game is over");
    assert_exits(&mut referee, 0, "");
    assert_eq!(lab.assert_signed(&home, "ash")["signing"][0]["signed"], 12);
}

#[test]
fn one_client_signs_every_game_of_a_league_and_a_player_that_sits_out_may_be_pinned() {
    let (lab, absent) = (Lab::new(), Lab::new());
    let home = host("", &[lab.seat("lab")]);
    let league = ["league", "landwars", "--roster", "r.toml", "--games", "2", "--out", "cup"];
    let mut referee = Referee::start(home.command(&league));
    let join = ["join", &address(&mut referee), "--seat", WEAKEST, "--wait", "1s"];
    assert_ends(&lab.home.run(&join), 0, "game 2 of the plan");
    assert_exits(&mut referee, 0, "");
    let run = lab.verify(&home, "lab", "cup");
    assert_ends(&run, 0, "Compared 24 receipts.");
    for verdict in &run.json_lines()[..2] {
        assert_eq!(verdict["claims"]["seats"]["status"], "holds");
    }

    let settings = format!(
        "games = 1\npace = 'fast'\nlogs = 'spring'\ncandidates = [{}]",
        absent.seat("later")
    );
    let home = host(&settings, &["'bot:sniper'".into()]);
    assert_ends(&home.run(&["season", "r.toml"]), 0, "The season is over");
    let verify = |key: &str| home.run(&["verify", "--seat-key", &format!("later={key}"), "spring"]);
    assert_ends(&verify(&absent.key), 0, "verified");
    assert_ends(&verify(&lab.key), 1, "no player of that name and key");
    fs::remove_file(home.path("spring/plan.json")).unwrap();
    assert_ends(&verify(&absent.key), 1, "no player of that name and key");
}

#[test]
fn a_narrator_and_a_person_sign_too() {
    let (hero, narrator) = (Lab::new(), Lab::new());
    let home = host(&format!("narrator = {}", narrator.seat("teller")), &[hero.seat("hero")]);
    home.write("door.yaml", include_str!("joining/door.yaml"));
    let play = ["play", "door.yaml", "--roster", "r.toml", "--out", "g.jsonl"];
    let mut referee = Referee::start(home.command(&play));
    let [first, second] = [(); 2].map(|()| address(&mut referee));
    let offers = "No JSON.\n{\"narration\":\"Up.\",\"ops\":[{\"op\":\"move\",\"to\":\"moon\"}]}\n\
        {\"narration\":\"It opens.\",\"ops\":[{\"op\":\"move\",\"to\":\"hall\"}]}\n";
    thread::scope(|scope| {
        scope
            .spawn(|| narrator.home.pipe(&["join", &second, "--seat", "human"], offers.as_bytes()));
        let run = hero.home.pipe(&["join", &first, "--seat", "human"], b"{\"say\":\"Open up.\"}\n");
        assert_ends(&run, 0, "Type your reply");
    });
    assert_exits(&mut referee, 0, "");
    hero.assert_signed(&home, "hero");
    assert_eq!(narrator.assert_signed(&home, "teller")["signing"][1]["signed"], 3);
}

#[test]
fn in_skirmish_a_program_and_a_model_sign_through_a_restart_of_the_referee() {
    let (one, two, provider) = (Lab::new(), Lab::new(), Provider::start());
    let has_hung = AtomicBool::new(false);
    provider.model("ash", move |call| match call.number {
        3 => Answer::Text("I would rather not.".into()),
        15 if !has_hung.swap(true, Ordering::Relaxed) => Answer::Hang,
        _ => Answer::Text(
            json!({ "actions": [7], "memory": format!("Call {}.", call.number) }).to_string(),
        ),
    });
    let home = host("turn_time = '5m'", &[one.seat("one"), two.seat("two")]);
    let mut play = vec!["play", "skirmish", "--lockstep", "--tick", "1s", "--time-limit", "25s"];
    play.extend(&LAND_WARS[2..]);
    let mut referee = Referee::start(home.command(&play));
    let [first, second] = [(); 2].map(|()| address(&mut referee));
    let join = ["join", &second, "--seat", MODEL];
    let mut clients = [one.join(&first, SWARM), Referee::start(provider.command(&two.home, &join))];
    wait_until(|| provider.calls("ash").len() == 16 && one.receipts_kept() == 1);
    referee.kill();
    assert_ends(&home.run(&["resume", "g.jsonl"]), 0, "verified");
    clients.iter_mut().for_each(|client| assert_exits(client, 0, "The game is over"));

    one.assert_signed(&home, "one");
    let verdict = two.assert_signed(&home, "two");
    let counts =
        [0, 1].map(|seat| ["signed", "absent"].map(|it| verdict["signing"][seat][it].clone()));
    assert_eq!((json!(counts), &verdict["receipts"]), (json!([[25, 0], [24, 1]]), &json!(3)));
    // The referee went back to tick 10, and got the acts that it had been given.
    let calls = provider.calls("ash");
    assert_eq!(calls.len(), 26);
    assert!(calls[2].user.contains("Call 1.") && calls[4].user.contains("WAS NOT PLAYED"));
}

#[test]
fn in_real_time_whatever_comes_in_time_is_signed() {
    for player in [SWARM, "bot:rush"] {
        let lab = Lab::new();
        let home = host("", &[lab.seat("lab")]);
        let mut play = vec!["play", "skirmish", "--time-limit", "2s"];
        play.extend(&LAND_WARS[2..]);
        let mut referee = Referee::start(home.command(&play));
        assert_exits(&mut lab.join(&address(&mut referee), player), 0, "The game is over");
        assert_exits(&mut referee, 0, "");
        lab.assert_signed(&home, "lab");
    }
}

/// What a client makes of a server that sends these messages, and then hangs up.
fn told(messages: Vec<String>) -> Run {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("ws://{}/seat?token=SECRET", listener.local_addr().unwrap());
    thread::spawn(move || {
        let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
        messages.into_iter().for_each(|text| _ = socket.send(Message::text(text)));
        socket.close(None).ok();
        while socket.read().is_ok() {}
    });
    let run = Home::new().run(&["join", &address, "--seat", WEAKEST, "--wait", "1s"]);
    assert!(!run.stderr.contains(['\u{1b}', '\u{202e}']) && !run.stderr.contains("SECRET"));
    run
}

#[test]
fn a_referees_messages_are_bounded_and_its_words_are_inert() {
    let wrapped = |t: &str, message: Value| json!({ "t": t, "message": message.to_string() });
    let ending = wrapped("end", json!({ "summary": "\u{1b}[2J\u{202e}" })).to_string();
    let unknown = json!({ "t": "weather" }).to_string();
    assert_ends(&told(vec![unknown, ending]), 0, "The game is over: \\u{1b}[2J");
    let mut question = wrapped("question", json!({ "game": "landwars", "prompt": 7 }));
    for (name, value) in
        [("id", json!("00")), ("deadline_ms", json!(u64::MAX)), ("schema", json!({}))]
    {
        question[name] = value;
    }
    for (message, words) in [
        ("x".repeat((16 << 20) + 1), "more than 16 MiB"),
        ("\u{1b}[2J".into(), "does not speak to `gyoji join`"),
        (json!({ "t": "ask", "id": 1 }).to_string(), "of an older release"),
        (question.to_string(), "question is malformed"),
        (
            wrapped("hello", json!({ "game": "chess\u{1b}" })).to_string(),
            "not one that this release knows",
        ),
        (
            wrapped("hello", json!({ "game": "skirmish", "races": 1.5 })).to_string(),
            "the referee is away",
        ),
    ] {
        assert_ends(&told(vec![message]), 2, words);
    }
}

#[test]
fn what_cannot_join_is_told_why() {
    let lab = Lab::new();
    let home = host("", &[lab.seat("lab")]);
    let mut referee = Referee::start(home.command(&LAND_WARS));
    let address = address(&mut referee);
    for (arguments, words) in [
        (&["http://127.0.0.1/", "--seat", WEAKEST][..], "the address is the ws://"),
        (&[&format!("{address}0"), "--seat", WEAKEST], "has no seat with this token"),
        (&[&address, "--seat", "bot:nobody"], "the bots are bot:"),
        (&[&address, "--seat", WEAKEST, "--signer", &lab.key], "the key that --signer names"),
    ] {
        assert_ends(&lab.home.run(&[&["join"], arguments].concat()), 2, words);
    }
    home.write("bad.toml", "seats = [{ player = 'remote', key = 'abc' }]");
    assert_ends(&home.run(&["play", "landwars", "--roster", "bad.toml"]), 2, "64 hex digits");
}
