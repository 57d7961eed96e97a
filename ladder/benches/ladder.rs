//! What the ladder adds to a match, how fast it takes logs in, and how fast it answers when it is large.
//! `cargo xtask bench ladder` runs it.

#[allow(dead_code)]
#[path = "../tests/ladder/support.rs"]
mod support;

use std::{
    fs,
    process::{Command, Stdio},
    time::Instant,
};

use gyoji_core::{Pins, replay};
use gyoji_skirmish::Match;
use reqwest::Method;
use serde_json::Value;
use support::*;

const OPTIONS: &str = "--open-signup --rate 100000 --game skirmish";
const TRIALS: usize = 15;
const LOGS: u64 = 60;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn cpu_seconds(process: &Running) -> f64 {
    let stat = procfs::process::Process::new(process.0.id() as i32).unwrap().stat().unwrap();
    (stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64) as f64
        / procfs::ticks_per_second() as f64
}

fn starter() -> Vec<u8> {
    fs::read(example("bots/starter.py")).unwrap()
}

/// A trial is timed from before its upload until its result is shown, with nothing else in the queue.
fn overhead(temporal: &Temporal) {
    let ladder = Ladder::new(&format!("{OPTIONS} --pair-games 0 --temporal {}", temporal.address));
    let (_worker, token) =
        (temporal.worker(&ladder, ladder.scratch.path(), 1), ladder.sign_up("bench"));
    let rounds = Vec::from_iter((0..TRIALS).map(|round| {
        // The same code again would not be a new version.
        let code = [starter(), format!("# {round}").into()].concat();
        let (version, hosted) = timed(|| ladder.enter(&token, "bench/bot", ("bot.py", &code), &[]));
        let sql = "SELECT job ->> 'seed' FROM matches WHERE id = ?";
        let seed: String = ladder.database().query_one(sql, [version["trial"].as_i64()], |row| row.get(0)).unwrap();
        let roster = format!(
            "seats = [{{ name = {}, player = 'exec:python3 -m gyoji run {}' }}, {{ name = 'house/easy@1', player = 'bot:easy' }}]",
            version["name"],
            example("bots/starter.py")
        );
        fs::write(ladder.path("roster.toml"), roster).unwrap();
        let mut play = Command::new(std::env::current_exe().unwrap());
        play.args(["play", "skirmish", "--lockstep", "--force", "--seed", &seed]);
        play.args(["--roster", &ladder.path("roster.toml"), "--out", &ladder.path("local.jsonl")]);
        play.envs([("PATH", "/usr/local/bin:/usr/bin"), ("PYTHONPATH", &example("../sdk")), ("GYOJI_DATA_DIR", &ladder.path(""))]);
        let (status, local) = timed(|| play.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap());
        assert!(status.success());
        let logs = [ladder.log(&version["trial"], &token), fs::read(ladder.path("local.jsonl")).unwrap()];
        let [there, here] = logs.map(|log| replay::<Match>(&log, &Pins::default()).finished().unwrap().ending().cloned());
        assert_eq!(there, here, "it is the same match");
        [hosted, local, hosted - local, here.unwrap().ticks.into()]
    }));
    let [hosted, local, added, ticks] =
        [0, 1, 2, 3].map(|figure| median(rounds.iter().map(|round| round[figure])));
    let most = rounds.iter().map(|round| round[2]).fold(0.0, f64::max);
    println!(
        "a match of {ticks} ticks: {local:.2} s locally, {hosted:.2} s hosted; added {added:.2} s, at most {most:.2} s"
    );
}

