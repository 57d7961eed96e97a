//! The command under a clock that the test sets: before 1970, after 9999, or to a time in a timetable.

mod timetable;

use std::{net::TcpListener, path::Path, process::Command, sync::LazyLock};

use crate::{
    league::{assert_ends, records},
    stored,
    support::{Home, Run},
};

/// In 1960 and in 11476, each with the date that the referee writes instead.
const CLOCKS: [(i64, &str); 2] =
    [(-315_619_200, "1970-01-01T00:00:00Z"), (300_000_000_000, "9999-01-01T00:00:00Z")];

static PRELOAD: LazyLock<String> = LazyLock::new(|| {
    let library = format!("{}/libclock.so", env!("CARGO_TARGET_TMPDIR"));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/command/clock/preload.rs");
    let options = ["--edition=2024", "--crate-type=cdylib", "-o", &library];
    assert!(Command::new("rustc").args(options).arg(source).status().unwrap().success());
    library
});

fn command_at(seconds: i64, home: &Home, command: &str) -> Command {
    let mut command = home.command(&Vec::from_iter(command.split(' ')));
    command.env("LD_PRELOAD", &*PRELOAD).env("CLOCK_SECONDS", seconds.to_string());
    command
}

fn run_at(seconds: i64, home: &Home, command: &str) -> Run {
    let output = command_at(seconds, home, command).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let status = output.status.code().unwrap();
    Run { status, stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[test]
fn each_game_is_played_to_its_end() {
    for (seconds, date) in CLOCKS {
        let home = Home::new();
        home.write("six.yaml", include_str!("../../examples/scenarios/six.en.yaml"));
        home.write("r.toml", "seats = ['exec:true']");
        for game in ["landwars", "six.yaml --table", "skirmish --lockstep --time-limit 10s"] {
            let play = format!("play {game} --roster r.toml --out g.jsonl --force");
            let run = run_at(seconds, &home, &play);
            assert_ends(&run, 0, "g.jsonl: verified");
            assert_eq!(run.stderr.matches("the system's clock").count(), 1, "{}", run.stderr);
            assert_eq!(records(&home, "g.jsonl")[0]["meta"]["started"], date);
        }
    }
}

#[test]
fn a_season_and_a_game_that_were_begun_under_a_true_clock_go_on() {
    for (seconds, _) in CLOCKS {
        let home = stored::home();
        home.write("season.toml", home.read("season.toml") + "pace = 'fast'\n");
        assert_ends(&run_at(seconds, &home, "season season.toml"), 0, "The season is over");
        assert_ends(&run_at(seconds, &home, "publish season --out site"), 0, "Published 3 logs");
        home.write("swarm.js", include_str!("../../examples/bots/swarm.js"));
        assert_ends(&run_at(seconds, &home, "resume match.jsonl"), 0, "match.jsonl: verified");
    }
}

#[test]
fn what_needs_the_date_is_refused_in_words() {
    for (seconds, _) in CLOCKS {
        let home = Home::new();
        home.write("remote.toml", "seats = ['remote']\nlisten = '127.0.0.1:0'");
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let model = format!("player = 'model:llamacpp/m', base_url = 'https://{address}/v1'");
        home.write("model.toml", format!("seats = [{{ {model} }}]"));
        for command in [
            "serve . --port 0",
            "demo --no-open --port 0",
            "play landwars --roster remote.toml",
            "play skirmish --roster remote.toml",
            "play landwars --roster model.toml",
        ] {
            assert_ends(&run_at(seconds, &home, command), 2, "set the clock");
        }
    }
}
