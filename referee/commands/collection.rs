//! Many logs, verified together, for the commands that draw on them all.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use gyoji_core::{Checked, Message, Pins, sentence};
use gyoji_games::{Replayed, unreadable};
use gyoji_research::{Coverage, GameId, LeftOut, Log, Reason, Unfit};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;

use super::verify::{check_together, sources, unfit_if_planned};
use crate::{logs, progress_bar::progress_bar, registry::registry, say::say};

pub struct Collection<T> {
    contents: Vec<(String, Option<GameId>, Result<T, Unfit>)>,
    checked: Vec<Checked>,
    pub coverage: Coverage,
}

impl<T: Send> Collection<T> {
    /// Keeps only what `draw` takes from each replay. Files for which `is_wanted` is false are
    /// passed over.
    pub fn read(
        paths: &[PathBuf],
        pins: &Pins,
        is_wanted: impl Fn(&Path) -> bool,
        draw: impl Fn(&str, &dyn Replayed) -> Result<T, Unfit> + Sync,
    ) -> Self {
        let found = paths.iter().cloned().flat_map(sources).filter(|(path, _)| is_wanted(path));
        let found = Vec::from_iter(found);
        let check = |(path, fault): &(PathBuf, Option<Message>)| {
            let name = name(path, paths);
            let file = fault.clone().map_or_else(|| logs::read(path), Err);
            let replay = file.map_or_else(unreadable, |file| registry().verify(&file, pins));
            let content = draw(&name, &*replay);
            let unfit = unfit_if_planned(&*replay);
            (((name, replay.id(), content), unfit), replay.into_checked())
        };
        let progress = progress_bar(found.len() as u64, "logs");
        let ((contents, unfit), mut checked): ((Vec<_>, Vec<_>), Vec<_>) =
            found.par_iter().progress_with(progress).map(check).unzip();
        let names = Vec::from_iter(contents.iter().map(|(name, ..)| name.as_str()));
        let coverage = check_together(&found, &names, &mut checked, &unfit);
        Self { contents, checked, coverage }
    }

    pub fn logs(&self) -> impl Iterator<Item = Log<'_, T>> {
        self.contents.iter().zip(&self.checked).map(|((file, id, content), checked)| Log {
            file,
            verdict: &checked.verdict,
            id: id.as_ref(),
            content,
        })
    }
}

/// Of one folder or one file, a log has the name that a page would give it.
fn name(path: &Path, given: &[PathBuf]) -> String {
    let short = match given {
        [only] if only == path => path.file_name().map(Path::new),
        [folder] => path.strip_prefix(folder).ok(),
        _ => None,
    };
    short.unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Says why each log does not count, and gives the exit status: 1 if any is at fault.
pub fn account_for(left_out: &[LeftOut]) -> ExitCode {
    for LeftOut { file, why, problem, other, player, .. } in left_out {
        // The account of the plan gives the reason for an abort.
        let problem = problem.as_deref().filter(|_| *why != Reason::Aborted);
        let problem = problem.map(sentence).unwrap_or_default();
        let why = explain(*why, other.as_deref(), player.as_deref());
        say(format!("{file} is left out: {why}. {problem}").trim_end());
    }
    let is_at_fault = |log: &LeftOut| match log.why {
        Reason::Unverified(status) => !status.is_sound(),
        why => why == Reason::Conflict,
    };
    ExitCode::from(u8::from(left_out.iter().any(is_at_fault)))
}

/// `other` is the file that the log repeats, and `player` the one that is the cause.
pub fn explain(why: Reason, other: Option<&str>, player: Option<&str>) -> String {
    let (other, someone) = (other.unwrap_or("another"), player.unwrap_or("a player"));
    match why {
        Reason::Copy => format!("it is a copy of {other}"),
        Reason::Conflict => format!(
            "it conflicts with {other}, which has the same seed, and the same seating or the same \
             moves. Remove the one that should not count"
        ),
        Reason::Unqualified if player.is_some() => {
            format!("its game does not qualify, since {someone} never gave a usable answer")
        }
        Reason::Unqualified => "its game does not qualify".into(),
        Reason::Narrated => "it was narrated, and only games at a table are rated".into(),
        Reason::Sideless => "its scenario's goals set no fixed sides against each other".into(),
        Reason::Unfogged => "a slot saw the whole map".into(),
        Reason::Unanswered => format!("{someone} never gave a usable answer"),
        Reason::Changed => format!("{someone} was changed in the middle of the game"),
        Reason::Rerouted => {
            format!("more than one model answered for {someone}, by its provider's word")
        }
        Reason::Unpaired => {
            "its deal was to be played from each seat, and one of those games does not count".into()
        }
        Reason::Aborted => "its game was aborted".into(),
        Reason::Unverified(status) => format!("it is {}", status.name()),
    }
}

/// For the foot of a table in which some label is more than a name.
pub const NAMESAKES: &str =
    "Players that share a name are kept apart, and the brackets say what played under it.";
