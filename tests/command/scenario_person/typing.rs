//! A person at a real terminal, which util-linux's `script` provides.

use std::{
    io::{Read, Write},
    process::{Child, Command, Stdio},
};

use super::{LAST_CHOICE, own, seed_dealing};
use crate::{scenario_play::NINE, support::Home};

struct Terminal(Child);

impl Terminal {
    fn open(home: &Home, arguments: &[&str]) -> Self {
        let words = [env!("CARGO_BIN_EXE_gyoji")].into_iter().chain(arguments.iter().copied());
        let mut script = Command::new("script");
        script.args(["-qefc", &shlex::try_join(words).unwrap(), "/dev/null"]);
        script.current_dir(home.path("")).env("GYOJI_DATA_DIR", home.path(".data"));
        script.env("NO_COLOR", "1").stdin(Stdio::piped()).stdout(Stdio::piped());
        Self(script.spawn().expect("util-linux's `script` is installed"))
    }

    /// Types this, and gives all that is shown up to the next prompt.
    fn enter(&mut self, typed: &str) -> String {
        self.0.stdin.as_mut().unwrap().write_all(typed.as_bytes()).unwrap();
        let (mut shown, mut byte) = (Vec::new(), [0]);
        while !shown.ends_with(b"\n> ") {
            let read = self.0.stdout.as_mut().unwrap().read_exact(&mut byte);
            assert!(read.is_ok(), "{}", String::from_utf8_lossy(&shown));
            shown.push(byte[0]);
        }
        String::from_utf8(shown).unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[test]
fn what_a_wolf_types_by_night_is_not_said_to_all_by_day() {
    let (home, seed) = (Home::new(), seed_dealing(NINE, &[("player", "wolf"), ("maud", "wolf")]));
    home.write("last.cjs", LAST_CHOICE);
    let play = ["play", NINE, "--table", "--out", "g.jsonl", "--seed", &seed, "--seat", "human"];
    let mut terminal = Terminal::open(&home, &[&play[..], &["exec:node last.cjs"; 8]].concat());
    for typed in ["", "\n", "\n", "\n"] {
        terminal.enter(typed);
    }
    assert!(terminal.enter("9\n").contains("whispered to your allies"));
    terminal.enter("The quiet one.\n");

    // One line is typed ahead in the night, and another is begun.
    let dawn = terminal.enter("8\nAnd the seer tomorrow.\nWe two ");
    assert!(dawn.contains("Not sent, since the game has moved on: And the seer"), "{dawn}");
    assert!(terminal.enter("are safe.\n").contains("everyone would hear that"));
    terminal.enter("Good morning.\n");
    assert!(terminal.enter("/send\n").contains("No words are held back"));
    for typed in ["\n", "\n", "7\n", "6\n", "Poor souls.\n", "/send\n", "\n"] {
        terminal.enter(typed);
    }
    let said = own(&home, "said", "who");
    let said = said.iter().map(|said| (said["text"].as_str().unwrap(), said["whisper"] == true));
    let wanted = [("The quiet one.", true), ("Good morning.", false), ("Poor souls.", false)];
    assert_eq!(Vec::from_iter(said), wanted);
}
