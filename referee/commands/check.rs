use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use clap::Args;
use futures_util::future::join_all;
use gyoji_core::{count, inert};
use gyoji_landwars::Seat;
use gyoji_scenario::{Mode, Setup};
use serde::Serialize;
use serde_json::json;

use super::play::USUAL_TURN_TIME;
use crate::{
    arena,
    games::Choice,
    places::Places,
    players::{Lobby, PassEnv, Spec},
    roster::Roster,
    say::say,
    scenario::{self, Finding, Staging},
    table::trial::{self, Trial},
};

/// Find the mistakes in a scenario, or try each player of a roster or season on a practice turn
///
/// A scenario is a YAML file, or a package's folder. Each finding has its file, its line and a
/// likely mend. Warnings alone do not fail it.
///
/// Any other file is a roster. A player passes if it gives a legal answer within a turn's tries. Models
/// are really called, and billed.
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 no error, or all pass; 1 an error, or some fail; 2 could not run.

Examples:
  gyoji check examples/scenarios/six.en.yaml
  gyoji check roster.toml
  gyoji check examples/table.toml --game examples/scenarios/nine.en.yaml --table")]
pub struct Check {
    #[arg(required_unless_present = "schema")]
    path: Option<PathBuf>,
    /// The game that a roster is for: landwars, skirmish, or the path of a scenario
    #[arg(long, default_value = "landwars")]
    game: Choice,
    /// The roster is for a scenario with no narrator
    #[arg(long, requires = "game")]
    table: bool,
    #[command(flatten)]
    pass_env: PassEnv,
    /// Print JSON: one object for a scenario, or one line for each player, with its replies
    #[arg(long)]
    json: bool,
    /// Print the JSON Schema of scenario files, for an editor
    #[arg(long, exclusive = true)]
    schema: bool,
}

fn is_scenario(path: &Path) -> bool {
    let ends = |ending| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    path.is_dir() || ends("yaml") || ends("yml")
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        match &self.path {
            Some(path) if is_scenario(path) => self.scenario(path),
            Some(path) => match &self.game {
                Choice::Landwars => self.landwars_roster(path),
                Choice::Skirmish => {
                    let roster = self.roster(path, &Places::of_skirmish())?;
                    self.report(
                        roster.everyone().map(|entrant| arena::trial::check(&roster, entrant)),
                    )
                }
                Choice::Scenario(file) => self.scenario_roster(path, file),
            },
            None => {
                writeln!(io::stdout(), "{:#}", scenario::schema())?;
                Ok(ExitCode::SUCCESS)
            }
        }
    }

    fn scenario(&self, path: &Path) -> Result<ExitCode> {
        let findings = scenario::lint(path)?;
        let errors = findings.iter().filter(|finding| finding.is_error()).count() as u64;
        let warnings = findings.len() as u64 - errors;
        let mut out = io::stdout().lock();
        if self.json {
            let findings = findings.iter().map(|Finding { place, severity, message, mend }| {
                let (file, line) = (place.file.to_string_lossy(), place.line);
                json!({ "file": file, "line": line, "severity": severity, "message": message, "mend": mend })
            });
            let findings = Vec::from_iter(findings);
            writeln!(
                out,
                "{}",
                crate::json_line(
                    &json!({ "errors": errors, "warnings": warnings, "findings": findings })
                )?
            )?;
        } else {
            for finding in &findings {
                writeln!(out, "{}", inert(&finding.to_string()))?;
            }
            let (errors, warnings) = (count(errors, "error"), count(warnings, "warning"));
            writeln!(out, "{}: {errors}, {warnings}", inert(&path.to_string_lossy()))?;
        }
        Ok(ExitCode::from(u8::from(errors > 0)))
    }

    fn roster(&self, path: &Path, places: &Places) -> Result<Roster> {
        Ok(Roster::load_at(path, places)?.passing(&self.pass_env))
    }

    fn landwars_roster(&self, path: &Path) -> Result<ExitCode> {
        let roster = self.roster(path, &Places::of_landwars())?;
        let (lobby, turn_time) = (lobby(&roster, path)?, roster.turn_time_or(USUAL_TURN_TIME));
        let seated = roster.everyone().zip(Seat::ALL.into_iter().cycle());
        self.report(seated.map(|(entrant, seat)| {
            trial::check(&lobby, entrant, seat, &roster.briefing, turn_time)
        }))
    }

    fn scenario_roster(&self, path: &Path, file: &Path) -> Result<ExitCode> {
        let mode = if self.table { Mode::Table } else { Mode::Narrated };
        let setup = Setup::new(scenario::load(file)?, mode);
        let roster = self.roster(path, &Places::of_scenario(&setup))?;
        let (lobby, turn_time) = (lobby(&roster, path)?, roster.turn_time_or(USUAL_TURN_TIME));
        let staging = Staging::new(setup, &roster.briefing);
        let seated = roster.everyone().enumerate().filter(|(_, one)| one.player != Spec::Human);
        self.report(
            seated
                .map(|(seat, entrant)| scenario::check(&lobby, entrant, seat, &staging, turn_time)),
        )
    }

    fn report<A: Serialize>(
        &self,
        trials: impl Iterator<Item = impl Future<Output = Trial<A>>>,
    ) -> Result<ExitCode> {
        let trials = Vec::from_iter(trials);
        say(format!("Trying {}", count(trials.len() as u64, "player")));
        let trials = super::block_on(async { Ok(join_all(trials).await) })?;

        let mut out = io::stdout().lock();
        for trial in &trials {
            if self.json {
                writeln!(out, "{}", crate::json_line(trial)?)?;
            } else {
                let standing = if trial.passed { "passes" } else { "FAILS " };
                writeln!(out, "{standing}  {}: {}", inert(&trial.name), inert(&trial.detail))?;
            }
        }
        Ok(ExitCode::from(u8::from(trials.iter().any(|trial| !trial.passed))))
    }
}

fn lobby(roster: &Roster, path: &Path) -> Result<Lobby> {
    Ok(Lobby::new(roster.venue(std::path::absolute(path)?.display().to_string())))
}
