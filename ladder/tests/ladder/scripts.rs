//! A ladder that hosts a script.

use std::fs;

use serde_json::{Value, json};

use crate::support::*;

const ANY_MOVE: (&str, &[u8]) = ("bot.py", include_bytes!("../../carried/any_move.py"));

/// It takes a built-in game's name, and has markup in its words.
const HIGH_CARD: &str = r#"
export const info = { name: "landwars", title: "<b>High Card", seats: [2, 3], rules: "<i>Bet on your card.", options: { stake: 1, word: "a" } };
export const setup = ({ seats, options }, random) => ({ cards: random.shuffle([1, 2, 3]).slice(0, seats), stake: options.stake, bets: null });
export const waiting = ({ cards }) => cards.map((_, seat) => seat);
export const view = ({ cards }, seat) => ({ card: cards[seat] ?? null });
export const moves = () => [1, 2];
export const apply = (state, bets) => ({ ...state, bets });
export const result = ({ cards, bets, stake }) => bets && { scores: cards.map((card, seat) => stake * bets[seat] * (card - 2)) };
export const bots = { "Bold One": ({ card }) => (card === 3 ? 2 : 1) };
"#;

/// With the script's file, and the options that host it.
fn ladder_of(source: &str) -> (Ladder, String, String) {
    let ladder = Ladder::idle();
    let file = ladder.path("game.js");
    fs::write(&file, source).unwrap();
    let options = format!("--game {file} --option stake=5 --option word=7");
    (ladder, file, options)
}

fn header(ladder: &Ladder, played: &Value) -> Value {
    let log = ladder.log(&played["id"], "");
    let log = gyoji_core::unpack(&log).unwrap();
    serde_json::from_slice(log.split(|&byte| byte == b'\n').next().unwrap()).unwrap()
}

#[test]
fn a_script_is_kept_played_from_each_seat_audited_and_backed_up_with_its_file_gone() {
    let (mut ladder, file, options) = ladder_of(HIGH_CARD);
    ladder.start(&format!("{TRIALS_ONLY} {options}"));
    assert_eq!(ladder.get("/api", "")["games"], json!(["landwars-2"]));
    let version = ladder.enter(&ladder.sign_up("me"), "me/bot", ANY_MOVE, &[]);
    assert_eq!((&version["state"], &version["game"]), (&json!("active"), &json!("landwars-2")));

    fs::write(&file, HIGH_CARD.replace("card - 2", "2 - card")).unwrap();
    ladder.start(&format!("{QUICK} {options}"));
    assert!(ladder.said().contains("the ladder keeps to its own copy"), "{}", ladder.said());
    fs::remove_file(&file).unwrap();
    ladder.count_to(4);
    let mut matches = ladder.matches("landwars-2");
    matches.sort_by_key(|played| played["id"].as_u64());
    let mut rivals = Vec::new();
    for legs in matches.chunks(2) {
        let [one, two] = [0, 1].map(|leg| header(&ladder, &legs[leg]));
        assert_eq!(
            one["setup"],
            json!({ "source": HIGH_CARD, "options": { "stake": 5, "word": "7" } })
        );
        assert_eq!(one["seed_hash"], two["seed_hash"]);
        assert_eq!(one["seats"][0]["name"], two["seats"][1]["name"]);
        let names = [0, 1].map(|seat| one["seats"][seat]["name"].as_str().unwrap().to_owned());
        rivals.extend(names.into_iter().filter(|name| name != "me/bot@1"));
    }
    rivals.sort();
    assert_eq!(rivals, ["house/bold-one@1", "house/random-2@1"]);
    let audit = ladder.audit();
    assert!(
        audit.contains("follow from 4 verified logs") && audit.contains("4 seeds follow"),
        "{audit}"
    );
    ladder.assert_tickets_hold("me", &[]);

    assert_eq!(ladder.get("/api/scripts/landwars-2", ""), HIGH_CARD);
    for path in ["/", "/guide", &format!("/matches/{}", matches[0]["id"])] {
        let page = ladder.get(path, "").to_string();
        assert!(page.contains("&lt;b&gt;High Card (script ") && !page.contains("<i>Bet"), "{page}");
    }
    assert!(ladder.get("/guide", "").to_string().contains("upload bot.py --game landwars-2"));

    let (backup, mut restored) = (ladder.path("backup"), Ladder::idle());
    ladder.admin(&["backup", "--out", &backup]);
    restored.admin(&["restore", &backup]);
    restored.start(&format!("{QUICK} {options}"));
    assert_eq!(restored.audit(), audit);
}

