//! What a program is given, and that nothing of it outlives its game.

use std::{
    io::Read,
    net::{TcpListener, TcpStream},
    process::Command,
    time::Duration,
};

use crate::{provider::finish, support::Home};

const GAMES: [&[&str]; 2] =
    [&["landwars", "--turn-time", "1m"], &["skirmish", "--lockstep", "--time-limit", "10s"]];

/// Notes its environment in a file, and then gives an empty answer to each message.
const NOSY: &str =
    r#"env > "$1.env"; while read -r line; do echo '{"t":"act","actions":[]}'; done"#;

fn with_keys(home: &Home, arguments: &[&[&str]]) -> Command {
    let mut command = home.command(&arguments.concat());
    command.envs([("OPENAI_API_KEY", "key-1"), ("ANY_NAME", "key-2"), ("THIRD", "key-3")]);
    command.env("LC_TIME", "C");
    command
}

/// The keys that a program saw.
fn keys_seen(home: &Home, program: &str) -> Vec<&'static str> {
    let seen = home.read(&format!("{program}.env"));
    assert!(seen.contains("PATH=") && seen.contains("LC_TIME=C"), "{seen}");
    assert!(!seen.contains("GYOJI_DATA_DIR"), "{seen}");
    ["key-1", "key-2", "key-3"].into_iter().filter(|key| seen.contains(key)).collect()
}

fn two_nosy_programs() -> Home {
    let home = Home::new();
    home.write("nosy.sh", NOSY);
    home.write(
        "r.toml",
        "seats = [{ name = 'a', player = 'exec:sh nosy.sh a', env = ['OPENAI_API_KEY'] },
                  { name = 'b', player = 'exec:sh nosy.sh b' }]",
    );
    home
}

#[test]
fn a_program_gets_only_the_keys_that_its_own_seat_names() {
    for game in GAMES {
        let home = two_nosy_programs();
        let options = ["--roster", "r.toml", "--out", "g.jsonl"];
        let run = finish(&mut with_keys(&home, &[&["play"], game, &options]));
        assert_eq!(run.status, 0, "{}", run.stderr);
        assert_eq!((keys_seen(&home, "a"), keys_seen(&home, "b")), (vec!["key-1"], vec![]));
        assert!(!home.read("g.jsonl").contains("OPENAI_API_KEY"));
    }
}

#[test]
fn every_command_that_starts_programs_can_pass_a_variable_to_all_of_them() {
    let league = ["--roster", "r.toml", "--out", "league", "--games", "1"];
    let commands: [&[&[&str]]; 6] = [
        &[&["play"], GAMES[0], &["--roster", "r.toml"]],
        &[&["league"], GAMES[0], &league],
        &[&["league"], GAMES[1], &league],
        &[&["check", "r.toml"]],
        &[&["check", "r.toml", "--game", "skirmish"]],
        &[&["season", "s.toml", "--no-wait"]],
    ];
    for command in commands {
        let home = two_nosy_programs();
        let season = "games = 1\npace = 'fast'\ncandidates = ['bot:random', 'bot:sniper']\n";
        home.write("s.toml", season.to_owned() + &home.read("r.toml"));
        let run = finish(with_keys(&home, command).args(["--pass-env", "ANY_NAME"]));
        assert!(home.path("b.env").exists(), "{command:?}: {}", run.stderr);
        assert_eq!(keys_seen(&home, "a"), ["key-1", "key-2"], "{command:?}");
        assert_eq!(keys_seen(&home, "b"), ["key-2"], "{command:?}");
    }
}

#[test]
fn a_resumed_game_passes_the_variables_that_it_began_with_and_any_more() {
    for game in GAMES {
        let home = Home::new();
        // On its first run, it kills the referee once the game has a journal.
        let once = "[ -e g.jsonl.journal ] && mkdir ran 2>/dev/null && kill -9 $PPID; echo";
        home.write("nosy.sh", NOSY.replace("echo", once));
        let options = ["--out", "g.jsonl", "--seat", "exec:sh nosy.sh a", "--pass-env", "ANY_NAME"];
        let mut play = with_keys(&home, &[&["play"], game, &options]);
        assert_eq!(play.output().unwrap().status.code(), None);
        assert!(!home.read("g.jsonl.journal").contains("key-2"));

        let run = finish(&mut with_keys(&home, &[&["resume", "g.jsonl", "--pass-env", "THIRD"]]));
        assert_eq!(run.status, 0, "{}", run.stderr);
        assert_eq!(keys_seen(&home, "a"), ["key-2", "key-3"]);
    }
}

#[test]
fn a_variable_that_is_not_set_or_is_given_with_its_value_stops_the_game() {
    let home = two_nosy_programs();
    let play = ["play", "landwars", "--roster", "r.toml", "--out", "g.jsonl"];
    let run = finish(home.command(&play).env_remove("OPENAI_API_KEY"));
    assert_eq!(run.status, 2);
    assert!(
        run.stderr.contains("a cannot play: it is to be given OPENAI_API_KEY, which is not set")
    );

    for env in ["['KEY=hunter2']", "{ KEY = 'hunter2' }", "['sk-hunter2']"] {
        home.write("r.toml", format!("seats = [{{ player = 'exec:true', env = {env} }}]"));
        let run = home.run(&play);
        assert!(run.stderr.contains("`env` is a list of variables' names"), "{}", run.stderr);
        assert!(!run.stderr.contains("hunter2") && !home.path("g.jsonl").exists());
    }
}

/// A shell script that starts a bot, which never answers and ignores the end of its input. Each
/// run of the bot connects to the listener, so that the connection's end shows its death.
fn stubborn_bot(home: &Home) -> TcpListener {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let bot = format!("require('net').connect({port}, '127.0.0.1').on('close', process.exit)");
    home.write("bot.cjs", bot);
    home.write("run.sh", "node bot.cjs\necho done >&2\n");
    listener
}

fn assert_ends(mut bot: TcpStream) {
    bot.set_read_timeout(Some(Duration::from_mins(1))).unwrap();
    assert_eq!(bot.read(&mut [0]).expect("the bot is still running"), 0);
}

#[test]
fn a_bot_behind_a_script_ends_when_the_referee_is_stopped_in_any_way() {
    for (game, signal) in [(GAMES[0], "-KILL"), (GAMES[0], "-INT"), (GAMES[1], "-KILL")] {
        let home = Home::new();
        let listener = stubborn_bot(&home);
        let arguments = [&["play"], game, &["--seat", "exec:sh run.sh"]].concat();
        let mut referee = home.command(&arguments).spawn().unwrap();
        let (bot, _) = listener.accept().unwrap();
        Command::new("sh")
            .args(["-c", &format!("kill {signal} {}", referee.id())])
            .status()
            .unwrap();
        referee.wait().unwrap();
        assert_ends(bot);
    }
}

#[test]
fn a_bot_behind_a_script_ends_when_it_is_late_and_is_started_again() {
    let home = Home::new();
    let listener = stubborn_bot(&home);
    let arguments = ["play", "landwars", "--turn-time", "2s", "--seat", "exec:sh run.sh"];
    let mut referee = home.command(&arguments).spawn().unwrap();
    let (first, _) = listener.accept().unwrap();
    assert_ends(first);
    assert!(referee.try_wait().unwrap().is_none(), "it ended before the game did");
    referee.kill().unwrap();
    referee.wait().unwrap();
}
