//! Verdicts in words or as JSON, for a person or a script.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use anstyle::{AnsiColor, Style};
use gyoji_core::{Claim, Standing, Status, Verdict, count, inert, sentence};
use gyoji_research::Coverage;
use serde::Serialize;

use crate::json_output::json_line;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const LEAD_COLUMNS: usize = 100;

/// Writes a line for each of some named logs.
pub fn write_json(out: &mut impl Write, verdicts: &[(String, &Verdict)]) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line<'a> {
        file: &'a str,
        #[serde(flatten)]
        verdict: &'a Verdict,
    }
    for (file, verdict) in verdicts {
        writeln!(out, "{}", json_line(&Line { file, verdict })?)?;
    }
    Ok(())
}

/// Writes the verdicts on some named logs, with colours, for a terminal that is `columns` wide.
pub fn write_words(
    out: &mut impl Write,
    verdicts: &[(String, &Verdict)],
    columns: usize,
) -> io::Result<()> {
    match verdicts {
        [(name, verdict)] => full(out, name, verdict, columns),
        _ => many(out, verdicts),
    }
}

/// How much of each plan the logs account for.
pub fn coverage_lines(coverage: &Coverage) -> Vec<String> {
    let mut lines = Vec::new();
    for plan in &coverage.plans {
        lines.push(format!("Plan {}", plan.digest));
        // Each command has said already why a log is invalid.
        let details = plan.details().into_iter().filter(|it| it.code() != "coverage.invalid_game");
        let sentences = [plan.headline()].into_iter().chain(details);
        lines.extend(sentences.map(|sentence| format!("  {}", inert(sentence.english()))));
        lines.extend(
            plan.amendments.last().map(|last| format!("  To cite it as amended: {}", last.digest)),
        );
    }
    lines.extend(coverage.absent_plans().map(|sentence| sentence.to_string()));
    lines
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
fn full(out: &mut impl Write, name: &str, verdict: &Verdict, columns: usize) -> io::Result<()> {
    let style = status_style(verdict.status);
    writeln!(out, "{}: {style}{}{style:#}", inert(name), verdict.status.name())?;
    writeln!(out, "{BOLD}{}{BOLD:#}", gist(verdict))?;
    if verdict.game.is_none() {
        return Ok(());
    }
    if let Some(lead) = &verdict.lead {
        writeln!(out, "{}", textwrap::fill(&inert(lead), columns.min(LEAD_COLUMNS)))?;
    }
    writeln!(out)?;
    let (inapplicable, claims): (Vec<_>, Vec<_>) =
        verdict.claims.iter().partition(|(_, finding)| finding.status == Standing::NotApplicable);
    for (claim, finding) in claims {
        let style = standing_style(finding.status);
        write!(out, "  {style}{:<14}{style:#}  {}", finding.status.label(), claim.statement())?;
        match finding.status {
            Standing::NotChecked if verdict.digest.is_none() => writeln!(out)?,
            Standing::NotApplicable | Standing::Fails => writeln!(out)?,
            Standing::NotChecked => {
                writeln!(out, "\n{:18}{DIM}{}{DIM:#}", "", inert(&finding.detail))?
            }
            Standing::Holds => {
                // These say which game, which seals, which seats, or that the seed was chosen.
                if matches!(claim, Claim::Plan | Claim::Sealed | Claim::Seats)
                    || (claim == Claim::Dice && verdict.seeded)
                {
                    write!(out, "\n{:18}{DIM}{}{DIM:#}", "", inert(&finding.detail))?;
                }
                writeln!(out, "\n{:18}{DIM}This does not show {}.{DIM:#}", "", claim.limit())?
            }
        }
    }
    if !inapplicable.is_empty() {
        let details =
            Vec::from_iter(inapplicable.iter().map(|(_, finding)| finding.detail.as_str()));
        writeln!(
            out,
            "  {DIM}{:<14}  {}{DIM:#}",
            Standing::NotApplicable.label(),
            details.join(" ")
        )?;
    }
    writeln!(out)?;
    let seats = verdict.seats.iter().enumerate();
    let seats: Vec<_> = seats
        .map(|(seat, player)| format!("{seat} {} ({})", inert(&player.name), player.kind.name()))
        .collect();
    writeln!(out, "  seats   {}", seats.join(", "))?;
    if let Some(script) = &verdict.script {
        writeln!(out, "  script  {}", script.hash)?;
    }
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
    if let Some(plan) = &verdict.plan {
        writeln!(out, "  plan    {}", plan.place.digest)?;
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
    let mut trusted = BTreeMap::<_, u32>::new();
    for words in verdicts.iter().filter_map(|(_, verdict)| verdict.taken_on_trust()) {
        *trusted.entry(words.to_string()).or_default() += 1;
    }
    for (words, logs) in trusted {
        writeln!(out, "For {}: {}", count(logs, "log"), inert(&words))?;
    }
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
        let applies = |verdict: &Verdict| {
            verdict.claims.get(claim).is_some_and(|it| it.status != Standing::NotApplicable)
        };
        if verdicts.iter().any(|(_, verdict)| applies(verdict)) {
            writeln!(out, "  {}: {}", claim.statement(), tally.join(", "))?;
        }
    }
    Ok(())
}
