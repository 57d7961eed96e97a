//! The bundle behind `npx gyoji verify`. It makes the native command's checks with the same code, and
//! `web/js/verifier-command.js` reads the files for it. No page loads it, and no site is given it.
#![cfg(target_arch = "wasm32")]

mod disk;

use gyoji_core::{Checked, Plans, inert, link};
use gyoji_games::{Registry, unreadable};
use gyoji_report::{coverage_lines, exit_status, write_json, write_words};
use gyoji_research::{Coverage, PlannedFile, coverage};
use gyoji_web_inputs::pins_of;
use wasm_bindgen::prelude::*;

use crate::disk::{Disk, Folders};

#[wasm_bindgen(getter_with_clone)]
pub struct Outcome {
    /// For standard output. Words have colours, which the caller strips if they are not wanted.
    pub report: String,
    /// For standard error, as [`printable`] lines.
    pub notes: Vec<String>,
    pub status: u8,
}

/// Takes the JavaScript engine of script games.
#[wasm_bindgen]
pub fn install(quickjs: &js_sys::WebAssembly::Module) -> Result<(), JsValue> {
    gyoji_script::install(quickjs)
}

/// Untrusted text, made harmless in a terminal.
#[wasm_bindgen]
pub fn printable(text: &str) -> String {
    inert(text)
}

/// Checks the logs that `disk` knows by these names. The report is JSON, unless it is given `columns`.
#[wasm_bindgen]
pub fn verify(
    disk: &Disk,
    names: Vec<String>,
    pins: &JsValue,
    is_one_file: bool,
    columns: Option<usize>,
) -> Result<Outcome, JsError> {
    let (games, pins) = (Registry::built_in(), pins_of(pins));
    let check = |log| {
        let replay = disk.log(log).map_or_else(unreadable, |file| games.verify(&file, &pins));
        let unfit = replay.verdict().plan.as_ref().and_then(|_| replay.rated().err());
        (replay.into_checked(), unfit)
    };
    let (mut checked, unfit): (Vec<Checked>, Vec<_>) = (0..names.len()).map(check).unzip();
    let mut folders = Folders::new(disk);
    folders.check_plans_and_seals(&mut checked);
    link(&mut checked);

    let files = names.iter().zip(&checked).zip(unfit);
    let files = files.map(|((file, checked), unfit)| PlannedFile { file, checked, unfit });
    let mut found = coverage(folders.plans().flat_map(Plans::iter), &Vec::from_iter(files));
    found.note_aborts(&folders.aborts());
    // Whoever names one log is not asking what became of the others.
    let found = if is_one_file { Coverage::default() } else { found };

    let verdicts = Vec::from_iter(names.into_iter().zip(checked.iter().map(|log| &log.verdict)));
    let (mut report, mut notes, lines) = (Vec::new(), folders.warnings, coverage_lines(&found));
    match columns {
        Some(columns) => {
            write_words(&mut report, &verdicts, columns)?;
            if !lines.is_empty() {
                report.extend(format!("\n{}\n", lines.join("\n")).bytes());
            }
        }
        None => {
            write_json(&mut report, &verdicts)?;
            notes.extend(lines);
        }
    }
    Ok(Outcome {
        report: String::from_utf8(report)?,
        notes: notes.iter().map(|note| inert(note)).collect(),
        status: exit_status(&checked, &found, &pins),
    })
}
