//! A machine whose clock is wrong.

use std::{fs, process::Command};

use crate::{keeping::played_ladder, support::*};

/// Linux will not set its clock before 1970, so this library stands in for it, a day before.
const WRONG_CLOCK: &str = "
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
int clock_gettime(clockid_t clock, struct timespec *time) {
    int status = syscall(SYS_clock_gettime, clock, time);
    if (clock == CLOCK_REALTIME) time->tv_sec = -86400;
    return status;
}
int gettimeofday(struct timeval *time, void *zone) {
    *time = (struct timeval) { -86400, 0 };
    return 0;
}";

#[test]
fn before_1970_a_server_or_worker_says_so_and_the_operators_commands_work() {
    let ladder = played_ladder();
    let (source, library, data) = (ladder.path("clock.c"), ladder.path("clock.so"), ladder.data());
    fs::write(&source, WRONG_CLOCK).unwrap();
    assert!(
        Command::new("cc")
            .args(["-shared", "-fPIC", &source, "-o", &library])
            .status()
            .unwrap()
            .success()
    );
    let in_1969 = |words: &str| {
        let mut command = Command::new(PROGRAM);
        command.args(words.split(' ')).args(["--data", &data]).env("LD_PRELOAD", &library);
        let output = command.output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    for words in
        ["serve --port 0", "worker --server 127.0.0.1:0 --token none --temporal 127.0.0.1:0"]
    {
        let (status, said) = in_1969(words);
        assert!(status == Some(2) && said.contains("clock is set before 1970"), "{said}");
    }
    for words in ["invite", &format!("backup --out {}", ladder.path("backup"))] {
        assert_eq!(in_1969(words).0, Some(0));
    }
    assert!(in_1969("tokens").1.contains("1969-12-31T00:00:00Z  invitation"));
}

#[test]
fn times_that_a_wrong_clock_stored_are_shown_and_hold_up_no_upload() {
    let mut ladder = played_ladder();
    ladder.start(NO_PLAY);
    let token = fs::read_to_string(ladder.path("token")).unwrap();
    for number in 0..26 {
        ladder.upload_numbered(token.trim(), "tester/bot", number);
    }
    for (seconds, shown) in [
        (-1, "1969-12-31T23:59:59Z"),
        (i64::MIN, "0000-01-01T00:00:00Z"),
        (i64::MAX, "9999-12-31T23:59:59Z"),
    ] {
        ladder.database().execute("UPDATE versions SET created = ?", [seconds]).unwrap();
        assert_eq!(ladder.get("/api/bots/tester/starter/1", "")["created"], shown);
        assert!(ladder.get("/bots/tester/starter/1", "").as_str().unwrap().contains(shown));
    }
    assert_eq!(ladder.upload_numbered(token.trim(), "tester/bot", 26).0, 201);
}
