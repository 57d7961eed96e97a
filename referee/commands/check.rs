use std::{
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::{ArgMatches, Args};
use futures_util::future::try_join_all;
use gyoji_core::{Sealing, count, inert};
use serde_json::json;

use crate::{
    budget::{Account, Budget},
    games::{self, Verb},
    json_output::json_line,
    money::Spending,
    players::{Lobby, PassEnv, Spec},
    say::say,
    seal::SealTrial,
};

/// Find the mistakes in a script or a scenario, or try each player of a roster or season in a practice game
///
/// A script is a .js file. It is played at random, to find what throws, what never ends, illegal
/// fallbacks, a seat's advantage and its speed.
///
/// A scenario is a YAML file, or a package's folder. Each finding has its file, its line and a
/// likely mend. Warnings alone do not fail it.
///
/// Any other file is a roster. A player passes if it gives a legal answer within a turn's tries, to
/// each kind of question that its seat may be put. Models are really called, and billed.
/// The services of a [seal] table are tried too, and its DNS record is printed. The logo and the
/// about page of a [site] table are read.
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 no error, or all pass; 1 an error, or some fail; 2 could not run.

Examples:
  gyoji check roster.toml")]
pub struct Check {
    #[arg(required_unless_present = "schema")]
    path: Option<PathBuf>,
    #[arg(
        long,
        default_value = games::all().next().map(|game| game.usage()[0]),
        help = format!("The game that a roster is for: {}", games::choices()),
    )]
    game: OsString,
    #[command(flatten)]
    pass_env: PassEnv,
    /// Print JSON: one object for a script or a scenario, or one line for each player, with its replies
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, options: &ArgMatches) -> Result<ExitCode> {
        // A game's name comes before a folder that has the same.
        let mut games = Vec::from_iter(games::all());
        games.sort_by_key(|game| !self.path.iter().any(|path| game.is_named_by(path.as_os_str())));
        let own =
            games.iter().find_map(|game| game.check_own(self.path.as_deref(), options, self.json));
        if let Some(checked) = own {
            return checked;
        }
        let path = self.path.context("name a file to check")?;
        let variant = games::choose(Verb::Check, &self.game, options)?;
        let roster = variant.roster(Some(&path), &[])?.passing(&self.pass_env);
        let site = roster.settings.site.as_ref().map(|table| table.load(&roster.folder));
        let venue = roster.venue(std::path::absolute(path)?.display().to_string());
        let (lobby, practice) =
            (Lobby::new(venue, variant.rules().is_real_time()), variant.practice(&roster)?);
        let account = Account { budget: &Budget::new(None, Spending::default()), book: None };
        let seated =
            roster.everyone().enumerate().filter(|(_, entrant)| entrant.player != Spec::Human);
        let trials = Vec::from_iter(
            seated.map(|(seat, entrant)| practice.check(&lobby, entrant, seat, account)),
        );
        let sealer = roster.settings.seal.as_ref();
        let sealer = sealer.map(|it| it.resolve(&roster.folder, Sealing::Plan)).transpose()?;
        let seal = sealer.map(|sealer| super::block_on(sealer.try_services())).transpose()?;
        say(format!("Trying {}", count(trials.len() as u64, "player")));
        let trials = super::block_on(try_join_all(trials))?;

        let mut out = io::stdout().lock();
        for trial in &trials {
            if self.json {
                writeln!(out, "{}", json_line(trial)?)?;
            } else {
                print_trial(&mut out, trial.passed, &trial.name, &trial.detail)?;
            }
        }
        match &seal {
            Some(seal) if self.json => writeln!(out, "{}", json_line(&json!({ "seal": seal }))?)?,
            Some(seal) => print_seal(&mut out, seal)?,
            None => {}
        }
        let site = site.map(|loaded| match loaded {
            Ok(settings) => (true, settings.describe()),
            Err(fault) => (false, format!("{fault:#}")),
        });
        match &site {
            Some((passed, detail)) if self.json => {
                let site = json!({ "site": { "passed": passed, "detail": detail } });
                writeln!(out, "{}", json_line(&site)?)?;
            }
            Some((passed, detail)) => print_trial(&mut out, *passed, "[site]", detail)?,
            None => {}
        }
        let passed = trials.iter().all(|trial| trial.passed)
            && seal.is_none_or(|it| it.passed)
            && site.is_none_or(|(passed, _)| passed);
        Ok(ExitCode::from(u8::from(!passed)))
    }
}

fn print_trial(out: &mut impl Write, passed: bool, name: &str, detail: &str) -> io::Result<()> {
    let standing = if passed { "passes" } else { "FAILS " };
    writeln!(out, "{standing}  {}: {}", inert(name), inert(detail))
}

fn print_seal(out: &mut impl Write, trial: &SealTrial) -> io::Result<()> {
    for service in &trial.services {
        print_trial(out, service.passed, service.name, &service.detail)?;
    }
    if let Some(record) = &trial.dns_record {
        writeln!(out, "\nThe logs look for this record in DNS:\n  {record}")?;
    }
    if let Some(digest) = trial.trust {
        let advice = "These services are not the built-in ones. A reader who trusts them pins";
        writeln!(out, "\n{advice}:\n  --trust {digest}")?;
    }
    Ok(())
}
