//! What `gyoji verify` prints and how it exits. The native command and the npm package's both use this.

mod exit;
pub mod json_output;
mod verdicts;

pub use exit::exit_status;
pub use verdicts::{coverage_lines, write_json, write_words};
