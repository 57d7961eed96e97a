//! Playing one match, wherever that is done: the referee in a process of its own, and each uploaded
//! bot in a cell.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    fs::{self, DirBuilder},
    io,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    process::{ExitCode, Stdio},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use gyoji_core::Digest;
use serde_json::json;
use tokio::{process::Command, task::spawn_blocking, time::timeout};

use crate::{
    bundle::Bundle,
    job::{Delivery, Job, Player, Remarks},
    sandbox::{self, Cell, OWN_PROGRAM, Runtimes},
};

/// Longer than bots can make a match last.
pub const MATCH_TIME_MAX: Duration = Duration::from_mins(45);
const REMARKS_MAX: usize = 40;
/// In the referee's own folder. The seed is among the words, so they are not on a command line.
const WORDS: &str = "referee/words.json";
const LOG: &str = "referee/log.jsonl";

/// Uploads, by their hashes.
pub type Code = BTreeMap<Digest, Vec<u8>>;

#[derive(Clone)]
pub struct Machine {
    pub runtimes: Runtimes,
    /// The folder of the signing key.
    pub keys: PathBuf,
}

impl Machine {
    /// Dropping the future ends the referee and every bot.
    pub async fn play(&self, job: &Job, code: Code) -> Result<Delivery> {
        let grounds = sandbox::grounds()?;
        let (folder, own_job, runtimes) =
            (grounds.path().to_owned(), job.clone(), self.runtimes.clone());
        let cells = spawn_blocking(move || prepare(&folder, &own_job, &code, &runtimes)).await??;
        let mut command = Command::new(OWN_PROGRAM);
        command.arg("referee").arg(grounds.path()).kill_on_drop(true);
        command.env("GYOJI_DATA_DIR", &self.keys);
        // In a group of its own, a Ctrl-C cannot end a supervisor and leave the match to go on.
        command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut referee = command.spawn().context("cannot start the referee")?;
        let _lifeline = referee.stdin.take();
        let ended = timeout(MATCH_TIME_MAX, referee.wait_with_output()).await;
        let ended = ended.context("the match did not end in time")??;
        let said = String::from_utf8_lossy(&ended.stderr);
        let remarks = job.seats.iter().zip(&cells).map(|(seat, cell)| {
            let Some(cell) = cell else { return Ok(None) };
            let about_it = said.lines().filter_map(|line| {
                let (whose, words) =
                    line.trim_start().strip_prefix(&seat.name)?.split_once(": ")?;
                (whose.is_empty() || whose.starts_with(" (seat ")).then(|| words.to_owned())
            });
            Ok(Some(Remarks {
                report: cell.report()?,
                referee: about_it.take(REMARKS_MAX).collect(),
            }))
        });
        let remarks = remarks.collect::<Result<_>>()?;
        let last_words = said.lines().next_back().unwrap_or_default();
        ensure!(ended.status.success(), "the referee failed ({}): {last_words}", ended.status);
        let log =
            spawn_blocking(move || fs::read(grounds.path().join(LOG)).map(|it| gyoji::gzip(&it)));
        Ok(Delivery { log: log.await??, remarks })
    }
}

fn prepare(
    grounds: &Path,
    job: &Job,
    code: &Code,
    runtimes: &Runtimes,
) -> Result<Vec<Option<Cell>>> {
    let own = grounds.join("referee");
    DirBuilder::new().mode(0o700).create(&own)?;
    let (mut cells, mut seats) = (Vec::new(), Vec::new());
    for (number, seat) in job.seats.iter().enumerate() {
        let (player, cell) = match &seat.player {
            Player::BuiltIn(bot) => (format!("bot:{bot}"), None),
            Player::Uploaded(program) => {
                let upload = code.get(&program.code).filter(|it| Digest::of(it) == program.code);
                let upload =
                    upload.with_context(|| format!("the code of {} is damaged", seat.name))?;
                let bundle = Bundle::read(&program.file, upload, &program.command)?;
                let folder = grounds.join(number.to_string());
                let cell = Cell::furnish(folder, &bundle, &program.command, job.caps, runtimes)?;
                let command = shlex::try_join(cell.command().iter().map(String::as_str))?;
                (format!("exec:{command}"), Some(cell))
            }
        };
        let mut entry = json!({ "name": seat.name, "player": player });
        if cell.is_some() {
            // The sandbox's command differs in every match, so its fingerprint would too.
            entry["version"] = json!(seat.name.rsplit('@').next());
        }
        if let Some(race) = seat.player.program().and_then(|program| program.race) {
            entry["race"] = json!(race);
        }
        seats.push(entry);
        cells.push(cell);
    }
    let roster = own.join("roster.toml");
    fs::write(&roster, toml::to_string(&json!({ "seats": seats }))?)?;
    let mut words = job.conditions(&own)?;
    words.push(format!("--roster={}", roster.display()));
    words.push(format!("--out={}", grounds.join(LOG).display()));
    fs::write(grounds.join(WORDS), serde_json::to_vec(&words)?)?;
    Ok(cells)
}

/// Runs `gyoji play`. If its worker dies, standard input closes, and it clears up and goes too.
pub fn referee(grounds: PathBuf) -> Result<ExitCode> {
    let words: Vec<String> = serde_json::from_slice(&fs::read(grounds.join(WORDS))?)?;
    thread::spawn(move || {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        fs::remove_dir_all(grounds).ok();
        std::process::exit(crate::COULD_NOT_RUN.into());
    });
    Ok(gyoji::run(["gyoji".into(), "play".into()].into_iter().chain(words).map(OsString::from)))
}
