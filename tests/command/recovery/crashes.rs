//! Kills and failing writes, at moments that the referee does not choose.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    os::unix::process::ExitStatusExt,
    process::Command,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use gyoji_core::Seed;
use serde_json::Value;

use crate::{
    league::*,
    provider::{Answer, Provider, finish},
    support::Home,
};

const SIGKILL: i32 = 9;

/// A request, and what it was answered.
struct Exchange {
    life: usize,
    prompt: String,
    reply: String,
}

/// Watches a game or a season through the lives of its referees.
struct Witness {
    home: Home,
    logs: Vec<String>,
    exchanges: Arc<Mutex<Vec<Exchange>>>,
    life: usize,
    /// Each reply seen in a journal, with its log and the life at whose end it was first seen.
    saved: BTreeMap<String, (String, usize)>,
    snapshots: BTreeSet<(String, String)>,
    seeds: BTreeSet<(String, String)>,
}

impl Witness {
    fn new(logs: Vec<String>) -> Self {
        Self {
            home: home_with(&roster(&format!("games = {}", logs.len()), &CANDIDATES)),
            logs,
            exchanges: Arc::default(),
            life: 0,
            saved: BTreeMap::new(),
            snapshots: BTreeSet::new(),
            seeds: BTreeSet::new(),
        }
    }

    /// Each life has its own, so that a dead referee's request is never taken for the next one's.
    /// No two replies are alike, and some are rejected, so that there are second tries to interrupt.
    fn provider(&self, padding: usize) -> Provider {
        let (exchanges, life) = (self.exchanges.clone(), self.life);
        field(move |call| {
            let mark = format!("{} {life} {}", call.model, call.number);
            let mut sheet = call.sheet();
            sheet["memory"] = mark.as_str().into();
            let stumbles = (call.turn() + call.seat()) % 4 == 0 && !call.is_second_try();
            let text = if stumbles { mark } else { sheet.to_string() };
            let reply = "Hmm. ".repeat(padding / 5) + &text;
            let prompt = call.user.clone();
            exchanges.lock().unwrap().push(Exchange { life, prompt, reply: reply.clone() });
            Answer::Text(reply)
        })
    }

    /// `first`, unless there is a single game to resume.
    fn arguments(&self, first: &'static [&'static str]) -> &'static [&'static str] {
        if self.home.path(JOURNAL).exists() || self.home.path(LOG).exists() {
            RESUME
        } else {
            first
        }
    }

    fn note_death(&mut self) {
        for log in &self.logs {
            let journal = format!("{log}.journal");
            if let Ok(text) = fs::read_to_string(self.home.path(log)) {
                assert!(text.ends_with('\n'), "{log} was left half written");
                self.snapshots.insert((log.clone(), text));
            }
            if let Some(config) = records(&self.home, &journal).first() {
                self.seeds.insert((log.clone(), config["seed"].as_str().unwrap().into()));
            }
            for reply in saved_replies(&self.home, &journal) {
                self.saved.entry(reply).or_insert((log.clone(), self.life));
            }
        }
        self.life += 1;
    }

    fn assert_nothing_lost(&self) {
        let home = &self.home;
        assert_eq!(verified(home, ".").len(), self.logs.len());
        assert_no_fallback(home, ".");
        for (log, snapshot) in &self.snapshots {
            assert!(home.read(log).starts_with(snapshot), "{log} was rewritten");
        }
        let logs = BTreeMap::from_iter(self.logs.iter().map(|log| (log, records(home, log))));
        for (log, seed) in &self.seeds {
            let hash = serde_json::from_value::<Seed>(seed.as_str().into()).unwrap().hash();
            assert_eq!(logs[log][0]["seed_hash"], hash.to_string());
        }
        let exchanges = self.exchanges.lock().unwrap();
        for (reply, (log, life)) in &self.saved {
            assert!(logged_replies(&logs[log]).any(|text| text == reply), "{reply} was lost");
            let prompt = &exchanges.iter().find(|it| it.reply == *reply).unwrap().prompt;
            let is_repeat = |it: &Exchange| it.life > *life && it.prompt == *prompt;
            assert!(!exchanges.iter().any(is_repeat), "{reply} was asked for again");
        }
        for entry in walkdir::WalkDir::new(home.path("")) {
            let name = entry.unwrap().file_name().to_string_lossy().into_owned();
            assert!(!name.contains("draft") && !name.contains("journal"), "{name} was left behind");
        }
    }
}

