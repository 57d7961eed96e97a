//! Verdicts on standard output, for a person or a script.

use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use gyoji_core::{Claim, Standing, Status, Verdict, count, inert, sentence};
use serde::Serialize;

use crate::json_line;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// Prints the verdicts on some named logs to standard output.
pub fn print(verdicts: &[(String, &Verdict)], json: bool) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line<'a> {
        file: &'a str,
        #[serde(flatten)]
        verdict: &'a Verdict,
    }
    if json {
        let mut out = BufWriter::new(io::stdout().lock());
        for (file, verdict) in verdicts {
            writeln!(out, "{}", json_line(&Line { file, verdict })?)?;
        }
        return out.flush();
    }
    let mut out = anstream::stdout().lock();
    match verdicts {
        [(name, verdict)] => full(&mut out, name, verdict),
        _ => many(&mut out, verdicts),
    }
}

fn status_style(status: Status) -> Style {
    let colour = match status {
        Status::Verified => AnsiColor::Green,
        Status::Invalid => AnsiColor::Red,
        Status::Incomplete | Status::Unreadable | Status::Unsupported => AnsiColor::Yellow,
    };
    colour.on_default().bold()
}

fn standing_style(standing: Standing) -> Style {
    match standing {
        Standing::Holds => AnsiColor::Green.on_default(),
        Standing::Fails => AnsiColor::Red.on_default(),
        Standing::NotChecked | Standing::NotApplicable => DIM,
    }
}

/// Who won, or what is wrong.
fn gist(verdict: &Verdict) -> String {
    inert(&match &verdict.problem {
        Some(problem)
            if verdict.status == Status::Invalid
                || (verdict.turns > 0 && !verdict.status.is_sound()) =>
        {
            format!("Record {}. {}", problem.record, sentence(&problem.message))
        }
        Some(problem) => sentence(&problem.message),
        None => verdict.summary.clone().unwrap_or_default(),
    })
}

/// One log, claim by claim.
fn full(out: &mut impl Write, name: &str, verdict: &Verdict) -> io::Result<()> {
    let style = status_style(verdict.status);
    writeln!(out, "{}: {style}{}{style:#}", inert(name), verdict.status.name())?;
    writeln!(out, "{BOLD}{}{BOLD:#}", gist(verdict))?;
    if verdict.game.is_none() {
        return Ok(());
    }
    writeln!(out)?;
    for (claim, finding) in verdict.claims.iter() {
        let style = standing_style(finding.status);
        write!(out, "  {style}{:<14}{style:#}  {}", finding.status.label(), claim.statement())?;
        match finding.status {
            Standing::NotChecked if verdict.digest.is_none() => writeln!(out)?,
            Standing::NotApplicable | Standing::Fails => writeln!(out)?,
            Standing::NotChecked => {
                writeln!(out, "\n{:18}{DIM}{}{DIM:#}", "", inert(&finding.detail))?
            }
            Standing::Holds => {
                writeln!(out, "\n{:18}{DIM}This does not show {}.{DIM:#}", "", claim.limit())?
            }
        }
    }
    writeln!(out)?;
    let seats = verdict.seats.iter().enumerate();
    let seats: Vec<_> = seats
        .map(|(seat, player)| format!("{seat} {} ({})", inert(&player.name), player.kind.name()))
        .collect();
    writeln!(out, "  seats   {}", seats.join(", "))?;
    if let Some(header) = verdict.header {
        writeln!(out, "  header  {header}")?;
    }
    match verdict.digest {
        Some(digest) => writeln!(out, "  digest  {digest}")?,
        None => writeln!(out, "  sound   the header and {}", count(verdict.turns, "turn"))?,
    }
    if let Some(signer) = verdict.signer {
        writeln!(out, "  signer  {signer}")?;
    }
    Ok(())
}

/// Many logs: a line for each, then how each claim stands over them all.
fn many(out: &mut impl Write, verdicts: &[(String, &Verdict)]) -> io::Result<()> {
    for (name, verdict) in verdicts {
        let style = status_style(verdict.status);
        writeln!(
            out,
            "{style}{:<11}{style:#}  {}  {}",
            verdict.status.name(),
            inert(name),
            gist(verdict)
        )?;
        if verdict.previous.is_some() && verdict.status.is_sound() {
            writeln!(out, "{:13}{DIM}{}{DIM:#}", "", inert(&verdict.claims.previous.detail))?;
        }
    }
    let verified =
        verdicts.iter().filter(|(_, verdict)| verdict.status == Status::Verified).count();
    writeln!(out, "\n{BOLD}{verified} of {} logs verified.{BOLD:#}", verdicts.len())?;
    for (name, verdict) in verdicts {
        let is_gap =
            verdict.status.is_sound() && verdict.claims.previous.status == Standing::NotChecked;
        if let Some(previous) = verdict.previous.filter(|_| is_gap) {
            writeln!(
                out,
                "A gap: the game before {}, with the digest {previous}, is not here.",
                inert(name)
            )?;
        }
    }
    for claim in Claim::ALL {
        let tally =
            [Standing::Holds, Standing::Fails, Standing::NotChecked, Standing::NotApplicable].map(
                |standing| {
                    let stands = |verdict: &Verdict| {
                        verdict.claims.get(claim).is_some_and(|finding| finding.status == standing)
                    };
                    let logs = verdicts.iter().filter(|(_, verdict)| stands(verdict)).count();
                    (logs > 0).then(|| format!("{} for {logs}", standing.label()))
                },
            );
        let tally: Vec<_> = tally.into_iter().flatten().collect();
        if !tally.is_empty() {
            writeln!(out, "  {}: {}", claim.statement(), tally.join(", "))?;
        }
    }
    Ok(())
}
