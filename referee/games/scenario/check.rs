//! `gyoji check`, of a scenario's own files.

use std::{
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use anyhow::Result;
use gyoji_core::{count, inert};
use serde_json::json;

use super::{
    lint::lint,
    load::{Finding, schema},
};
use crate::json_output::json_line;

/// A YAML file, or a package's folder.
pub fn is_scenario(path: &Path) -> bool {
    let ends = |ending| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    path.is_dir() || ends("yaml") || ends("yml")
}

pub fn print_schema() -> Result<ExitCode> {
    writeln!(io::stdout(), "{:#}", schema())?;
    Ok(ExitCode::SUCCESS)
}

pub fn report(path: &Path, json: bool) -> Result<ExitCode> {
    let findings = lint(path)?;
    let errors = findings.iter().filter(|finding| finding.is_error()).count() as u64;
    let warnings = findings.len() as u64 - errors;
    let mut out = io::stdout().lock();
    if json {
        let findings = findings.iter().map(|Finding { place, severity, message, mend }| {
            let (file, line) = (place.file.to_string_lossy(), place.line);
            json!({ "file": file, "line": line, "severity": severity, "message": message, "mend": mend })
        });
        let report =
            json!({ "errors": errors, "warnings": warnings, "findings": Vec::from_iter(findings) });
        writeln!(out, "{}", json_line(&report)?)?;
    } else {
        for finding in &findings {
            writeln!(out, "{}", inert(&finding.to_string()))?;
        }
        let (errors, warnings) = (count(errors, "error"), count(warnings, "warning"));
        writeln!(out, "{}: {errors}, {warnings}", inert(&path.to_string_lossy()))?;
    }
    Ok(ExitCode::from(u8::from(errors > 0)))
}