#[test]
fn on_workers_an_aborted_match_is_void_and_is_not_played_again() {
    let throwing = HIGH_CARD.replace(
        "=> ({ ...state, bets })",
        "=> { if (bets.includes(3)) throw new Error('too bold'); return { ...state, bets }; }",
    );
    let throwing = throwing.replace("[1, 2];", "[1, 2, 3];").replace(
        r#"{ "Bold One": ({ card }) => (card === 3 ? 2 : 1) }"#,
        "{ random: () => 1, wild: () => 3 }",
    );
    let (temporal, (mut ladder, file, options)) = (Temporal::start(), ladder_of(&throwing));
    ladder.start(&format!("{QUICK} {options} --temporal {}", temporal.address));
    fs::remove_file(file).unwrap();
    let keys = tempfile::tempdir().unwrap();
    let _worker = temporal.worker(&ladder, keys.path(), 2);
    let (token, code) = (ladder.sign_up("me"), str::from_utf8(ANY_MOVE.1).unwrap());
    let always = |bet: &str| code.replace(r#"random.choice(message["moves"])"#, bet);

    let refused = ladder.enter(&token, "me/wild", ("bot.py", always("3").as_bytes()), &[]);
    assert!(refused["refusal"].as_str().unwrap().contains("too bold"), "{refused}");
    assert!(ladder.get("/bots/me/wild/1", &token).to_string().contains("too bold"));

    ladder.enter(&token, "me/calm", ("bot.py", always("1").as_bytes()), &[]);
    ladder.count_to(2);
    let tickets = until("every ticket has ended", || {
        let tickets = ladder.get("/api/bots/me/calm/1/tickets", "")["tickets"].as_array()?.clone();
        (tickets.len() >= 4 && tickets.iter().all(|it| !it["ending"].is_null())).then_some(tickets)
    });
    let is_void = |it: &&Value| it["ending"]["statement"]["cause"]["aborted"].is_string();
    let void = Vec::from_iter(tickets.iter().filter(is_void));
    assert_eq!((tickets.len(), void.len(), ladder.metric("waiting_matches")), (4, 2, 0));
    let page = ladder.get(&format!("/matches/{}", void[0]["ticket"]["statement"]["match"]), "");
    assert!(
        page.to_string().contains("is void: the script failed in apply(), at line 7"),
        "{page}"
    );
    assert!(ladder.audit().contains("2 tickets cancelled, 0 open"));
    assert_eq!(ladder.get("/api/bots/me/calm/1", "")["games"], 2);
}

#[test]
fn a_shipped_game_is_hosted_by_name_and_what_cannot_be_played_is_refused() {
    let ladder = Ladder::new(&format!("{NO_PLAY} --game skirmish liars-dice --seat-count 3"));
    let about = ladder.get("/api", "");
    assert_eq!(
        (&about["games"], &about["scripts"][0]["seats"]),
        (&json!(["skirmish", "liars-dice"]), &json!(3))
    );
    for (words, why) in [
        (&["--game", "chss"][..], "a script's .js file"),
        (&["--game", "chess", "--option", "fen=none"], "in setup()"),
        (&["--game", "chess", "--option", "depth=3"], "no option \"depth\""),
        (&["--game", "chess", "holdem", "--seat-count", "2"], "exactly one script"),
    ] {
        let serve = ["serve", "--port", "0", "--data", &ladder.path("other")];
        let (status, _, said) = run(&[&serve, words].concat());
        assert!(status == 2 && said.contains(why), "{said}");
    }
}

#[test]
fn a_throw_in_setup_voids_a_match_before_any_bot_is_started() {
    let (mut ladder, _, options) = ladder_of(HIGH_CARD);
    ladder.start(&format!("{TRIALS_ONLY} {options}"));
    // The ladder refuses a script that can never be set up, so the fault is put in afterwards.
    let sql = "UPDATE scripts SET setup = replace(setup, 'random.shuffle', 'random.juggle')";
    ladder.database().execute(sql, []).unwrap();
    let refused = ladder.enter(&ladder.sign_up("me"), "me/bot", ANY_MOVE, &[]);
    assert!(refused["refusal"].as_str().unwrap().contains("in setup(), at line 3"), "{refused}");
}
