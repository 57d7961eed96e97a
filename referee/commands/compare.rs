use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Error, Result, anyhow, ensure};
use clap::Args;
use gyoji_core::{count, inert};
use gyoji_research::compare::{Arm, Comparison, Measure, Paired, PlannedGames, Refusal};
use serde_json::json;

use super::{
    collection::{Collection, account_for},
    ratings::notes,
};
use crate::{json_output::json_line, plan::PlanPins, report::coverage_lines, say::say};

/// Say whether one player, or one condition, does better than another
///
/// It takes the seeds of one plan on which both sat, and the difference between their results on
/// each. It gives the mean of those with its interval, and how many games would settle it.
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 compared, 1 compared, but some log is invalid, conflicts or cannot be read, 2 nothing to compare.

Example:
  gyoji compare terse wordy trial/")]
pub struct Compare {
    /// A player, as ratings name it, or a condition. condition:NAME is never taken for a player
    first: String,
    /// The one to compare it with
    second: String,
    /// A league's folder, or its logs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Give the games that would show a difference of this size [default: the one that was seen]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    difference: Option<f64>,
    /// Print the comparison as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pins: PlanPins,
}

fn size(text: &str) -> Result<f64, &'static str> {
    let size = text.parse().ok().filter(|size: &f64| size.is_finite() && *size > 0.0);
    size.ok_or("a size is a number above 0, such as 0.05")
}

impl Compare {
    pub fn run(self) -> Result<ExitCode> {
        let pins = &self.pins.pins();
        let logs = Collection::read(&self.paths, pins, |_| true, |_, replay| replay.rated());
        let mut games = PlannedGames::of(logs.logs());
        logs.coverage.explain_aborts(&mut games.left_out);
        let (status, of_plans) = (account_for(&games.left_out), coverage_lines(&logs.coverage));
        if games.unplanned > 0 {
            let games = count(games.unplanned, "game");
            say(format!("Left out, for want of a plan that fixed them beforehand: {games}"));
        }
        let names = [self.first.trim(), self.second.trim()];
        let comparison = games.compare(names, self.difference).map_err(explain)?;
        ensure!(
            comparison.paired.measure == Measure::Score || self.difference <= Some(1.0),
            "this game's results run from 0 to 1, so --difference is a share, such as 0.05"
        );
        let out = &mut io::stdout().lock();
        if self.json {
            of_plans.iter().for_each(say);
            let mut report = json!(comparison);
            (report["left_out"], report["coverage"]) =
                (json!(games.left_out), json!(logs.coverage));
            writeln!(out, "{}", json_line(&report)?)?;
        } else {
            print(out, &comparison)?;
            writeln!(out, "\n{}", of_plans.join("\n"))?;
        }
        Ok(status)
    }
}

fn explain(refusal: Refusal) -> Error {
    let list = |names: Vec<String>| format!("\"{}\"", names.join("\", \""));
    anyhow!(match refusal {
        Refusal::NoGame => "no game is verified and qualified, so nobody can be compared".into(),
        Refusal::NoPlan => {
            "no game that counts has its plan beside it: give the folder of a league".into()
        }
        Refusal::Unknown { name, players, conditions } if conditions.is_empty() => {
            format!("no player is called \"{name}\": the players are {}", list(players))
        }
        Refusal::Unknown { name, players, conditions } => format!(
            "no player or condition is called \"{name}\": the players are {}, and the conditions {}",
            list(players),
            list(conditions)
        ),
        Refusal::Ambiguous { name, players } => {
            format!("\"{name}\" may be any of {}: name one of those", list(players))
        }
        Refusal::Overlap(player) => format!("\"{player}\" would be compared with itself"),
        Refusal::NoSharedSeed => "the two never sat on the same seed of one plan".into(),
        Refusal::SeveralPlans(plans) => format!(
            "the two met under several plans ({}), which are separate experiments: give one league's folder",
            Vec::from_iter(plans.iter().map(|plan| format!("{plan:.8}"))).join(", ")
        ),
    })
}

fn print(out: &mut impl Write, Comparison { plan, arms, paired }: &Comparison) -> io::Result<()> {
    let &Paired { measure, games, seeds, means, difference, difference_95, to_find, .. } = paired;
    let [first, second] = arms.each_ref().map(|arm| inert(&arm.name));
    let (games, evidence) = (count(games, "game"), count(seeds, "seed"));
    writeln!(
        out,
        "{first} against {second}, in {games} of plan {plan:.8}, which count as {evidence}\n"
    )?;
    writeln!(out, "{}", in_words(measure))?;
    for (arm, mean) in arms.iter().zip(means) {
        writeln!(out, "{mean:>10.3}  {}", describe(arm))?;
    }
    let interval = difference_95.map_or("no interval".into(), |[low, high]| {
        format!("a 95% interval of {low:+.3} to {high:+.3}")
    });
    writeln!(out, "{difference:>+10.3}  the difference, with {interval}\n")?;
    let ahead = if difference > 0.0 { &first } else { &second };
    match difference_95 {
        _ if paired.told_apart => writeln!(out, "Told apart: {ahead} does better.")?,
        Some(_) => writeln!(out, "Not told apart: the difference may be chance.")?,
        None if seeds < 2 => writeln!(
            out,
            "Not told apart: one seed, or one game played over and over, shows too little."
        )?,
        None => writeln!(out, "Not told apart: the two have done alike on every seed.")?,
    }
    if let Some(games) = paired.games_to_settle {
        writeln!(
            out,
            "If the true difference is {to_find}, a new league of about {games} games would show it four times in five."
        )?;
    }
    let fallbacks = paired.fallbacks;
    if fallbacks != [0, 0] {
        writeln!(
            out,
            "For want of a legal answer, the referee made {} for {first} and {} for {second}. Those count.",
            count(fallbacks[0], "move"),
            fallbacks[1]
        )?;
    }
    if paired.inherited > 0 {
        let games = count(paired.inherited, "game");
        writeln!(out, "In {games} the board was carried over, so the interval may be too narrow.")?;
    }
    notes::print(out, arms.iter().flat_map(|arm| &arm.players))
}

fn in_words(measure: Measure) -> &'static str {
    match measure {
        Measure::Ahead => "The share of the other seats that a seat finished ahead of:",
        Measure::Won => "The share of games that a seat's side won:",
        Measure::Points => "Points for a game, with 1 for a win and half for a draw:",
        Measure::Score => "A seat's score for a game:",
    }
}

fn describe(Arm { name, is_condition, players }: &Arm) -> String {
    let labels = Vec::from_iter(players.iter().map(|player| inert(&player.label)));
    match is_condition {
        true => format!("{}, the condition of {}", inert(name), labels.join(", ")),
        false => inert(name).to_string(),
    }
}
