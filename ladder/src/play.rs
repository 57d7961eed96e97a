//! Playing one match, wherever that is done: the referee in a process of its own, and each uploaded
//! bot in a cell.

use std::{
    collections::BTreeMap,
    fs::{self, DirBuilder},
    io,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    process::{ExitCode, Stdio},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use gyoji_core::{Digest, start_within};
use gyoji_games::Aborted;
use serde::{Deserialize, Serialize};
use tokio::{process::Command, task::spawn_blocking, time::timeout};

use crate::{
    bundle::Bundle,
    job::{Delivery, Ending, Job, Program, Remarks},
    sandbox::{self, Cell, OWN_PROGRAM, Runtimes},
};

/// Longer than bots can make a match last.
pub const MATCH_TIME_MAX: Duration = Duration::from_mins(45);
/// In the referee's own folder. It holds the seed, which a command line would show to others.
const ORDER: &str = "referee/order.json";
const REASON_BYTES_MAX: usize = 600;
const LOG: &str = "referee/log.jsonl";

/// What a match's process is to play: the job, and by seat the command that starts its cell.
type Order = (Job, Vec<String>);

/// What that process writes to its standard output.
#[derive(Serialize, Deserialize)]
enum Outcome {
    /// With its remarks on each seat.
    Played(Vec<Vec<String>>),
    Aborted(String),
    Failed(String),
}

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
    pub async fn play(&self, job: &Job, code: Code) -> Result<Ending> {
        let match_folder = sandbox::match_folder()?;
        let (folder, own_job, runtimes) =
            (match_folder.path().to_owned(), job.clone(), self.runtimes.clone());
        let cells = spawn_blocking(move || prepare(&folder, &own_job, &code, &runtimes)).await??;
        let mut command = Command::new(OWN_PROGRAM);
        command.arg("referee").arg(match_folder.path()).kill_on_drop(true);
        command.env("GYOJI_DATA_DIR", std::path::absolute(&self.keys)?);
        // In a group of its own, a Ctrl-C cannot end a supervisor and leave the match to go on.
        command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut referee = command.spawn().context("cannot start the referee")?;
        let _lifeline = referee.stdin.take();
        let ended = timeout(MATCH_TIME_MAX, referee.wait_with_output()).await;
        let ended = ended.context("the match did not end in time")??;
        let outcome: Outcome = serde_json::from_slice(&ended.stdout)
            .with_context(|| format!("the referee failed ({})", ended.status))?;
        let said = match outcome {
            Outcome::Played(said) => Ok(said),
            // If `setup` threw, no cell was started.
            Outcome::Aborted(reason) => return Ok(Ending::Aborted(reason)),
            Outcome::Failed(why) => Err(anyhow!("the referee failed: {why}")),
        };
        // A cell that failed explains the referee's failure, so it is reported first.
        let reports = cells.iter().map(|cell| cell.as_ref().map(Cell::report).transpose());
        let reports = reports.collect::<Result<Vec<_>>>()?;
        let remarks =
            |(report, referee): (Option<_>, _)| Some(Remarks { report: report?, referee });
        let remarks = reports.into_iter().zip(said?).map(remarks).collect();
        let log = spawn_blocking(move || {
            fs::read(match_folder.path().join(LOG)).map(|it| gyoji::gzip(&it))
        });
        Ok(Ending::Played(Delivery { log: log.await??, remarks }))
    }
}

fn prepare(
    match_folder: &Path,
    job: &Job,
    code: &Code,
    runtimes: &Runtimes,
) -> Result<Vec<Option<Cell>>> {
    DirBuilder::new().mode(0o700).create(match_folder.join("referee"))?;
    let (mut cells, mut commands) = (Vec::new(), Vec::new());
    for (number, seat) in job.seats.iter().enumerate() {
        let prepare = |program: &Program| {
            let upload = code.get(&program.code).filter(|it| Digest::of(it) == program.code);
            let upload = upload.with_context(|| format!("the code of {} is damaged", seat.name))?;
            let bundle = Bundle::read(&program.file, upload, &program.command)?;
            let folder = match_folder.join(number.to_string());
            Cell::prepare(folder, &bundle, &program.command, job.caps, runtimes)
        };
        let cell = seat.player.program().map(prepare).transpose()?;
        let words = cell.as_ref().map(Cell::command).unwrap_or_default();
        commands.push(shlex::try_join(words.iter().map(String::as_str))?);
        cells.push(cell);
    }
    let order: Order = (job.clone(), commands);
    fs::write(match_folder.join(ORDER), serde_json::to_vec(&order)?)?;
    Ok(cells)
}

/// Referees the match. If its worker dies, standard input closes, and it clears up and goes too.
pub fn referee(match_folder: PathBuf) -> Result<ExitCode> {
    let (job, commands): Order = serde_json::from_slice(&fs::read(match_folder.join(ORDER))?)?;
    let (folder, log) = (match_folder.join("referee"), match_folder.join(LOG));
    std::env::set_current_dir(&folder)?;
    thread::spawn(move || {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        fs::remove_dir_all(match_folder).ok();
        std::process::exit(crate::COULD_NOT_RUN.into());
    });
    let played =
        job.hosted(&folder, |seat| commands[seat].clone()).and_then(|game| game.play(&log));
    let failure = |error: anyhow::Error| match error.downcast_ref::<Aborted>() {
        Some(Aborted { report, .. }) if job.script.is_some() => {
            let reason = report.lines().next().unwrap_or_default().trim_end_matches('.');
            Outcome::Aborted(start_within(reason, REASON_BYTES_MAX).into())
        }
        _ => Outcome::Failed(format!("{error:#}")),
    };
    let outcome = played.map_or_else(failure, Outcome::Played);
    serde_json::to_writer(io::stdout(), &outcome)?;
    Ok(ExitCode::SUCCESS)
}
