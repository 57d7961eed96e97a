//! Measures the tone against files of labelled messages, for the table in `docs/evidence.md`.
//! It prints no message, so that a held-out file stays unseen.

#[path = "../tests/labelled/tally.rs"]
mod tally;

use std::error::Error;

use gyoji_evidence::Share;

use crate::tally::{Label, Tally};

/// With Wilson's 95% interval.
fn figure(Share { count, of }: Share) -> String {
    if of == 0 {
        return "no cases".into();
    }
    let (yes, all, z) = (f64::from(count), f64::from(of), 1.96_f64);
    let margin = z * (yes * (all - yes) / all + z * z / 4.0).sqrt();
    let [low, high] = [-margin, margin].map(|it| 100.0 * (yes + z * z / 2.0 + it) / (all + z * z));
    format!("{count} of {of}, {:.0}% ({:.0} to {high:.0})", 100.0 * yes / all, low.max(0.0))
}

fn main() -> Result<(), Box<dyn Error>> {
    for file in std::env::args().skip(1) {
        let tally = Tally::new(&std::fs::read_to_string(&file)?)?;
        println!("{file}\n  accuracy: {}", figure(tally.accuracy()));
        for label in [Label::Friendly, Label::Hostile] {
            println!("  precision of {label:?}: {}", figure(tally.precision(label)));
            println!("  recall of {label:?}: {}", figure(tally.recall(label)));
        }
        println!("  hostile, but read as friendly: {}", figure(tally.hostile_read_as_friendly()));
    }
    Ok(())
}
