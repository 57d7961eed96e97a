//! What `gyoji check` found in a script, for a person and for a program.

use std::{
    ffi::OsStr,
    fmt::{self, Display},
};

use gyoji_core::{Digest, count, inert, sentence};
use gyoji_script::{Outcome, Script, limits};
use serde::Serialize;

use super::trial::{Flaw, Played};
use crate::games::script::simulate::{Record, table, winner};

/// A seat's lead over another is named if it is more than this many standard errors. That is strict,
/// since the best and the worst seat are picked after the games.
const ADVANTAGE_ERRORS: f64 = 3.0;

#[derive(Default, Serialize)]
pub struct Report {
    file: String,
    title: Option<String>,
    hash: Option<Digest>,
    pub errors: u32,
    warnings: u32,
    findings: Vec<Finding>,
    tables: Vec<Table>,
    /// The end of what the first game wrote to `console`.
    printed: String,
}

#[derive(Serialize)]
struct Finding {
    severity: &'static str,
    function: Option<String>,
    line: Option<u32>,
    message: String,
    details: Vec<String>,
    /// The words after `gyoji play FILE` that play the same game.
    repeat: Option<String>,
}

/// The random games at one number of seats.
#[derive(Serialize)]
pub struct Table {
    seats: usize,
    /// Those that ended.
    games: usize,
    ties: usize,
    mean_turns: f64,
    most_turns: usize,
    is_dealt: bool,
    by_seat: Vec<Record>,
    /// The seat that does clearly better than another, if one does.
    favoured_seat: Option<usize>,
    /// On one core.
    decisions_per_second: Option<f64>,
    /// The most that any game took of the limit on a game's work, from 0 to 1.
    work_share: f64,
}

impl Table {
    /// `None` if no game ended.
    pub fn new(seats: usize, played: &[Played]) -> Option<Self> {
        let ended = Vec::from_iter(played.iter().filter(|it| it.trial.outcome.is_some()));
        let outcomes = Vec::from_iter(ended.iter().flat_map(|it| &it.trial.outcome));
        let turns = || ended.iter().map(|it| it.trial.turns);
        let timed =
            ended.iter().filter_map(|it| Some((it.trial.decisions, it.time?.as_secs_f64())));
        let timed = timed.reduce(|sum, own| (sum.0 + own.0, sum.1 + own.1));
        Some(Self {
            most_turns: turns().max()?,
            seats,
            games: ended.len(),
            ties: outcomes.iter().filter(|outcome| winner(outcome).is_none()).count(),
            mean_turns: turns().sum::<usize>() as f64 / ended.len() as f64,
            is_dealt: ended.iter().any(|it| it.trial.is_dealt),
            by_seat: Record::by_seat(&outcomes, seats),
            favoured_seat: favoured_seat(&outcomes, seats),
            decisions_per_second: timed.map(|(decisions, seconds)| decisions as f64 / seconds),
            work_share: ended.iter().map(|it| it.trial.work).max()? as f64
                / limits::GAME_WORK as f64,
        })
    }
}

/// By a sign test of the seats with the best and the worst places, game by game.
fn favoured_seat(outcomes: &[&Outcome], seats: usize) -> Option<usize> {
    let total = |&seat: &usize| outcomes.iter().map(|it| it.places[seat]).sum::<u32>();
    let (best, worst) = ((0..seats).min_by_key(total)?, (0..seats).max_by_key(total)?);
    let ahead =
        |one, other| outcomes.iter().filter(|it| it.places[one] < it.places[other]).count() as f64;
    let (won, lost) = (ahead(best, worst), ahead(worst, best));
    (won - lost > ADVANTAGE_ERRORS * (won + lost).sqrt()).then_some(best)
}

impl Report {
    pub fn new(word: &OsStr) -> Self {
        Self { file: word.display().to_string(), ..Self::default() }
    }

    pub fn describe(&mut self, script: &Script) {
        (self.title, self.hash) = (Some(script.info.title.clone()), Some(script.hash));
    }

    pub fn add_table(&mut self, table: Option<Table>, played: &[Played]) {
        if let (true, Some(first)) = (self.printed.is_empty(), played.first()) {
            self.printed.clone_from(&first.trial.printed);
        }
        self.tables.extend(table);
        played.iter().for_each(|played| self.add_flaws(played));
    }

    pub fn add_flaws(&mut self, Played { trial, seed, bots, .. }: &Played) {
        let seats = bots.iter().map(|bot| format!("bot:{bot}"));
        let words = ["--seed".into(), seed.clone(), "--seat".into()].into_iter().chain(seats);
        let repeat = shlex::try_join(Vec::from_iter(words).iter().map(String::as_str)).ok();
        for flaw in &trial.flaws {
            // A game between bots calls no other function, and so would not show its fault.
            let is_repeated = |name: &String| {
                ["setup", "waiting", "apply", "result"].contains(&&**name)
                    || name.starts_with("bots.")
            };
            self.add_flaw(
                flaw.clone(),
                repeat.clone().filter(|_| flaw.function.iter().any(is_repeated)),
            );
        }
    }

    /// Only the first at each place in the script is kept.
    pub fn add_flaw(&mut self, flaw: Flaw, repeat: Option<String>) {
        let Flaw { is_error, function, line, message, details } = flaw;
        if !self.findings.iter().any(|it| (&it.function, it.line) == (&function, line)) {
            *(if is_error { &mut self.errors } else { &mut self.warnings }) += 1;
            let severity = if is_error { "error" } else { "warning" };
            self.findings.push(Finding { severity, function, line, message, details, repeat });
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = inert(&self.file);
        if let Some((title, hash)) = self.title.as_ref().zip(self.hash) {
            writeln!(f, "{}, script {hash:.8}\n", inert(title))?;
        }
        self.tables.iter().try_for_each(|table| writeln!(f, "{table}"))?;
        if !self.printed.is_empty() && self.errors == 0 {
            writeln!(f, "In the first game, the script last printed:")?;
            self.printed.lines().try_for_each(|line| writeln!(f, "  {}", inert(line)))?;
            writeln!(f)?;
        }
        for Finding { severity, line, message, details, repeat, .. } in &self.findings {
            let line = line.map(|line| format!(":{line}")).unwrap_or_default();
            writeln!(f, "{file}{line}: {severity}: {}", inert(&sentence(message)))?;
            details.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
            if let Some(repeat) = repeat {
                writeln!(
                    f,
                    "  To play it again, with the same options: gyoji play {file} {}",
                    inert(repeat)
                )?;
            }
            writeln!(f)?;
        }
        writeln!(f, "{file}: {}, {}", count(self.errors, "error"), count(self.warnings, "warning"))
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mean_turns, most_turns, .. } = self;
        let [games, seats, ties] =
            [(self.games, "random game"), (self.seats, "seat"), (self.ties, "tie")]
                .map(|(number, noun)| count(number as u64, noun));
        writeln!(
            f,
            "{games} at {seats}: {mean_turns:.1} turns on average, {most_turns} at most, and {ties}"
        )?;
        f.write_str(&table("seat", &self.by_seat))?;
        match self.favoured_seat {
            _ if self.seats == 1 => {}
            Some(seat) => writeln!(
                f,
                "Seat {seat} has an advantage in random play. A league shares the seats out."
            )?,
            None => writeln!(f, "These games show no clear advantage of any seat.")?,
        }
        if let Some(speed) = self.decisions_per_second {
            write!(f, "Speed: {speed:.0} decisions a second on one core. ")?;
        }
        writeln!(
            f,
            "The longest game took {:.1}% of the work that one may.",
            100.0 * self.work_share
        )
    }
}