fn logged_replies(log: &[Value]) -> impl Iterator<Item = &Value> {
    let seats = log[1..=12].iter().flat_map(|turn| turn["private"]["seats"].as_array().unwrap());
    seats.flat_map(|seat| seat["attempts"].as_array().unwrap()).map(|it| &it["reply"]["text"])
}

/// Starts afresh until 30 kills have hit a running referee. Each comes a drawn number of lines into
/// its output, and a drawn moment later, so that kills spread over a game on a machine of any speed.
fn survive_kills(first: &'static [&'static str], logs: &[String], lines_max: u32) {
    let mut dice = Seed::from_text(first[0]).key(0).stream(0);
    let (mut kills, mut saved) = (0, 0);
    while kills < 30 {
        let mut witness = Witness::new(logs.into());
        loop {
            let provider = witness.provider(0);
            let command = provider.command(&witness.home, witness.arguments(first));
            let mut referee = Referee::start(command);
            for _ in 0..dice.below(lines_max) {
                referee.next_line();
            }
            thread::sleep(Duration::from_micros(dice.below(10_000).into()));
            let status = referee.kill();
            witness.note_death();
            if status.signal() != Some(SIGKILL) {
                assert!(status.success(), "{}", referee.said);
                break;
            }
            kills += 1;
            // A slow machine may never get to exit between its last line and a kill.
            if records(&witness.home, logs.last().unwrap()).len() == 14 {
                assert_ends(&provider.run(&witness.home, witness.arguments(first)), 0, "");
                break;
            }
        }
        witness.assert_nothing_lost();
        saved += witness.saved.len();
    }
    assert!(saved > 0);
}

#[test]
fn games_survive_thirty_kills() {
    survive_kills(PLAY, &[LOG.into()], 14);
}

#[test]
fn seasons_survive_thirty_kills() {
    survive_kills(SEASON, &[1, 2, 3].map(game), 20);
}

/// No file may grow past 64 blocks, which is 32 or 64 KiB according to the shell.
fn with_little_room(command: &Command) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 64; exec \"$@\"", "sh"]);
    shell.arg(command.get_program()).args(command.get_args());
    shell.current_dir(command.get_current_dir().unwrap());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    shell
}

#[test]
fn a_failing_write_is_explained_and_loses_nothing() {
    for (first, log) in [(PLAY, LOG.to_owned()), (SEASON, game(1))] {
        // A log outgrows its journal, unless one turn's replies fill the journal first.
        for (padding, full) in [(0, log.clone()), (12_000, format!("{log}.journal"))] {
            let mut witness = Witness::new(vec![log.clone()]);
            for _ in 0..2 {
                let provider = witness.provider(padding);
                let command = provider.command(&witness.home, witness.arguments(first));
                let run = finish(&mut with_little_room(&command));
                assert_ends(&run, 2, "gyoji: cannot write ");
                assert_ends(&run, 2, &format!("{full}: File too large"));
                witness.note_death();
            }
            assert!(!witness.saved.is_empty());
            assert_ends(
                &witness.provider(0).run(&witness.home, witness.arguments(first)),
                0,
                "wins",
            );
            witness.assert_nothing_lost();
        }
    }
}

#[test]
fn a_referee_that_can_save_nothing_waits_for_nobody() {
    let home = home_with(&roster("turn_time = '1h'", &[]));
    let provider = field(|call| match (call.number, call.seat()) {
        (0, _) => Answer::Sheet,
        (_, 0) => Answer::Hang,
        _ => Answer::Text("Hmm. ".repeat(3000) + "SHEET"),
    });
    let mut command = with_little_room(&provider.command(&home, PLAY));
    command.stderr(std::process::Stdio::piped());
    let mut referee = Referee::start(command);
    referee.hear("game.jsonl.journal: File too large");
    assert_eq!(referee.wait().code(), Some(2));
}
