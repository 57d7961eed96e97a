//! JSON on standard output never holds a character that could drive a terminal.

use crate::support::Home;

const NAME: &str = "a\u{202e}b";
const TITLE: &str = "a\u{202e}b\u{9b}2J";

#[test]
fn every_command_escapes_overrides_and_controls_and_keeps_their_value() {
    let home = Home::new();
    home.write("r.toml", format!("seats = [{{ player = 'bot:sniper', name = '{NAME}' }}]"));
    let six = include_str!("../../examples/scenarios/six.en.yaml");
    let title = six.lines().find(|line| line.starts_with("title:")).unwrap();
    home.write("odd.yaml", six.replacen(title, r#"title: "a\u202eb\x9b2J""#, 1));
    home.write(&format!("{TITLE}.yaml"), "title: 1\nnonsense: 2\n");
    for (command, text) in [
        ("play landwars --roster r.toml --out g.jsonl --json", NAME),
        ("resume g.jsonl --json", NAME),
        ("verify g.jsonl --json", NAME),
        ("evidence g.jsonl --json", NAME),
        ("ratings g.jsonl --json", NAME),
        ("league landwars --roster r.toml --games 1 --out cup --json", NAME),
        ("check r.toml --json", NAME),
        (&format!("check {TITLE}.yaml --json"), TITLE),
        ("simulate odd.yaml --games 1 --json", TITLE),
        ("play odd.yaml --out -", TITLE),
    ] {
        let run = home.run(&Vec::from_iter(command.split(' ')));
        assert!(!run.stdout.contains(['\u{202e}', '\u{9b}']), "{command}");
        let values = String::from_iter(run.json_lines().iter().map(ToString::to_string));
        assert!(values.contains(text), "{command}: {}{}", run.stdout, run.stderr);
    }
    let log = home.run(&["play", "odd.yaml", "--out", "-"]).stdout;
    assert_eq!(home.pipe(&["verify", "-"], log.as_bytes()).status, 0);
}
