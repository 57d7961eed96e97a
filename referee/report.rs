//! Verdicts on standard output, for a person or a script.

use std::io::{self, BufWriter, Write};

use gyoji_core::Verdict;
pub use gyoji_report::coverage_lines;
use gyoji_report::{write_json, write_words};
use gyoji_research::Coverage;

use crate::say::say;

/// Prints the verdicts on some named logs to standard output.
pub fn print(verdicts: &[(String, &Verdict)], json: bool) -> io::Result<()> {
    if json {
        let mut out = BufWriter::new(io::stdout().lock());
        write_json(&mut out, verdicts)?;
        return out.flush();
    }
    write_words(&mut anstream::stdout().lock(), verdicts, textwrap::termwidth())
}

/// How much of each plan the logs account for. Beside JSON, it goes to standard error.
pub fn print_coverage(coverage: &Coverage, json: bool) -> io::Result<()> {
    let lines = coverage_lines(coverage);
    if json {
        lines.iter().for_each(say);
    } else if !lines.is_empty() {
        writeln!(io::stdout(), "\n{}", lines.join("\n"))?;
    }
    Ok(())
}
