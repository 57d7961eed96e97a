//! The CPU time of restarting and of publishing a long season. Its argument is the number of games.

use std::{
    env,
    ffi::OsStr,
    fs,
    hint::black_box,
    path::Path,
    process::{Command, Stdio},
};

use walkdir::WalkDir;

const GYOJI: &str = env!("CARGO_BIN_EXE_gyoji");
/// Ten years of a game a day.
const USUAL_GAMES: u32 = 3650;
const ROUNDS: usize = 5;

/// User and system time together, as bash's `times` gives them for its children: `0m1.250s 0m0.031s`.
fn cpu_seconds(home: &Path, program: impl AsRef<OsStr>, arguments: &str) -> f64 {
    let script = r#""$@" >said 2>&1 || { tail said >&2; exit 1; }; times"#;
    let mut bash = Command::new("bash");
    bash.args(["-c", script, "bash"]).arg(program).args(arguments.split(' '));
    bash.current_dir(home).env("GYOJI_DATA_DIR", home.join("data")).env("LC_ALL", "C");
    let output = bash.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "`{arguments}` failed");
    let seconds = |time: &str| {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m').unwrap();
        60.0 * minutes.parse::<f64>().unwrap() + seconds.parse::<f64>().unwrap()
    };
    String::from_utf8(output.stdout).unwrap().split_whitespace().skip(2).map(seconds).sum()
}

/// The least that can tell that nothing has changed.
fn stat_every_file(folders: &[String]) {
    for entry in folders.iter().flat_map(WalkDir::new) {
        black_box(fs::metadata(entry.unwrap().path()).unwrap());
    }
}

fn measure(games: u32) {
    let scratch = tempfile::tempdir().unwrap();
    let home = scratch.path();
    let players = "seats = ['bot:closer']\ncandidates = ['bot:sniper', 'bot:random']";
    let file = format!("pace = 'fast'\ngames = {games}\n{players}");
    fs::write(home.join("spring.toml"), file).unwrap();

    let restart = || cpu_seconds(home, GYOJI, "season spring.toml --no-wait");
    let publish = || cpu_seconds(home, GYOJI, "publish spring --out site");
    let stat = |folders| cpu_seconds(home, env::current_exe().unwrap(), folders);
    let median = |job: &dyn Fn() -> f64| {
        let mut times = [(); ROUNDS].map(|()| job());
        *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1
    };
    let report = |name: &str, seconds: f64| println!("{name:<44} {seconds:>8.3}");

    println!("A season of {games} games, in seconds of CPU");
    report("playing it", restart());
    report("restart, the first after play", restart());
    report("restart, unchanged", median(&restart));
    fs::remove_file(home.join("spring/.season-cache")).unwrap();
    report("restart, with no cache", restart());
    report("floor: stat of the season's files", median(&|| stat("stat spring")));

    report("publish, to a new site", publish());
    report("publish, the first after that", publish());
    report("publish, unchanged", median(&publish));
    fs::remove_dir_all(home.join("data/cache")).unwrap();
    report("publish, with no cache", publish());
    report("floor: stat of the season's and the site's", median(&|| stat("stat spring site")));
}

fn main() {
    let words = Vec::from_iter(env::args().skip(1).filter(|word| word != "--bench"));
    match &words[..] {
        [] => measure(USUAL_GAMES),
        [job, folders @ ..] if job == "stat" => stat_every_file(folders),
        [games, ..] => measure(games.parse().expect("the argument is a number of games")),
    }
}
