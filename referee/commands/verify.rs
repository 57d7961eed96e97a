use std::{io, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Args;
use gyoji_core::{Checked, Message, Pins, link};
use gyoji_games::{Replayed, unreadable};
use gyoji_report::exit_status;
use gyoji_research::{Coverage, PlannedFile, Unfit, coverage};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;

use crate::{
    logs,
    plan::{AtHand, PlanPins},
    progress_bar::progress_bar,
    receipts,
    registry::registry,
    report,
};

/// Replay logs, and say what holds
///
/// Logs that are linked by `previous` are also checked against each other, and the games of a league
/// or a season against the plan and the seals that lie beside them.
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 verified, 1 invalid, 2 unreadable or unsupported, 3 incomplete.
With several logs, the lowest that is not 0. With --plan, a folder that lacks a planned game is incomplete.

Examples:
  gyoji verify game.jsonl
  gyoji verify --json --signer 17c9dacb… season/")]
pub struct Verify {
    /// Logs, folders of logs, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one line of JSON for each log
    #[arg(long)]
    json: bool,
    /// The digest that each log must have
    #[arg(long, value_name = "HEX")]
    digest: Option<String>,
    /// The public key that must have signed each log
    #[arg(long, value_name = "HEX")]
    signer: Option<String>,
    /// The hash that each log's header must have, which names a game even while it is in progress
    #[arg(long, value_name = "HEX")]
    header: Option<String>,
    /// The key with which a player must have signed every input. Repeat it for more players
    #[arg(long = "seat-key", value_name = "NAME=HEX")]
    seat_keys: Vec<String>,
    /// A folder of a player's receipts. A log that lacks a receipted reply is invalid
    #[arg(long, value_name = "DIR")]
    receipts: Option<PathBuf>,
    #[command(flatten)]
    plan_pins: PlanPins,
}

/// A file to verify, or a folder that gave none, with the reason.
type Source = (PathBuf, Option<Message>);

impl Verify {
    pub fn run(self) -> Result<ExitCode> {
        let pins = Pins {
            digest: self.digest,
            signer: self.signer,
            header: self.header,
            keys: (!self.seat_keys.is_empty()).then(|| self.seat_keys.join(",")),
            ..self.plan_pins.pins()
        };
        let receipts = self.receipts.as_deref().map(receipts::read).transpose()?;
        let is_one_file = matches!(&self.paths[..], [only] if !only.is_dir());
        let sources: Vec<Source> = self.paths.into_iter().flat_map(sources).collect();
        let check = |(path, fault): &Source| {
            let file = fault.clone().map_or_else(|| logs::read(path), Err);
            let replay = file.map_or_else(unreadable, |file| registry().verify(&file, &pins));
            (unfit_if_planned(&*replay), replay.into_checked())
        };
        let (unfit, mut checked): (Vec<_>, Vec<_>) = match &sources[..] {
            [only] => [check(only)].into_iter().unzip(),
            _ => sources
                .par_iter()
                .progress_with(progress_bar(sources.len() as u64, "logs"))
                .map(check)
                .unzip(),
        };
        if let Some(receipts) = receipts {
            receipts::compare(&receipts, &mut checked);
        }
        let names = Vec::from_iter(sources.iter().map(|(path, _)| path.display().to_string()));
        let coverage = check_together(
            &sources,
            &Vec::from_iter(names.iter().map(String::as_str)),
            &mut checked,
            &unfit,
        );
        // Whoever names one log is not asking what became of the others.
        let coverage = if is_one_file { Coverage::default() } else { coverage };

        let verdicts: Vec<_> =
            names.into_iter().zip(checked.iter().map(|log| &log.verdict)).collect();
        match report::print(&verdicts, self.json)
            .and_then(|()| report::print_coverage(&coverage, self.json))
        {
            // `gyoji verify … | head` still tells the truth by its exit status.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            printed => printed?,
        }
        Ok(ExitCode::from(exit_status(&checked, &coverage, &pins)))
    }
}

/// Why ratings would leave a planned game out, since to void a game is also to drop it.
pub fn unfit_if_planned(replay: &dyn Replayed) -> Option<Unfit> {
    replay.verdict().plan.as_ref().and_then(|_| replay.rated().err())
}

/// Checks logs against their plans, their seals and each other. All four lists are by log.
pub fn check_together(
    sources: &[Source],
    names: &[&str],
    checked: &mut [Checked],
    unfit: &[Option<Unfit>],
) -> Coverage {
    let paths = sources.iter().map(|(path, _)| path.as_path());
    let at_hand = AtHand::check(paths.zip(checked.iter_mut().map(|log| &mut log.verdict)));
    link(checked);
    let logs = names.iter().zip(&*checked).zip(unfit);
    let logs = logs.map(|((&file, checked), &unfit)| PlannedFile { file, checked, unfit });
    let mut found = coverage(at_hand.plans(), &Vec::from_iter(logs));
    found.note_aborts(&at_hand.aborts());
    found
}

pub fn sources(path: PathBuf) -> Vec<Source> {
    if logs::is_standard_stream(&path) || !path.is_dir() {
        return vec![(path, None)];
    }
    let found: Vec<_> = logs::find(&path)
        .map(|entry| match entry {
            Ok(file) => (file, None),
            Err(error) => (error.path().unwrap_or(&path).into(), Some(Message::verbatim(error))),
        })
        .collect();
    if found.is_empty() {
        return vec![(
            path,
            Some(Message::verbatim("the folder holds no file named *.jsonl or *.jsonl.gz")),
        )];
    }
    found
}
