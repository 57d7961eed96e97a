//! Each game as mock models play it, for the tests that must hold for every game.

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::{
    league::{FILE, LOG, SEATS},
    provider::{Answer, Call, Provider},
    scenario_play::first_legal_reply,
    support::{Home, Run},
};

/// With this, every reply costs 1, and so does the estimate of a request.
pub const PRICED: &str = "price = { input = 0, output = 5000 }\nmax_tokens = 200";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Game {
    LandWars,
    Werewolf,
    Skirmish,
}

impl Game {
    pub const ALL: [Self; 3] = [Self::LandWars, Self::Werewolf, Self::Skirmish];

    pub fn players(self) -> &'static [&'static str] {
        if self == Self::Skirmish { &SEATS[..2] } else { &SEATS }
    }

    /// How many requests one game may have under way.
    pub fn asked_at_once(self) -> usize {
        if self == Self::Werewolf { 1 } else { self.players().len() }
    }

    /// How many requests each model is sent before the first game.
    pub fn trials_each(self) -> usize {
        if self == Self::Werewolf { 3 } else { 1 }
    }

    pub fn trials(self) -> usize {
        self.trials_each() * self.players().len()
    }

    pub fn is_trial(self, call: &Call) -> bool {
        call.number < self.trials_each()
    }

    /// A cap that leaves as much for play as `cap` would with one trial for each model.
    pub fn cap(self, cap: usize) -> usize {
        cap + self.trials() - self.players().len()
    }

    /// The option that sets that cap.
    pub fn capped(self, cap: usize) -> String {
        format!("--spending-cap {}", self.cap(cap))
    }

    pub fn home(self) -> Home {
        self.home_at("openai", PRICED)
    }

    /// With a roster in which each model is this provider's and has these options, and with a
    /// board of werewolf that has one turn of talk a day.
    pub fn home_at(self, provider: &str, options: &str) -> Home {
        let seat = |name| {
            format!("[[seats]]\nname = '{name}'\nplayer = 'model:{provider}/{name}'\n{options}\n")
        };
        let home = Home::new();
        home.write(FILE, String::from_iter(self.players().iter().map(seat)));
        let board = include_str!("../../examples/scenarios/six.en.yaml");
        home.write("six.yaml", board.replace("turns: 7", "turns: 1"));
        home
    }

    /// A match of Skirmish is 12 ticks.
    fn arguments(self) -> &'static str {
        ["landwars", "six.yaml", "skirmish --time-limit 1m"][self as usize]
    }

    /// The command line of one game, which writes [`LOG`].
    pub fn play(self, more: &str) -> String {
        let mode = ["", "--table", "--lockstep"][self as usize];
        format!("play {} {mode} --roster {FILE} --out {LOG} {more}", self.arguments())
    }

    /// The command line of a league, which writes each [`Self::log`].
    pub fn league(self, games: usize, more: &str) -> String {
        format!("league {} --roster {FILE} --out spring --games {games} {more}", self.arguments())
    }

    pub fn log(self, number: usize) -> String {
        crate::league::game(number) + if self == Self::Skirmish { ".gz" } else { "" }
    }

    pub fn journal(self, number: usize) -> String {
        self.log(number) + ".journal"
    }

    /// A legal reply. Its `note` comes back in the game's later prompts.
    pub fn reply(self, call: &Call, note: &str) -> String {
        let reply = match self {
            Self::LandWars => {
                let mut sheet = call.sheet();
                (sheet["strategy"], sheet["memory"]) = ("Hold.".into(), note.into());
                sheet
            }
            Self::Werewolf => first_legal_reply(call, note),
            Self::Skirmish => json!({"actions": [], "memory": note}),
        };
        reply.to_string()
    }

    pub fn answer(self, call: &Call) -> Answer {
        Answer::Text(self.reply(call, "Hello."))
    }
}

pub fn command(provider: &Provider, home: &Home, line: &str) -> Command {
    provider.command(home, &Vec::from_iter(line.split_whitespace()))
}

pub fn run(provider: &Provider, home: &Home, line: &str) -> Run {
    crate::provider::finish(&mut command(provider, home, line))
}

/// The text of a log, which may be in gzip, if it is there.
pub fn log_text(home: &Home, log: &str) -> Option<String> {
    let file = fs::read(home.path(log)).ok()?;
    Some(String::from_utf8(gyoji_core::unpack(&file).unwrap().to_vec()).unwrap())
}

pub fn log_records(home: &Home, log: &str) -> Vec<Value> {
    log_text(home, log).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// What a referee says is spent when it pauses at the cap, and how much of that is estimated.
#[track_caller]
pub fn spent_at_pause(status: Option<i32>, said: &str) -> (usize, usize) {
    let amounts = said.rsplit_once("paused: ").and_then(|it| it.1.split_once(" is spent"));
    let (amounts, _) =
        amounts.filter(|_| status == Some(3)).unwrap_or_else(|| panic!("{status:?}:\n{said}"));
    let whole = |word: &str| word.trim_start_matches('(').strip_suffix(".00")?.parse().ok();
    let mut amounts = amounts.split(' ').filter_map(whole);
    (amounts.next().unwrap(), amounts.next().unwrap_or(0))
}

impl Run {
    /// As [`spent_at_pause`].
    #[track_caller]
    pub fn spent(&self) -> (usize, usize) {
        spent_at_pause(Some(self.status), &self.stderr)
    }
}

/// The same command on a disk that is as good as full: no file may grow past so many blocks, which
/// are 512 or 1,024 bytes according to the shell.
#[cfg(unix)]
pub fn with_room_for(blocks: u32, command: &Command) -> Command {
    use std::process::Stdio;

    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""), "sh"]);
    shell.arg(command.get_program()).args(command.get_args());
    shell.current_dir(command.get_current_dir().unwrap());
    shell.stdout(Stdio::piped()).stderr(Stdio::piped());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    shell
}