fn intake(temporal: &Temporal) -> Ladder {
    let mut ladder = Ladder::new(&format!("{OPTIONS} --temporal {}", temporal.address));
    let worker = temporal.worker(&ladder, ladder.scratch.path(), 2);
    let token = ladder.sign_up("bench");
    ladder.enter(&token, "bench/bot", ("bot.py", &starter()), &[]);
    ladder.count_to(LOGS);
    let logs = Vec::from_iter(
        ladder
            .matches("skirmish")
            .into_iter()
            .map(|it| (ladder.log(&it["id"], ""), it["id"].clone())),
    );
    let remarks =
        logs.iter().map(|(_, id)| ladder.get(&format!("/api/matches/{id}/remarks"), &token));
    let bot_seconds =
        remarks.map(|it| it[0]["cpu_ms"].as_f64().unwrap()).sum::<f64>() / 1000.0 / LOGS as f64;
    let bytes = logs.iter().map(|(log, _)| log.len() as u64).sum::<u64>() / LOGS;
    println!(
        "for each match: {:.2} s of CPU on the worker, with its children; {bot_seconds:.2} s by the bot; a log of {bytes} bytes",
        cpu_seconds(&worker) / (LOGS + 1) as f64
    );
    drop(worker);
    ladder.forget_results();
    let mut on_one_core = Command::new("taskset");
    on_one_core.args(["--cpu-list", "0", PROGRAM]);
    ladder.start_by(on_one_core, &format!("{OPTIONS} --workers 0"));
    let token = ladder.admin(&["token", "--worker"]);
    let ((), taken) = timed(|| {
        logs.iter()
            .for_each(|(log, id)| assert_eq!(ladder.deliver(&token, id, log).1["counted"], true))
    });
    let ((), floor) = timed(|| {
        logs.iter().for_each(|(log, _)| {
            assert!(replay::<Match>(log, &Pins::default()).finished().is_some())
        })
    });
    let [taken, floor] = [taken, floor].map(|seconds| 60.0 * LOGS as f64 / seconds);
    println!("logs a minute on one core: {taken:.0} taken in; {floor:.0} if only verified");
    ladder
}

/// The rows are copies of real ones, dealt out among 1,000 versions.
fn size(mut ladder: Ladder) {
    ladder.process = None;
    let sql = "
        CREATE TEMP TABLE n AS WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT 100000) SELECT n FROM up;
        INSERT INTO bots SELECT 100 + n, 1, 'copy' || n, 'skirmish' FROM n WHERE n <= 1000;
        INSERT INTO versions (id, bot, number, player, bytes, state, mu, sigma, games)
            SELECT 100 + n, 100 + n, 1, player, bytes, 'active', n / 20.0, sigma, 200 FROM n, versions WHERE bytes > 0 AND n <= 1000;
        INSERT INTO matches SELECT 100 + n, game, job, NULL, state, 60 + n, digest, signer, summary, created, finished
            FROM n, matches WHERE id = 2;
        INSERT INTO seats SELECT 100 + n, 0, 101 + n % 1000, 1, 25, 2 FROM n UNION ALL SELECT 100 + n, 1, 1, 2, 25, 2 FROM n;
        PRAGMA wal_checkpoint(TRUNCATE)";
    ladder.database().execute_batch(sql).unwrap();
    println!(
        "100,060 matches and 1,004 versions: {} MB",
        fs::metadata(ladder.path("data/ladder.sqlite")).unwrap().len() / 1_000_000
    );
    ladder.start(&format!("{OPTIONS} --workers 0"));
    let standings: Value = ladder.get("/api/standings/skirmish", "");
    assert_eq!(
        (standings["counted"].as_u64(), standings["players"].as_array().unwrap().len()),
        (Some(100_060), 1004)
    );
    for path in
        ["/healthz", "/api/standings/skirmish", "/", "/matches", "/bots/house/easy/1", "/metrics"]
    {
        let fetch = || {
            ladder
                .request(Method::GET, path, "")
                .send()
                .unwrap()
                .error_for_status()
                .unwrap()
                .bytes()
                .unwrap()
        };
        let times = Vec::from_iter((0..100).map(|_| 1000.0 * timed(fetch).1));
        println!(
            "{path:<24} median {:.1} ms, slowest {:.1} ms",
            median(times.clone()),
            times.into_iter().fold(0.0, f64::max)
        );
    }
}

fn main() -> std::process::ExitCode {
    // It stands in for the `gyoji` command, so that both sides have the same build of the referee.
    if std::env::args().nth(1).as_deref() == Some("play") {
        return gyoji::run(gyoji_games::Registry::built_in());
    }
    let temporal = Temporal::start();
    overhead(&temporal);
    size(intake(&temporal));
    std::process::ExitCode::SUCCESS
}
