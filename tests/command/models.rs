//! Language models at the table, over HTTP, against the mock of each provider.

mod accounts;
mod endings;
mod faults;
mod keys;
mod replies;
mod requests;
mod sdk_types;

use std::{
    collections::HashSet,
    process::Command,
    sync::{Arc, Mutex},
};

use serde_json::Value;

use crate::{
    provider::{Answer, Call, Provider, Wire, finish},
    support::{Home, Run},
};

/// Long enough that only a scripted fault can use it up.
const AMPLE: &str = "5m";

struct Table {
    home: Home,
    provider: Provider,
}

impl Table {
    /// Each seat is a player and the options that follow it, and is named after its model.
    fn at(provider: Provider, seats: &[(String, &str)]) -> Self {
        let seats = seats.iter().map(|(player, options)| {
            let name = player.rsplit('/').next().unwrap();
            format!("[[seats]]\nname = {name:?}\nplayer = \"model:{player}\"\n{options}\n")
        });
        let home = Home::new();
        home.write("roster.toml", seats.collect::<String>());
        Self { home, provider }
    }

    /// One model, `m`, that always gives a legal sheet.
    fn of_one(provider_name: &str, options: &str) -> Self {
        let table = Self::at(Provider::start(), &[(format!("{provider_name}/m"), options)]);
        table.provider.model("m", |_| Answer::Sheet);
        table
    }

    /// A model in each format, named as [`Wire::model`] says.
    fn of_each(
        options: &str,
        script: impl Fn(&Call) -> Answer + Clone + Send + Sync + 'static,
    ) -> Self {
        let options =
            Wire::FORMATS.map(|wire| format!("api_key_env = '{}'\n{options}", wire.key_variable()));
        let seats = Wire::FORMATS.map(|wire| {
            (format!("{}/{}", wire.provider(), wire.model()), options[wire as usize].as_str())
        });
        let table = Self::at(Provider::start(), &seats);
        for wire in Wire::FORMATS {
            table.provider.model(wire.model(), script.clone());
        }
        table
    }

    fn check_command(&self) -> Command {
        self.provider.command(&self.home, &["check", "roster.toml"])
    }

    fn check(&self) -> Run {
        self.provider.run(&self.home, &["check", "roster.toml"])
    }

    fn play_command(&self, turn_time: &str) -> Command {
        let arguments = ["play", "landwars", "--roster", "roster.toml", "--out", "game.jsonl"];
        let mut command = self.provider.command(&self.home, &arguments);
        command.args(["--turn-time", turn_time]);
        command
    }

    /// Plays a whole game, which must verify.
    fn play(&self, turn_time: &str) -> Game<'_> {
        self.finished(finish(&mut self.play_command(turn_time)))
    }

    /// The game that this run has ended.
    fn finished(&self, run: Run) -> Game<'_> {
        assert_eq!(run.status, 0, "{}", run.stderr);
        let verify = self.home.run(&["verify", "game.jsonl"]);
        assert_eq!(verify.status, 0, "{}", verify.stdout);
        let log = self.home.read("game.jsonl");
        let records = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        Game { provider: &self.provider, records, log, run }
    }

    /// What is said when the game does not start.
    fn refusal(&self, change: impl FnOnce(&mut Command) -> &mut Command) -> String {
        let run = finish(change(&mut self.play_command(AMPLE)));
        assert_eq!(run.status, 2, "{}", run.stderr);
        assert!(!self.home.path("game.jsonl").exists());
        run.stdout + &run.stderr
    }
}

struct Game<'a> {
    provider: &'a Provider,
    records: Vec<Value>,
    log: String,
    run: Run,
}

/// What one model was asked on one turn, and what the log says of it.
struct Turn<'a> {
    calls: Vec<Call>,
    input: &'a Value,
    attempts: &'a [Value],
    silence: &'a str,
}

impl Game<'_> {
    fn turn(&self, model: &str, turn: usize) -> Turn<'_> {
        let mut calls = self.provider.calls(model);
        let seat = calls.last().unwrap().seat();
        calls.retain(|call| call.turn() == turn);
        let testimony = &self.records[turn]["private"]["seats"][seat];
        Turn {
            calls,
            input: &self.records[turn]["inputs"][seat],
            attempts: testimony["attempts"].as_array().unwrap(),
            silence: testimony["silence"].as_str().unwrap_or_default(),
        }
    }

    /// That turn of each model of [`Table::of_each`].
    fn turns(&self, turn: usize) -> [Turn<'_>; 5] {
        Wire::FORMATS.map(|wire| self.turn(wire.model(), turn))
    }
}

impl Turn<'_> {
    #[track_caller]
    fn assert_played_at_first_try(&self) {
        let found = (self.input["source"].as_str(), self.attempts.len());
        assert_eq!(found, (Some("player"), 1), "{} {:?}", self.silence, self.attempts);
    }

    #[track_caller]
    fn assert_fell_back(&self, why: &str) {
        let found = (self.input["source"].as_str(), self.input["why"].as_str());
        assert_eq!(found, (Some("fallback"), Some(why)), "{}", self.silence);
    }
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "no {words:?} in {text:?}");
}

fn raw(status: u16, headers: &[(&'static str, &str)], body: impl ToString) -> Answer {
    let headers = headers.iter().map(|&(name, value)| (name, value.into())).collect();
    Answer::Raw { status, headers, body: body.to_string() }
}

/// Gives each answer once to each model, on turns 2, 3 and so on, and legal sheets otherwise.
fn once_each(answers: Vec<Answer>) -> impl Fn(&Call) -> Answer + Clone {
    let given = Arc::new(Mutex::new(HashSet::new()));
    move |call| {
        let fresh = given.lock().unwrap().insert((call.model.clone(), call.turn()));
        let answer = answers.get(call.turn().wrapping_sub(2)).filter(|_| fresh);
        answer.cloned().unwrap_or(Answer::Sheet)
    }
}

fn on_turn_2(answer: Answer) -> impl Fn(&Call) -> Answer + Clone {
    move |call| if call.turn() == 2 { answer.clone() } else { Answer::Sheet }
}
