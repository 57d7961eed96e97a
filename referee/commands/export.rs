use std::{
    collections::BTreeSet,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::{Mutex, OnceLock},
};

use anyhow::{Result, ensure};
use clap::Args;
use flate2::{Compression, write::GzEncoder};
use gyoji_core::{Digest, Pins, Status, count, inert};
use gyoji_games::Replayed;

use super::collection::{Collection, account_for};
use crate::{files, logs, plan::PlanPins, registry, report};

/// Write tidy tables of verified logs, as CSV and JSON Lines
///
/// Each game has tables of its own, such as its results, decisions and messages. A game in real time
/// also has a file of every view and action for each match. A log that is not verified gives no rows.
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 written, 1 written, but some log is invalid, conflicts or cannot be read, 2 nothing written.

Example:
  gyoji export season/ --out tables")]
pub struct Export {
    /// Logs, folders of logs, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for the tables
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Overwrite tables that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    pins: PlanPins,
}

impl Export {
    pub fn run(self) -> Result<ExitCode> {
        let folder = self.out.display().to_string();
        ensure!(
            !logs::is_standard_stream(&self.out),
            "there are many tables: name a folder for them"
        );
        ensure!(!self.out.exists() || self.out.is_dir(), "{folder} is not a folder: name another");
        let (fault, steps_written) = (OnceLock::new(), Mutex::new(Vec::new()));
        let logs = Collection::read(
            &self.paths,
            &self.pins.pins(),
            |path| !self.is_table(path),
            |file, replay| {
                match self.write_steps(replay) {
                    Ok(new) => steps_written.lock().expect("no holder panics").extend(new),
                    Err(error) => drop(fault.set(error)),
                }
                replay.tables(file)
            },
        );
        fault.into_inner().map_or(Ok(()), Err)?;
        let mut export = gyoji_research::Export::of(logs.logs());
        logs.coverage.explain_aborts(&mut export.left_out);
        // Only now is it known which logs repeat others.
        let counted = BTreeSet::from_iter(&export.games);
        for (digest, path) in
            BTreeSet::from_iter(steps_written.into_inner().expect("no holder panics"))
        {
            if !counted.contains(&digest) {
                fs::remove_file(path)?;
            }
        }
        let status = account_for(&export.left_out);
        ensure!(
            !export.games.is_empty(),
            "no log is verified and free of conflict, so there are no tables"
        );
        for path in export.names().map(|name| self.out.join(name)) {
            files::check_replaceable(&path)?;
            if path.exists() {
                let name = path.display();
                ensure!(
                    !is_log(&path),
                    "{name} is a log, and is never replaced: name another folder"
                );
                ensure!(self.force, "{name} exists already: name another folder, or add --force");
            }
        }
        for (name, bytes) in export.files() {
            files::write(&self.out.join(name), &bytes, self.force)?;
        }
        let games = count(export.games.len() as u64, "game");
        writeln!(io::stdout(), "Wrote the tables of {games} to {}", inert(&folder))?;
        report::print_coverage(&logs.coverage, false)?;
        Ok(status)
    }

    /// They are too many to keep until all logs are read. The name is the digest, so a file that is
    /// there already holds the same. Gives the digest and the file, if that is new.
    fn write_steps(&self, replay: &dyn Replayed) -> Result<Option<(Digest, PathBuf)>> {
        let digest =
            replay.verdict().digest.filter(|_| replay.verdict().status == Status::Verified);
        let Some((digest, folder)) = digest.zip(replay.steps_folder()) else { return Ok(None) };
        let path = self.out.join(format!("{folder}/{digest}.ndjson.gz"));
        let is_new = !path.exists();
        if self.force || is_new {
            let mut lines = io::BufWriter::new(GzEncoder::new(Vec::new(), Compression::fast()));
            replay.write_steps(&mut lines)?;
            files::write(&path, &lines.into_inner()?.finish()?, true)?;
        }
        Ok(is_new.then_some((digest, path)))
    }

    /// The tables of an earlier export may lie among the logs, and their names end as logs' do.
    fn is_table(&self, path: &Path) -> bool {
        let folder = path.canonicalize().ok().and_then(|path| Some(path.parent()?.to_owned()));
        path.with_extension("csv").is_file()
            && folder.is_some_and(|folder| self.out.canonicalize().is_ok_and(|out| out == folder))
            && !is_log(path)
    }
}

fn is_log(path: &Path) -> bool {
    let status = |file: Vec<u8>| registry::check(&file, &Pins::default()).verdict.status;
    logs::read(path).is_ok_and(|file| status(file) != Status::Unreadable)
}
