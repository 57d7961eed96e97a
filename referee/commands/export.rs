use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::OnceLock,
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gyoji_core::{Pins, Status, count, inert};
use gyoji_research::{chat::Omitted, column::Column};
use serde_json::{Value, json};

use super::collection::{Collection, account_for};
use crate::{
    export::{Format, Output, Stash, Stashed, WholeTable},
    files,
    json_output::json_line,
    logs,
    plan::PlanPins,
    registry, report,
    say::say,
};

/// Write tidy tables of verified logs, and their prompts and replies as training data
///
/// Each game has tables of its own, such as its results, decisions and messages. A game in real time
/// also has a file of every view and action for each match. A log that is not verified gives no rows.
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 written, 1 written, but some log is invalid, conflicts or cannot be read, 2 nothing written.

Examples:
  gyoji export season/ --out tables
  gyoji export trial/ --out data --chat --format parquet")]
pub struct Export {
    /// Logs, folders of logs, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for the tables
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The formats of the tables, with commas between
    #[arg(long, value_delimiter = ',', default_value = "csv,jsonl")]
    format: Vec<Format>,
    /// Also write chat.jsonl: each recorded reply, with its whole prompt and its seat's outcome
    #[arg(long)]
    chat: bool,
    /// Print one line of JSON, with the files, their columns and what was left out
    #[arg(long)]
    json: bool,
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
        let cannot_write = || format!("cannot write to {folder}");
        let stash = Stash::new(&self.out, self.chat).with_context(cannot_write)?;
        let logs = self.read(&stash).with_context(cannot_write)?;
        let mut export = gyoji_research::Export::of(logs.logs());
        logs.coverage.explain_aborts(&mut export.left_out);
        let status = account_for(&export.left_out);
        ensure!(
            !export.games.is_empty(),
            "no log is verified and free of conflict, so there are no tables"
        );
        let output = Output::new(&stash, &export.games, &self.format);
        output.files().try_for_each(|(_, name, _)| self.check_free(&self.out.join(name)))?;
        output.write(&self.out, self.force)?;

        let mut omitted = Omitted::default();
        export.games.iter().for_each(|game| omitted += game.content.omitted);
        say_omitted(omitted);
        if self.json {
            let mut chat = json!(output.chat.as_ref().map(described));
            if self.chat {
                chat["omitted"] = json!(omitted);
            }
            let account = json!({
                "games": export.games.len(),
                "tables": Value::from_iter(output.tables.iter().map(described)),
                "chat": chat,
                "left_out": export.left_out,
                "coverage": logs.coverage,
            });
            writeln!(io::stdout(), "{}", json_line(&account)?)?;
        } else {
            let games = count(export.games.len() as u64, "game");
            let chat = output.chat.map(|chat| count(chat.rows() as u64, "row"));
            let chat = chat.map(|rows| format!(", and {rows} of chat.jsonl")).unwrap_or_default();
            writeln!(io::stdout(), "Wrote the tables of {games} to {}{chat}", inert(&folder))?;
        }
        report::print_coverage(&logs.coverage, self.json)?;
        Ok(status)
    }

    /// Verifies each log, and puts its rows in `stash`.
    fn read(&self, stash: &Stash) -> Result<Collection<Stashed>> {
        let fault = OnceLock::new();
        let logs = Collection::read(
            &self.paths,
            &self.pins.pins(),
            |path| !self.is_table(path),
            |file, replay| {
                if fault.get().is_some() {
                    return Ok(Stashed::default());
                }
                let stashed = stash.add(replay, replay.tables(file)?);
                Ok(stashed.map_err(|error| fault.set(error)).unwrap_or_default())
            },
        );
        fault.into_inner().map_or(Ok(logs), Err)
    }

    fn check_free(&self, path: &Path) -> Result<()> {
        files::check_replaceable(path)?;
        if path.exists() {
            let name = path.display();
            ensure!(!is_log(path), "{name} is a log, and is never replaced: name another folder");
            ensure!(self.force, "{name} exists already: name another folder, or add --force");
        }
        Ok(())
    }

    /// The tables of an earlier export may lie among the logs, and their names end as logs' do.
    fn is_table(&self, path: &Path) -> bool {
        let folder = path.canonicalize().ok().and_then(|path| Some(path.parent()?.to_owned()));
        let is_named_as_one = path.file_name().is_some_and(|name| {
            let stem = name.as_encoded_bytes().strip_suffix(b".jsonl");
            stem.is_some_and(|stem| stem.iter().all(|&it| it.is_ascii_lowercase() || it == b'_'))
        });
        let is_empty = || path.metadata().is_ok_and(|found| found.len() == 0);
        folder.is_some_and(|folder| self.out.canonicalize().is_ok_and(|out| out == folder))
            && (begins_with_a_row(path)
                || is_named_as_one && is_empty()
                || path.with_extension("csv").is_file() && !is_log(path))
    }
}

/// Enough of a file to tell what it is. It is empty if the file cannot be read.
fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(128).read_to_end(&mut start)).ok();
    start
}

/// Whether a file begins with a game's digest, as a table's first row does and no log can.
fn begins_with_a_row(path: &Path) -> bool {
    let start = start_of(path);
    let digest = start.strip_prefix(b"{\"game\":\"").and_then(|rest| rest.get(..64));
    digest.is_some_and(|digest| digest.iter().all(u8::is_ascii_hexdigit))
}

/// A table is told from a log by how it begins, since to read a large one would fill the memory.
fn is_log(path: &Path) -> bool {
    let status = |file: Vec<u8>| registry::check(&file, &Pins::default()).verdict.status;
    let is_table = begins_with_a_row(path)
        || ["\u{feff}game,", "PAR1"].iter().any(|mark| start_of(path).starts_with(mark.as_bytes()));
    !is_table && logs::read(path).is_ok_and(|file| status(file) != Status::Unreadable)
}

fn described(table: &WholeTable<'_>) -> Value {
    let column = |column: &Column| {
        let mut described = json!({ "name": column.name, "type": column.holds });
        if let Some(stand_in) = table.schema.stand_in_for_null(column) {
            described["absent"] = stand_in.parse().expect("it is JSON");
        }
        described
    };
    json!({
        "name": table.schema.name,
        "rows": table.rows(),
        "files": Value::from_iter(table.files().map(|(name, _)| name)),
        "columns": Value::from_iter(table.schema.columns().map(column)),
    })
}

fn say_omitted(omitted: Omitted) {
    for (number, noun, which) in [
        (omitted.games_without_transcript, "game", "with no transcript"),
        (omitted.withheld_turns, "turn", "whose replies are withheld"),
        (omitted.unchecked_turns, "turn", "whose replies could not be checked"),
        (omitted.abridged_replies, "answer", "of which the log has only the start"),
        (omitted.unconfirmed_replies, "answer", "whose prompt needs a withheld or abridged reply"),
    ] {
        if number > 0 {
            say(format!("chat.jsonl has no rows for {} {which}.", count(number, noun)));
        }
    }
}
