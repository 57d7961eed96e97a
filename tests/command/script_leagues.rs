//! Leagues, ratings and sites of games that are written as a script.

mod aborts;
mod ratings;
mod sites;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    provider::{Answer, Provider},
    support::{Home, Run},
};

const AUCTION: &str = include_str!("../scripts/auction.js");

/// Each seat bets once on a secret card. `bold` bets high only on a good one.
const HIGH_CARD: &str = r#"export const info = { name: "high-card", title: "High Card", seats: [2, 3], rules: "Bet on your card.", options: { stake: 1 } };
export const setup = ({ seats, options }, random) => ({ cards: Array.from({ length: seats }, () => random.below(99) - 49), stake: options.stake, bets: [] });
export const waiting = ({ bets }) => [bets.length];
export const view = ({ cards, bets }, seat) => ({ card: cards[seat] ?? null, bets });
export const moves = () => [1, 2];
export const apply = (state, moves) => ({ ...state, bets: [...state.bets, moves[state.bets.length]] });
export const result = ({ cards, bets, stake }) => (bets.length < cards.length ? null : { scores: cards.map((card, seat) => stake * card * bets[seat]) });
export const bots = { bold: ({ card }) => (card > 0 ? 2 : 1), Shy: () => 1 };
"#;

/// It bets 1, and its note says how many questions its process has been put.
const COUNTER: &str = r#"let asked = 0;
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { t, id } = JSON.parse(line);
  if (t === "ask") console.log(JSON.stringify({ id, move: 1, memory: `asked ${++asked}` }));
});
"#;

/// A home with the game as `game.js`, after these changes to its text.
fn high_card(changes: &[(&str, &str)]) -> Home {
    let home = Home::new();
    home.write("counter.cjs", COUNTER);
    home.write("game.js", changed(changes));
    home
}

fn changed(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(HIGH_CARD.into(), |source: String, (old, new)| {
        assert!(source.contains(old), "{old}");
        source.replace(old, new)
    })
}

/// `gyoji league game.js --out out`, and these words.
fn league(home: &Home, words: &str) -> Run {
    let words = words
        .split_whitespace()
        .map(|it| if it == "COUNTER" { "exec:node counter.cjs" } else { it });
    home.run(&Vec::from_iter(["league", "game.js", "--out", "out"].into_iter().chain(words)))
}

fn log(game: u32) -> String {
    format!("out/game-{game:04}.jsonl")
}

fn header(home: &Home, game: u32) -> Value {
    home.read(&log(game)).lines().next().unwrap().parse().unwrap()
}

fn seeds(home: &Home, games: u32) -> Vec<String> {
    (1..=games).map(|game| header(home, game)["seed_hash"].to_string()).collect()
}

#[test]
fn each_player_of_a_table_has_each_seat_of_a_deal_once() {
    let home = high_card(&[]);
    let run =
        league(&home, "--seat bot:bold bot:shy bot:random bot:random --games 12 --jobs 3 --json");
    assert_eq!(run.status, 0, "{}", run.stderr);
    let seeds = seeds(&home, 12);
    assert_eq!(BTreeSet::from_iter(&seeds).len(), 4);
    for first in [1, 4, 7, 10] {
        let legs = [0, 1, 2].map(|leg| header(&home, first + leg));
        assert!(
            legs.iter()
                .all(|it| it["seed_hash"] == legs[0]["seed_hash"] && it["meta"]["legs"] == 3)
        );
        let sat = legs
            .iter()
            .flat_map(|it| [0, 1, 2].map(|seat| (it["seats"][seat]["name"].to_string(), seat)));
        let sat = BTreeSet::from_iter(sat);
        assert_eq!((sat.len(), BTreeSet::from_iter(sat.iter().map(|it| &it.0)).len()), (9, 3));
    }
    let (json, rated) = (run.json(), &run.json()["scripts"][0]);
    assert_eq!(
        [&rated["games"], &rated["comparisons"], &rated["deals"], &rated["seats"]],
        [12, 4, 4, 3]
    );
    assert!(rated["players"].as_array().unwrap().iter().all(|it| it["games"] == 9));
    assert_eq!(json["left_out"], json!([]));
    assert_eq!(
        home.run(&[
            "verify",
            "out",
            "--plan",
            json["coverage"]["plans"][0]["digest"].as_str().unwrap()
        ])
        .status,
        0
    );
}

