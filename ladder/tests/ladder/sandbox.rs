//! Bots that try to get out, or to take too much. Each meets an honest upload in a rated match.

use std::{fs, io::ErrorKind, net::TcpListener, os::unix::fs::PermissionsExt, process::Command};

use gyoji_core::{Pins, replay};
use gyoji_skirmish::Match;
use serde_json::Value;

use crate::support::*;

fn strict() -> Ladder {
    let mut ladder = Ladder::idle();
    let mut command = Command::new("sh");
    command.args(["-c", "exec \"$0\" \"$@\" 7< \"$0\"", PROGRAM]).env("GYOJI_PLANTED", "secret");
    ladder.start_by(
        command,
        &format!("{QUICK} --memory 80 --cpu 2 --processes 12 --disk 2 --output 1"),
    );
    ladder
}

/// Gives the villain's remarks, once it is sure that the honest bot missed nothing.
fn contained(ladder: &Ladder, mischief: &str) -> Value {
    ladder.keep_house(&[]);
    let [token, honest] =
        [("villain", mischief), ("honest", "")].map(|it| ladder.enter_villain(it.0, it.1));
    ladder.count_to(2);
    let is_it = |it: &Value| {
        it["seats"][0]["name"] == "honest/bot@1" && it["seats"][1]["name"] == "villain/bot@1"
    };
    let id = &ladder.matches("skirmish").into_iter().find(is_it).unwrap()["id"];
    let replay = replay::<Match>(&ladder.log(id, ""), &Pins::default());
    let outcome = replay.finished().unwrap().ending().unwrap();
    assert_eq!((outcome.ticks, outcome.passes[0]), (50, 0));
    let [own, others] =
        [token, honest].map(|token| ladder.get(&format!("/api/matches/{id}/remarks"), &token));
    assert_eq!(
        (others.as_array().unwrap().len(), &others[0]["stderr"], &others[0]["stopped"]),
        (1, &"".into(), &Value::Null)
    );
    assert_eq!(outcome.passes[1], if own[0]["stopped"].is_null() { 0 } else { 47 }, "{own}");
    own[0].clone()
}

fn report(ladder: &Ladder, mischief: &str) -> Vec<String> {
    contained(ladder, mischief)["stderr"].as_str().unwrap().lines().map(String::from).collect()
}

#[test]
fn it_sees_no_file_process_or_variable_of_the_host_or_of_the_other_bot() {
    let (ladder, planted) = (strict(), tempfile::NamedTempFile::new().unwrap());
    fs::write(&planted, "secret").unwrap();
    fs::set_permissions(&planted, fs::Permissions::from_mode(0o644)).unwrap();
    let paths = [
        planted.path().to_str().unwrap(),
        &ladder.path("data/signing-key"),
        &ladder.path("data/ladder.sqlite"),
    ];
    let seen = [
        "files: ['villain.py']",
        "processes: ['1', '2']",
        "variables: []",
        "descriptors: ['0', '1', '2', '3']",
    ];
    let expected = [&["read: ENOENT"; 3][..], &["write: EROFS"; 5], &seen].concat();
    assert_eq!(report(&ladder, &format!("pry {}", paths.join(" "))), expected);
}

#[test]
fn it_cannot_reach_a_listener_on_loopback() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    assert_eq!(report(&strict(), &format!("connect {port}")), ["connect: ENOSYS", "others: []"]);
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn it_has_no_privilege_and_can_get_none() {
    let refused = [
        "setuid: ENOSYS",
        "unshare: -1",
        "outlive: -1",
        "memfd: ENOSYS",
        "shared: ENOSYS",
        "first: EROFS",
    ];
    assert_eq!(report(&strict(), "climb"), [&["powers: (65534, 0, '1')"][..], &refused].concat());
}

#[test]
fn its_memory_is_capped_over_all_its_processes() {
    assert_eq!(contained(&strict(), "hoard")["stopped"], "it used more than 80 MiB of memory");
}

#[test]
fn its_cpu_time_is_capped() {
    let mut ladder = Ladder::idle();
    ladder.start(&format!("{QUICK} --cpu 1"));
    assert_eq!(contained(&ladder, "spin")["stopped"], "it used more than 1 s of CPU time");
}

#[test]
fn its_cpu_time_is_not_renewed_by_starting_again() {
    let ladder = Ladder::new(&format!("{QUICK} --cpu 1"));
    let source = b"import time\nwhile time.process_time() < 0.5: pass";
    let version = ladder.enter(
        &ladder.sign_up("tester"),
        "tester/bot",
        ("bot.py", source),
        &[("game", "landwars")],
    );
    assert_eq!(version["refusal"], "the sandbox stopped it, as it used more than 1 s of CPU time");
}

