//! Skirmish, refereed over real sockets and pipes.

mod experiments;
mod leagues;
mod players;
mod rules;
mod time_bank;
mod villains;

use std::{
    io::{BufRead, BufReader},
    net::TcpStream,
    process::Child,
    thread,
};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket, stream::MaybeTlsStream};

use crate::support::Home;

/// Open ground, with the starts at (-2048, 0) and (2048, 0), and mines 1 and 2 beside them.
fn meadow(units: &[(&str, u8, i32, i32)]) -> Value {
    let mut rows = vec![".".repeat(41); 19];
    for (row, column, mark) in [(9, 4, "1"), (9, 36, "2"), (2, 4, "G"), (16, 36, "G")] {
        rows[row].replace_range(column..=column, mark);
    }
    let units = units
        .iter()
        .map(|(code, owner, x, y)| json!({"type": code, "owner": owner, "x": x, "y": y}));
    json!({"name": "meadow", "rows": rows, "units": Value::from_iter(units)})
}

/// A running `gyoji`, which writes g.jsonl.
struct Referee {
    home: Home,
    child: Option<Child>,
    addresses: Vec<String>,
}

impl Referee {
    fn start(units: &[(&str, u8, i32, i32)], seats: [&str; 2], options: &str) -> Self {
        let home = Home::new();
        home.write("meadow.json", meadow(units).to_string());
        let usual =
            "play skirmish --map meadow.json --race human human --seed s --out g.jsonl --json";
        let remotes = seats.iter().filter(|&&seat| seat == "remote").count();
        let listen = if remotes > 0 { "--listen 127.0.0.1:0" } else { "" };
        let words = [usual, listen, options, "--seat"].join(" ");
        let mut referee = Self { home, child: None, addresses: Vec::new() };
        referee.run(&Vec::from_iter(words.split_whitespace().chain(seats)), remotes);
        referee
    }

    fn run(&mut self, arguments: &[&str], remotes: usize) {
        let child = self.child.insert(self.home.command(arguments).spawn().unwrap());
        let mut lines = BufReader::new(child.stderr.take().unwrap())
            .lines()
            .map(Result::unwrap)
            .inspect(|line| eprintln!("{line}"));
        let addresses =
            lines.by_ref().filter_map(|line| Some(line[line.find("ws://")?..].to_owned()));
        self.addresses = addresses.take(remotes).collect();
        thread::spawn(move || lines.for_each(drop));
    }

    /// Two remote seats, both joined.
    fn for_two(units: &[(&str, u8, i32, i32)], options: &str) -> (Self, [Client; 2]) {
        let referee = Self::start(units, ["remote"; 2], options);
        let clients = [0, 1].map(|seat| referee.join(seat));
        (referee, clients)
    }

    fn join(&self, remote: usize) -> Client {
        let mut client = Client {
            socket: tungstenite::connect(&self.addresses[remote]).unwrap().0,
            latest: Value::Null,
            sent: String::new(),
        };
        assert_eq!(client.read()["t"], "hello");
        client.read();
        client
    }

    /// The result of the verified log.
    fn result(&mut self) -> Value {
        let output = self.child.take().unwrap().wait_with_output().unwrap();
        let verdict: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(output.status.success() && verdict["status"] == "verified");
        verdict["result"].clone()
    }

    /// What the log has for one seat on each tick.
    fn answers(&self, seat: usize) -> Vec<Value> {
        let records = Vec::from_iter(
            self.home
                .read("g.jsonl")
                .lines()
                .map(|line| serde_json::from_str::<Value>(line).unwrap()),
        );
        records
            .iter()
            .filter_map(|record| record["inputs"]["ticks"].as_array())
            .flatten()
            .map(|both| both[seat].clone())
            .collect()
    }
}

impl Drop for Referee {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            child.kill().ok();
            child.wait().ok();
        }
    }
}

struct Client {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    latest: Value,
    /// Every byte that it has been sent.
    sent: String,
}

impl Client {
    fn read(&mut self) -> &Value {
        let text = self.socket.read().unwrap().into_text().unwrap();
        self.sent += &text;
        self.latest = serde_json::from_str(&text).unwrap();
        &self.latest
    }

    fn say(&mut self, text: impl ToString) {
        self.socket.send(Message::text(text.to_string())).unwrap();
    }

    fn act(&mut self, actions: Value) {
        self.say(json!({"t": "act", "tick": self.latest["tick"], "actions": actions}));
    }

    fn own(&self, code: &str) -> &Value {
        self.latest["units"].as_array().unwrap().iter().find(|unit| unit["type"] == code).unwrap()
    }

    fn reasons(&self) -> Vec<&str> {
        self.latest["receipts"]
            .as_array()
            .unwrap()
            .iter()
            .map(|receipt| receipt["reason"].as_str().unwrap_or("ok"))
            .collect()
    }

    fn is_over(&self) -> bool {
        self.latest["t"] == "end"
    }

    fn idle_to_the_end(mut self) -> Value {
        while !self.is_over() {
            self.act(json!([]));
            self.read();
        }
        self.latest
    }
}

fn tick(clients: &mut [Client; 2], one: Value, two: Value) {
    clients.iter_mut().zip([one, two]).for_each(|(client, actions)| client.act(actions));
    clients.iter_mut().for_each(|client| _ = client.read());
}

fn idle_to_the_end(mut clients: [Client; 2]) -> [(Value, String); 2] {
    while !clients[0].is_over() {
        tick(&mut clients, json!([]), json!([]));
    }
    clients.map(|client| (client.latest, client.sent))
}
