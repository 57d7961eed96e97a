//! A folder of receipts, one to a file. A player fills it, and `gyoji verify` holds logs to it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gyoji_core::{Checked, Receipt, count};
use walkdir::WalkDir;

use crate::{
    files::{self, read_text},
    line_file::line,
    say::say,
};

const EXTENSION: &str = "receipt";

fn name_of(Receipt { seating, turn, hash, .. }: &Receipt) -> String {
    format!("{:.16}-{}-{turn}-{hash:.8}.{EXTENSION}", seating.header, seating.seat)
}

pub fn is_kept(folder: &Path, receipt: &Receipt) -> bool {
    folder.join(name_of(receipt)).exists()
}

pub fn keep(folder: &Path, receipt: &Receipt) -> Result<()> {
    files::write(&folder.join(name_of(receipt)), line(receipt)?.as_bytes(), true)
}

/// Every receipt in a folder, or in those within it. One that is damaged is not passed over, since
/// the reader would think that it had been compared.
pub fn read(folder: &Path) -> Result<Vec<Receipt>> {
    let mut receipts = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry.with_context(|| format!("cannot read {}", folder.display()))?.into_path();
        if path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION)) {
            let receipt = serde_json::from_str(&read_text(&path)?).ok().filter(Receipt::is_genuine);
            let fault =
                || format!("{} is not a receipt with a signature that holds", path.display());
            receipts.push(receipt.with_context(fault)?);
        }
    }
    ensure!(!receipts.is_empty(), "{} holds no file named *.{EXTENSION}", folder.display());
    Ok(receipts)
}

/// Fails each log that lacks what a receipt was given for, and says how many were compared.
pub fn compare(receipts: &[Receipt], logs: &mut [Checked]) {
    logs.iter_mut().for_each(|log| log.verdict.check_receipts(receipts));
    let compared: u32 = logs.iter().filter_map(|log| log.verdict.receipts).sum();
    let is_stray = |receipt: &&Receipt| !logs.iter().any(|log| log.verdict.concerns(receipt));
    let mut words = format!("Compared {}.", count(compared, "receipt"));
    if let strays @ 1.. = receipts.iter().filter(is_stray).count() {
        words += &format!(" Passed over {strays} more, for games that are not among these logs.");
    }
    say(words);
}
