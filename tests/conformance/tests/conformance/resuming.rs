//! A referee that is killed carries on with the same game, and pays for no reply twice.

use std::{sync::mpsc, time::Duration};

use serde_json::Value;

use crate::{
    forge::Log,
    provider::{Answer, Call, Provider},
    samples::{self, Command},
    support::Home,
};

pub const LOG: &str = "game.jsonl";
/// It only keeps a broken command from hanging the tests.
const PATIENCE: Duration = Duration::from_mins(3);

impl Command {
    fn arguments(&self) -> Vec<&str> {
        let common = ["model:openai/ash", "--seed", "resume", "--out", LOG];
        ["play"].into_iter().chain(self.words.iter().map(String::as_str)).chain(common).collect()
    }

    /// Plays until the model has been sent request `number`, and kills the referee as it waits.
    /// The provider answers every later request.
    pub fn killed_at(&self, number: usize) -> (Home, Provider) {
        let (home, provider, model) = (Home::new(), Provider::start(), self.model);
        let (reached, wait) = mpsc::channel();
        provider.model("ash", move |call| {
            if call.number != number {
                return model(call);
            }
            reached.send(()).ok();
            Answer::Hang
        });
        let mut referee = provider.command(&home, &self.arguments()).spawn().unwrap();
        let reached = wait.recv_timeout(PATIENCE);
        referee.kill().unwrap();
        let output = referee.wait_with_output().unwrap();
        assert!(reached.is_ok(), "{}", String::from_utf8_lossy(&output.stderr));
        (home, provider)
    }
}

fn prompts(provider: &Provider) -> Vec<String> {
    provider.calls("ash").into_iter().map(|Call { system, user, .. }| system + &user).collect()
}

/// Each record's inputs and state, and the result. The rest has times and salts.
fn course(home: &Home) -> Vec<[Value; 3]> {
    let records = Log::parse(&home.read(LOG)).0.into_iter();
    records.map(|record| ["inputs", "state", "result"].map(|name| record[name].clone())).collect()
}

#[test]
fn a_killed_game_is_resumed_to_the_same_inputs_and_no_saved_reply_is_asked_for_again() {
    for sample in samples::all() {
        let (name, Some(command)) = (&sample.name, &sample.command) else { continue };
        let (unbroken, provider) = (Home::new(), Provider::start());
        provider.model("ash", command.model);
        let run = provider.run(&unbroken, &command.arguments());
        assert_eq!(run.status, 0, "{name}: {}", run.stderr);
        let mut expected = prompts(&provider);
        // The trials before the game come first.
        let middle = expected.len() / 2;
        assert!(middle >= 2, "{name}: no reply would be saved before the kill");

        let (home, provider) = command.killed_at(middle);
        let run = provider.run(&home, &["resume", LOG, "--json"]);
        assert_eq!(run.json()["status"], "verified", "{name}: {}", run.stderr);
        assert!(course(&home) == course(&unbroken), "{name}: the resumed game is another");
        expected.insert(middle, expected[middle].clone());
        assert!(prompts(&provider) == expected, "{name}: more than the lost request was repeated");
    }
}
