//! Programs that are edited between games, or in the middle of one.

use std::fs;

use serde_json::{Value, json};

use crate::{
    league::{Referee, assert_ends, records, wait_until},
    support::{Home, Run},
};

/// Does nothing, legally, in Skirmish or Land Wars. Some way into a game, it stops for as long as a
/// file `hold` exists. It notes each of its starts in the file that its first argument names.
const IDLER: &str = r#"
const fs = require("fs");
if (process.argv[2]) fs.appendFileSync(process.argv[2], "started\n");
let asked = 0;
require("readline").createInterface(process.stdin).on("line", (line) => {
  const { t, tick, view } = JSON.parse(line);
  if ((tick === 60 || (t === "ask" && ++asked === 4)) && fs.existsSync("hold")) return fs.writeFileSync("held", "");
  if (t === "obs") console.log(JSON.stringify({ t: "act", tick, actions: [] }));
  const attitudes = [0, 1, 2, 3, 4, 5].filter((seat) => seat !== view?.seat).map((seat) => ({ seat, score: 0, reason: "-" }));
  if (t === "ask") console.log(JSON.stringify({ strategy: "Wait.", attitudes }));
});
"#;

const DUEL: &str = "play skirmish --lockstep --time-limit 15 --turn-time 10m";

fn home() -> Home {
    let home = Home::new();
    home.write("mine.cjs", IDLER);
    home
}

fn edit(home: &Home) {
    home.write("mine.cjs", home.read("mine.cjs") + "// Edited.\n");
}

fn command(home: &Home, line: &str) -> std::process::Command {
    home.command(&Vec::from_iter(shlex::split(line).unwrap().iter().map(String::as_str)))
}

fn run(home: &Home, line: &str) -> Run {
    home.run(&Vec::from_iter(shlex::split(line).unwrap().iter().map(String::as_str)))
}

/// Kills a referee while it waits for the program.
fn interrupt(home: &Home, line: &str, is_saved: impl Fn() -> bool) {
    home.write("hold", "");
    let mut referee = Referee::start(command(home, line));
    wait_until(|| home.path("held").exists() && is_saved());
    referee.kill();
    fs::remove_file(home.path("hold")).unwrap();
}

/// The games of each player named "mine".
fn games_of_mine(players: &Value) -> Vec<u64> {
    let own = players.as_array().unwrap().iter().filter(|player| player["name"] == "mine");
    let mut games = Vec::from_iter(own.map(|player| player["games"].as_u64().unwrap()));
    games.sort_unstable();
    games
}

#[test]
fn an_edit_or_another_argument_makes_another_player_and_the_header_gives_neither_away() {
    let (home, elsewhere) = (home(), home());
    let play = |home: &Home, out: &str, arguments: &str| {
        let line = format!(
            "{DUEL} --out logs/{out}.jsonl --seat 'exec:node mine.cjs {arguments}' bot:idle"
        );
        assert_eq!(run(home, &line).status, 0);
        assert!(!home.read(&format!("logs/{out}.jsonl")).contains("hunter2"));
        records(home, &format!("logs/{out}.jsonl"))[0]["seats"][0]["meta"]["program"].take()
    };
    let first = play(&home, "a", "my.log --password=hunter2");
    assert_eq!(first, play(&home, "b", "my.log --password=hunter2"));
    // So whoever lacks the referee's key cannot test a guess at the password.
    assert_ne!(first, play(&elsewhere, "a", "my.log --password=hunter2"));
    play(&home, "c", "my.log --password=hunter3");
    edit(&home);
    play(&home, "d", "my.log --password=hunter2");
    let ratings = run(&home, "ratings --json logs").json();
    assert_eq!(games_of_mine(&ratings["skirmish"]["players"]), [1, 1, 2]);
    assert_ends(
        &run(&home, "ratings logs"),
        0,
        &format!("mine (program {})", first.as_str().unwrap()),
    );
}

#[test]
fn a_version_in_the_roster_takes_the_place_of_the_fingerprint() {
    let home = home();
    for (out, version) in [("a", "1"), ("b", "1"), ("c", "2")] {
        edit(&home);
        home.write(
            "r.toml",
            format!("seats = [{{ player = 'exec:node mine.cjs', version = '{version}' }}]"),
        );
        assert_eq!(run(&home, &format!("{DUEL} --roster r.toml --out logs/{out}.jsonl")).status, 0);
    }
    let ratings = run(&home, "ratings --json logs").json();
    assert_eq!(games_of_mine(&ratings["skirmish"]["players"]), [1, 2]);
    assert_ends(&run(&home, "ratings logs"), 0, "mine (program, version 2)");
}

#[test]
fn a_league_refuses_an_edited_program_but_not_one_that_wrote_a_file() {
    for game in ["landwars", "skirmish --time-limit 2"] {
        let home = home();
        let league = |games: u32| {
            let seats = "'exec:node mine.cjs starts.txt' bot:random";
            let seats =
                if game == "landwars" { seats.into() } else { seats.replace("random", "idle") };
            run(&home, &format!("league {game} --json --games {games} --out cup --seat {seats}"))
        };
        assert_eq!(league(1).status, 0);
        let ratings = league(2).json();
        assert_eq!(games_of_mine(&ratings.get("skirmish").unwrap_or(&ratings)["players"]), [2]);
        assert_ends(&league(2), 0, "No game was played now");
        edit(&home);
        for games in [2, 3] {
            let run = league(games);
            assert_ends(
                &run,
                2,
                "was begun with another version of \"mine\" (mine.cjs has changed)",
            );
            assert_eq!(run.stdout, "");
        }
        home.write("mine.cjs", IDLER);
        assert_eq!(league(3).status, 0);
    }
}