#[test]
fn its_processes_are_capped_and_end_with_the_match() {
    let (ladder, mark) = (strict(), format!("3600.{}", std::process::id()));
    // Of twelve, one is the bot and one the sandbox's own.
    assert_eq!(report(&ladder, &format!("breed {mark}")), ["children: 10"]);
    let is_child =
        |it: procfs::process::Process| it.cmdline().is_ok_and(|words| words == ["sleep", &mark]);
    until("its children end", || {
        (!procfs::process::all_processes().unwrap().flatten().any(is_child)).then_some(())
    });
}

#[test]
fn its_disk_is_capped_in_bytes_and_in_files() {
    assert_eq!(report(&strict(), "fill"), ["fill: ENOSPC", "size: 2097152"]);
    assert_eq!(contained(&strict(), "litter")["stopped"], "it made more than 10000 files");
}

#[test]
fn its_output_and_its_errors_are_capped() {
    for descriptor in [1, 2] {
        let remarks = contained(&strict(), &format!("shout {descriptor}"));
        assert_eq!(remarks["stopped"], "it wrote more than 1 MiB of output");
        assert!(remarks["stderr"].as_str().unwrap().len() < 17_000);
    }
}

/// A server whose `bwrap` is the real one until a file named `broken` appears beside it.
fn with_fragile_sandbox(ladder: &mut Ladder, tools: &std::path::Path) {
    let script = format!(
        "#!/bin/sh\n[ -e {}/broken ] && echo 'bwrap: no namespaces' >&2 && exit 1\nexec bwrap \"$@\"\n",
        tools.display()
    );
    // Written by another process, so that no thread's child can hold it open for writing.
    let write = "printf %s \"$0\" > bwrap; chmod 755 . bwrap";
    assert!(
        Command::new("sh")
            .args(["-c", write, &script])
            .current_dir(tools)
            .status()
            .unwrap()
            .success()
    );
    let mut command = Command::new(PROGRAM);
    command.env("PATH", tools);
    ladder.start_by(command, QUICK);
}

#[test]
fn a_failure_of_the_sandbox_is_nobodys_loss_and_without_one_nothing_is_run() {
    let (mut ladder, tools) = (Ladder::idle(), tempfile::tempdir().unwrap());
    with_fragile_sandbox(&mut ladder, tools.path());
    ladder.keep_house(&["easy"]);
    let (token, file) = (ladder.sign_up("tester"), ("bot.py", VILLAIN.as_bytes()));
    fs::write(tools.path().join("broken"), "").unwrap();
    assert_eq!(ladder.upload(&token, "tester/bot", file, &[]).0, 201);
    until("the trial is set aside", || (ladder.metric("failed_matches") == 1).then_some(()));
    assert!(
        ladder.said().contains("the sandbox failed: bwrap: no namespaces"),
        "{}",
        ladder.said()
    );

    with_fragile_sandbox(&mut ladder, tools.path());
    assert!(ladder.said().contains("No upload will be taken or run"));
    assert_eq!(ladder.upload(&token, "tester/bot", file, &[]).0, 503);
    assert_eq!(ladder.get("/api/bots/tester/bot/1", &token)["state"], "trial");

    ladder.start(QUICK);
    until("the trial is taken up", || (ladder.metric("failed_matches") == 0).then_some(()));
    ladder.count_to(2);
}

#[test]
fn a_runtime_is_shown_to_bots_unless_it_holds_the_ladders_secrets() {
    let (mut ladder, runtime) = (Ladder::idle(), tempfile::tempdir().unwrap());
    let install = "mkdir bin; ln -s \"$(PATH=/usr/local/bin:/usr/bin command -v python3)\" bin/serpent; chmod 755 . bin";
    assert!(
        Command::new("sh").args(["-c", install]).current_dir(&runtime).status().unwrap().success()
    );
    ladder.start(&format!("{TRIALS_ONLY} --runtime {}", runtime.path().display()));
    let version = ladder.enter(
        &ladder.sign_up("tester"),
        "tester/bot",
        ("it", VILLAIN.as_bytes()),
        &[("command", "serpent it")],
    );
    assert_eq!(version["state"], "active");
    let (status, _, errors) = run(&[
        "serve",
        "--port",
        "0",
        "--data",
        &ladder.path("other"),
        "--runtime",
        &ladder.path(""),
    ]);
    assert!(status == 2 && errors.contains("bots could read"), "{errors}");
}