#[test]
fn a_lone_program_meets_the_scripts_own_bot_and_starts_afresh_for_each_leg() {
    let home = high_card(&[]);
    assert_eq!(league(&home, "--seat COUNTER --games 4").status, 0);
    for game in 1..=4 {
        let text = home.read(&log(game));
        assert!(text.contains("asked 1") && text.contains("bot:bold"), "{text}");
    }

    // With no deal there is nothing to remember, and no seed is shared.
    let home = high_card(&[("random.below(99) - 49", "7")]);
    assert_eq!(league(&home, "--seat COUNTER --games 2").status, 0);
    assert!(home.read(&log(2)).contains("asked 2"));
    assert_eq!(BTreeSet::from_iter(seeds(&home, 2)).len(), 2);
}

#[test]
fn a_model_carries_nothing_from_one_leg_into_the_next() {
    let (home, provider) = (Home::new(), Provider::start());
    home.write("game.js", AUCTION);
    provider
        .model("ash", |_| Answer::Text(r#"{"move": {"bid": 0}, "memory": "Remember me."}"#.into()));
    let words = [
        "league",
        "game.js",
        "--out",
        "out",
        "--games",
        "3",
        "--seat",
        "model:openai/ash",
        "--json",
    ];
    assert_eq!(provider.run(&home, &words).json()["scripts"][0]["comparisons"], 1);
    let openings = Vec::from_iter(
        provider.calls("ash").into_iter().filter(|it| it.user.contains("\"sold\":[]")),
    );
    assert!(
        openings.len() >= 3
            && openings.iter().all(|it| !it.body.to_string().contains("Remember me"))
    );
}

#[test]
fn a_remote_player_is_never_dealt_the_same_twice() {
    let home = high_card(&[]);
    let mut referee =
        home.command(&["league", "game.js", "--out", "out", "--games", "2", "--seat", "remote"]);
    let mut referee = referee.spawn().unwrap();
    let mut said = std::io::BufRead::lines(std::io::BufReader::new(referee.stderr.take().unwrap()))
        .map(Result::unwrap);
    assert!(said.any(|line| line.contains("could remember a deal")));
    let address = said
        .find_map(|line| Some(line[line.find("ws://")?..].split_whitespace().next()?.to_owned()));
    let mut player =
        home.command(&["join", &address.unwrap(), "--seat", "bot:random"]).spawn().unwrap();
    let rest = Vec::from_iter(said);
    assert!(referee.wait().unwrap().success(), "{rest:?}");
    player.kill().ok();
    player.wait().unwrap();
    assert_eq!(BTreeSet::from_iter(seeds(&home, 2)).len(), 2);
    assert!(header(&home, 1)["meta"]["legs"].is_null());
}

#[test]
fn a_deal_that_the_plan_would_cut_short_is_not_shared_even_when_the_league_is_lengthened() {
    let home = high_card(&[]);
    assert_eq!(league(&home, "--games 3 --json").json()["left_out"], json!([]));
    let rated = league(&home, "--games 6 --json").json();
    let seeds = seeds(&home, 6);
    assert_eq!([0, 2, 4].map(|at| seeds[at] == seeds[at + 1]), [true, false, true]);
    assert_eq!([&rated["scripts"][0]["games"], &rated["scripts"][0]["comparisons"]], [6, 4]);
}

#[test]
fn a_league_has_a_usual_length_and_keeps_to_its_script_options_and_seats() {
    let home = high_card(&[]);
    let run = league(&home, "--seed a");
    let (shown, said) = (run.ratings(), &run.stderr);
    assert!(
        shown.contains("20 games of the script") && shown.contains("10 comparisons"),
        "{shown}{said}"
    );
    assert!(shown.contains("bot    bold\n") && shown.contains("bot    random\n"), "{shown}");
    assert!(league(&home, "").stderr.contains("No game was played now"));
    let is_refused = |words| {
        let run = league(&home, words);
        run.status == 2
            && run.stderr.contains("was begun with another script, another version of this one")
    };
    assert!(is_refused("--option stake=2") && is_refused("--seat-count 3 --amend"));
    home.write("game.js", changed(&[("card > 0", "card > 1")]));
    assert!(is_refused(""));
}