#[test]
fn a_league_stops_at_the_game_after_an_edit() {
    for game in ["landwars --seat", "skirmish --time-limit 2 --jobs 1 --seat bot:idle"] {
        let home = home();
        let edit =
            "process.stdin.once('data', () => fs.appendFileSync(__filename, '// Edited.\\n'));";
        home.write("mine.cjs", format!("{IDLER}{edit}"));
        let run = run(&home, &format!("league {game} 'exec:node mine.cjs' --games 2 --out cup"));
        assert_ends(&run, 2, "mine.cjs has changed");
        let logs = fs::read_dir(home.path("cup")).unwrap().map(|it| it.unwrap().file_name());
        assert_eq!(logs.filter(|name| name.to_string_lossy().starts_with("game-")).count(), 1);
    }
}

#[test]
fn a_game_that_is_resumed_with_an_edited_program_is_finished_but_not_rated() {
    for (game, is_edited) in
        ["play landwars", DUEL].into_iter().flat_map(|it| [(it, true), (it, false)])
    {
        let home = home();
        let line = format!("{game} --out g.jsonl --seat 'exec:node mine.cjs'");
        interrupt(&home, &line, || records(&home, "g.jsonl.journal").len() > 1);
        if is_edited {
            edit(&home);
        }
        let resumed = run(&home, "resume g.jsonl");
        assert_eq!(resumed.status, 0, "{}", resumed.stderr);
        assert_eq!(resumed.stderr.contains("mine.cjs has changed"), is_edited);
        let rated = run(&home, "ratings g.jsonl");
        if is_edited {
            assert_ends(
                &rated,
                2,
                "g.jsonl is left out: mine was changed in the middle of the game",
            );
        } else {
            assert_eq!(rated.status, 0, "{}", rated.stderr);
        }
    }
}

#[test]
fn a_season_leaves_out_the_game_in_which_a_program_changed_and_goes_on_with_the_new_one() {
    let home = home();
    // Two idlers, so that one of them is sure to keep its seat.
    let seat = |name| format!("{{ name = '{name}', player = 'exec:node mine.cjs' }}");
    let seats = format!("seats = [{}, {}]", seat("mine"), seat("yours"));
    let settings = "games = 2\npace = 'fast'\ncandidates = ['bot:random', 'bot:expander']";
    home.write("spring.toml", format!("{settings}\n{seats}"));
    interrupt(&home, "season spring.toml", || true);
    edit(&home);
    let season = run(&home, "season spring.toml");
    assert_ends(&season, 0, "mine.cjs has changed");
    assert_ends(&season, 0, "which ratings count as another player");
    let ratings = run(&home, "ratings --json spring").json();
    let first = &ratings["left_out"][0];
    assert_eq!(
        json!([ratings["games"], first["file"], first["why"]]),
        json!([1, "game-0001.jsonl", "changed"])
    );
    let evidence = run(&home, "evidence --json spring").json();
    assert_eq!(evidence["logs"][0]["left_out"], "changed");
}

#[test]
fn a_league_from_before_fingerprints_plays_on_as_one_player_and_is_watched_from_then_on() {
    let home = Home::new();
    let archive = flate2::read::GzDecoder::new(&include_bytes!("program-league-1.tar.gz")[..]);
    tar::Archive::new(archive).unpack(home.path("")).unwrap();
    home.write("mine.cjs", IDLER);
    let line = "league skirmish --json --time-limit 2 --games 4 --out cup --seat 'exec:node mine.cjs' bot:idle";
    let lengthened = run(&home, line);
    assert_ends(&lengthened, 0, "has no fingerprint of \"mine\"");
    assert_eq!(games_of_mine(&lengthened.json()["skirmish"]["players"]), [4]);
    edit(&home);
    assert_ends(&run(&home, line), 2, "mine.cjs has changed");
}

#[test]
fn a_season_rates_the_games_of_a_program_that_writes_a_file_as_it_starts() {
    let home = home();
    home.write("trace.txt", "");
    let seats = "seats = ['exec:node mine.cjs trace.txt']";
    home.write("spring.toml", format!("games = 1\npace = 'fast'\n{seats}"));
    assert_eq!(run(&home, "season spring.toml").status, 0);
    assert!(home.read("trace.txt").contains("started"));
    assert_eq!(run(&home, "ratings --json spring").json()["games"], 1);
}

#[test]
fn two_versions_that_play_alike_on_one_seed_are_both_rated() {
    let home = home();
    for out in ["old", "new"] {
        let line =
            format!("league landwars --games 1 --seed s --out {out} --seat 'exec:node mine.cjs'");
        assert_eq!(run(&home, &line).status, 0);
        edit(&home);
    }
    let ratings = run(&home, "ratings --json old new");
    assert_eq!((ratings.status, games_of_mine(&ratings.json()["players"])), (0, vec![1, 1]));
}
