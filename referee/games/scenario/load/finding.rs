//! What an author is told about a file.

use std::{fmt, path::Path, rc::Rc};

use gyoji_core::excerpt;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: Rc<Path>,
    /// From 1.
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub place: Place,
    pub severity: Severity,
    pub message: String,
    pub mend: String,
}

impl Place {
    pub fn error(&self, message: impl Into<String>, mend: impl Into<String>) -> Finding {
        let (place, message, mend) = (self.clone(), message.into(), mend.into());
        Finding { place, severity: Severity::Error, message, mend }
    }

    pub fn warning(&self, message: impl Into<String>, mend: impl Into<String>) -> Finding {
        Finding { severity: Severity::Warning, ..self.error(message, mend) }
    }
}

impl Finding {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { place: Place { file, line }, message, mend, .. } = self;
        let severity = if self.is_error() { "error" } else { "warning" };
        write!(f, "{}:{line}: {severity}: {message}; {mend}", file.display())
    }
}

pub fn quote(name: &str) -> String {
    format!("`{}`", excerpt(name))
}

/// A question that names the likeliest of the names, if `typed` could be a slip for any.
pub fn did_you_mean<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    // A comparison takes the product of the lengths, and a file may have very many names.
    const BYTES_MAX: usize = 64;
    const NAMES_MAX: usize = 500;
    if typed.len() > BYTES_MAX {
        return None;
    }
    let (lower, slips) = (typed.trim().to_lowercase(), (typed.chars().count() / 3).max(1));
    let names = names.into_iter().take(NAMES_MAX).filter(|name| name.len() <= BYTES_MAX);
    let scored = names.map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name));
    let near = scored.filter(|&(distance, name)| distance <= slips.min(name.chars().count() / 2));
    near.min().map(|(_, name)| format!("did you mean {}?", quote(name)))
}
