//! What the tests of seasons and of recovery share: a field of models, and a referee under watch.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::MAIN_SEPARATOR,
    process::{Child, Command, ExitStatus},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::{
    provider::{Answer, Call, Provider, Wire},
    support::{Home, Run},
};

/// Only a test that has already failed waits this long.
const PATIENCE: Duration = Duration::from_mins(2);

pub const SEATS: [&str; 6] = ["ash", "birch", "cedar", "elm", "fir", "hazel"];
pub const CANDIDATES: [&str; 2] = ["oak", "pine"];

pub const FILE: &str = "spring.toml";
pub const LOG: &str = "game.jsonl";
pub const JOURNAL: &str = "game.jsonl.journal";
pub const PLAY: &[&str] = &["play", "landwars", "--roster", FILE, "--out", LOG];
pub const RESUME: &[&str] = &["resume", LOG];
pub const SEASON: &[&str] = &["season", FILE];

/// A season file, in which the models take the three formats in turn and every reply costs 1.
pub fn roster(settings: &str, candidates: &[&str]) -> String {
    let list = |key: &str, names: &[&str]| -> String {
        let entry = |(name, wire): (&&str, Wire)| {
            format!(
                "[[{key}]]\nname = \"{name}\"\nplayer = \"model:{}/{name}\"\n\
                 price = {{ input = 0, output = 5000 }}\n",
                wire.provider()
            )
        };
        names.iter().zip(Wire::ALL.into_iter().cycle()).map(entry).collect()
    };
    let seats = list("seats", &SEATS);
    format!("pace = \"fast\"\n{settings}\n{seats}{}", list("candidates", candidates))
}

pub fn home_with(roster: &str) -> Home {
    let home = Home::new();
    home.write(FILE, roster);
    home
}

/// A provider at which all the seats and candidates follow one script.
pub fn field(script: impl Fn(&Call) -> Answer + Clone + Send + Sync + 'static) -> Provider {
    let provider = Provider::start();
    SEATS.iter().chain(&CANDIDATES).for_each(|name| provider.model(name, script.clone()));
    provider
}

pub fn calls(provider: &Provider) -> Vec<Call> {
    SEATS.iter().chain(&CANDIDATES).flat_map(|name| provider.calls(name)).collect()
}

pub fn game(number: usize) -> String {
    format!("spring/game-{number:04}.jsonl")
}

/// The whole lines of a log or a journal, or none if it is not there.
pub fn records(home: &Home, name: &str) -> Vec<Value> {
    let bytes = fs::read(home.path(name)).unwrap_or_default();
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
    lines.map(|line| serde_json::from_slice(line).unwrap()).collect()
}

/// The text of each reply in a journal.
pub fn saved_replies(home: &Home, journal: &str) -> Vec<String> {
    let text = |entry: &Value| Some(entry["replied"]["reply"]["text"].as_str()?.to_owned());
    records(home, journal).iter().filter_map(text).collect()
}

/// The verdicts on a log or a folder, each of which must hold in full.
#[track_caller]
pub fn verified(home: &Home, path: &str) -> Vec<Value> {
    let run = home.run(&["verify", "--json", path]);
    assert_eq!(run.status, 0, "{}", run.stdout);
    let verdicts = run.json_lines();
    for (place, verdict) in verdicts.iter().enumerate() {
        let claims = &verdict["claims"];
        assert_eq!(claims["replies"]["status"], "holds", "{verdict}");
        assert!(place == 0 || claims["previous"]["status"] == "holds", "{verdict}");
    }
    verdicts
}

#[track_caller]
pub fn assert_no_fallback(home: &Home, path: &str) {
    for verdict in verified(home, path) {
        assert_eq!(verdict["result"]["authored"], json!([12, 12, 12, 12, 12, 12]));
    }
}

#[track_caller]
pub fn assert_ends(run: &Run, status: i32, words: &str) {
    let said = format!("{}{}", run.stderr, run.stdout);
    let has_words = said.contains(words) || said.replace(MAIN_SEPARATOR, "/").contains(words);
    assert!(run.status == status && has_words, "exit {}:\n{said}", run.status);
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(2));
    }
}

/// A running referee, which is killed when it is dropped.
pub struct Referee {
    child: Child,
    lines: Receiver<String>,
    pub said: String,
}

impl Referee {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let mut output = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        Self { child, lines, said: String::new() }
    }

    /// `None` once it has exited.
    pub fn next_line(&mut self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "it is stuck after:\n{}", self.said);
        line.ok().inspect(|line| self.said += &format!("{line}\n"))
    }

    /// The next line with these words.
    #[track_caller]
    pub fn hear(&mut self, words: &str) -> String {
        let line = std::iter::from_fn(|| self.next_line()).find(|line| line.contains(words));
        line.unwrap_or_else(|| panic!("no {words:?} in:\n{}", self.said))
    }

    pub fn has_exited(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    pub fn wait(&mut self) -> ExitStatus {
        while self.next_line().is_some() {}
        self.child.wait().unwrap()
    }

    pub fn kill(&mut self) -> ExitStatus {
        self.child.kill().unwrap();
        self.wait()
    }
}

impl Drop for Referee {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
