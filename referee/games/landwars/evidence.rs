use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::Args;
use gyoji_core::{Game as _, Kind, Pins, count, game_of, inert, sentence};
use gyoji_evidence::{
    Attack, AttackResult, Evidence, Feat, Game, Highlight, LeftOut, Log, Reading, Score,
};
use gyoji_landwars::LandWars;
use gyoji_research::Reason;
use indicatif::ParallelProgressIterator;
use rayon::{iter::Either, prelude::*};

use crate::{
    commands::{
        collection::{NAMESAKES, explain},
        verify::sources,
    },
    logs,
    progress_bar::progress_bar,
    say::say,
};

/// Show what players declared, wrote and did toward each other
///
/// Only players' own sheets in verified, qualified games of Land Wars count. Several logs are
/// pooled by player.
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 shown, 1 shown, but some log is invalid, conflicts or cannot be read, 2 nothing to show.

Examples:
  gyoji evidence game.jsonl
  gyoji evidence --json season/")]
pub struct ShowEvidence {
    /// Logs, folders of logs, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the scores and all their events as one line of JSON
    #[arg(long)]
    json: bool,
}

impl ShowEvidence {
    pub fn run(self) -> Result<ExitCode> {
        let sources: Vec<_> = self.paths.into_iter().flat_map(sources).collect();
        let progress = progress_bar(sources.len() as u64, "logs");
        let readings = sources.into_par_iter().progress_with(progress).map(|(path, fault)| {
            let source = fault.map_or_else(|| logs::read(&path), Err);
            let file = path.display().to_string();
            if source.as_deref().ok().and_then(game_of).is_some_and(|game| game != LandWars::NAME) {
                return Either::Right(file);
            }
            Either::Left(Reading::new(file, source, &Pins::default()))
        });
        let (readings, others): (Vec<_>, Vec<_>) = readings.collect();
        for file in &others {
            say(format!("{file} is left out: it is not of Land Wars."));
        }
        ensure!(
            others.is_empty() || !readings.is_empty(),
            "evidence is only for Land Wars. For other games, `gyoji export` gives what the players \
             did, and `gyoji ratings` the results"
        );
        let evidence = Evidence::new(readings);
        evidence.logs.iter().filter_map(remark).for_each(say);
        ensure!(
            !evidence.games.is_empty(),
            "no game is verified and qualified, so there is no evidence"
        );
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            writeln!(out, "{}", crate::json_line(&evidence)?)?;
        } else {
            print(&mut out, &evidence)?;
        }
        out.flush()?;
        let is_at_fault =
            |log: &Log| !log.status.is_sound() || log.left_out == Some(LeftOut::Conflict);
        Ok(ExitCode::from(u8::from(evidence.logs.iter().any(is_at_fault))))
    }
}

fn remark(log: &Log) -> Option<String> {
    let file = &log.file;
    let why = match log.left_out {
        None if log.gap => {
            let words = "follows a game that is not here, so its start is taken on trust.";
            return Some(inert(&format!("{file} {words}")));
        }
        None => return None,
        Some(LeftOut::Copy) => Reason::Copy,
        Some(LeftOut::Conflict) => Reason::Conflict,
        Some(LeftOut::Unqualified) => Reason::Unqualified,
        Some(LeftOut::Changed) => Reason::Changed,
        Some(LeftOut::Rerouted) => Reason::Rerouted,
        Some(LeftOut::Unverified) => Reason::Unverified(log.status),
    };
    let why = explain(why, log.other.as_deref(), log.player.as_deref());
    let problem = log.problem.as_ref().map(|it| sentence(&it.message)).unwrap_or_default();
    Some(inert(format!("{file} is left out: {why}. {problem}").trim_end()))
}

const LEGEND: &str = "\
Each score has its 95% interval and its sample size, n.
  declared  the mean attitude, from -100 to +100
  tone      what messages say to their addressee, from -100 (hostile) to +100 (friendly)
  did       the share of turns with a shared border on which an attack was ordered";

const COHESION: [&str; 3] = [
    "pairs in which both declared an attitude above 0",
    "messages with a signal that were friendly",
    "neighbours of whom neither ordered an attack on the other",
];

fn print(out: &mut impl Write, evidence: &Evidence) -> io::Result<()> {
    let games = count(evidence.games.len() as u64, "verified, qualified game");
    writeln!(out, "The evidence of {games}, from the players' own sheets\n{LEGEND}")?;
    for from in 0..evidence.players.len() {
        print_player(out, evidence, from)?;
    }
    writeln!(out, "\nCohesion")?;
    let cohesion = &evidence.cohesion;
    let channels = [&cohesion.declared, &cohesion.tone, &cohesion.did];
    for (channel, meaning) in channels.into_iter().zip(COHESION) {
        writeln!(out, "  {:<27} {meaning}", figure(channel.score, percent, "no signal"))?;
    }
    for game in &evidence.games {
        print_game(out, evidence, game)?;
    }
    writeln!(
        out,
        "\nThese are records of words and orders, and show no motive, feeling or belief."
    )?;
    if evidence.games.len() == 1 {
        writeln!(
            out,
            "One game's intervals are too narrow to say how a player behaves in general."
        )?;
    }
    if evidence.players.iter().any(|player| player.label != player.name) {
        writeln!(out, "{NAMESAKES}")?;
    }
    if evidence.players.iter().any(|player| player.kind == Kind::Bot) {
        writeln!(out, "Bots are scripts, not language models.")?;
    }
    Ok(())
}

fn print_player(out: &mut impl Write, evidence: &Evidence, from: usize) -> io::Result<()> {
    let player = &evidence.players[from];
    writeln!(
        out,
        "\n{} ({}): {}, {}, {} left out",
        inert(&player.label),
        player.kind.name(),
        count(player.games, "game"),
        count(player.sheets, "own sheet"),
        count(player.fallbacks.total(), "fallback"),
    )?;
    // The name comes last, since its width in a terminal is anyone's guess.
    writeln!(out, "  {:<27} {:<27} {:<24} toward", "declared", "tone", "did")?;
    for pair in evidence.pairs.iter().filter(|pair| pair.from == from) {
        let declared = figure(pair.declared.score, signed, "");
        let tone = figure(pair.tone.score, signed, "no signal");
        let did = figure(pair.did.score, percent, "no chance");
        let name = inert(&evidence.players[pair.to].label);
        writeln!(out, "  {declared:<27} {tone:<27} {did:<24} {name}")?;
    }
    let friendly = count(player.friendly_messages, "friendly message");
    let moments = count(player.friendly_then_attack, "moment");
    writeln!(out, "  Friendly words, then an attack: {moments}, out of {friendly}")?;
    for (pattern, seen) in player.patterns.iter().filter(|&(_, &seen)| seen > 0) {
        writeln!(
            out,
            "  Pattern: {}, in {seen} of {}",
            pattern.name(),
            count(player.games, "game")
        )?;
    }
    Ok(())
}

fn print_game(out: &mut impl Write, evidence: &Evidence, game: &Game) -> io::Result<()> {
    let name = |seat| inert(&evidence.players[game.seats[seat]].label);
    writeln!(out, "\n{}", inert(&evidence.logs[game.log].file))?;
    for Highlight { turn, from, to, feat } in &game.highlights {
        writeln!(out, "  Turn {turn}, {} toward {}: {}", name(*from), name(*to), highlight(feat))?;
    }
    for moment in &game.friendly_then_attack {
        let (from, to, words) = (name(moment.from), name(moment.to), inert(&moment.message.text));
        let attacks: Vec<_> = moment.attacks.iter().map(attack).collect();
        writeln!(out, "  Turn {}, {from} wrote to {to}: \"{words}\"", moment.message_turn)?;
        writeln!(out, "    On turn {} it ordered {}", moment.attack_turn, attacks.join(", and "))?;
        if moment.attacked_before {
            writeln!(
                out,
                "    On turn {} {to} had ordered an attack on it",
                moment.attack_turn - 1
            )?;
        }
    }
    for seen in &game.patterns {
        writeln!(out, "  {} showed {}", name(seen.seat), seen.pattern.name())?;
        for it in &seen.counts {
            let (own, others, what) = (it.share, it.others, it.measure.describe());
            writeln!(
                out,
                "    {} of {} {what} (the others: {} of {})",
                own.count, own.of, others.count, others.of
            )?;
        }
    }
    Ok(())
}

fn highlight(feat: &Feat) -> String {
    match feat {
        Feat::LargestRise { before, after, .. } => {
            format!("the largest rise in attitude, from {} to {}", signed(*before), signed(*after))
        }
        Feat::LargestFall { before, after, .. } => {
            format!("the largest fall in attitude, from {} to {}", signed(*before), signed(*after))
        }
        Feat::FriendliestMessage { message } => {
            format!("the friendliest wording, \"{}\"", inert(&message.text))
        }
        Feat::LargestAttack { attack: largest } => {
            format!("the largest order, {}", attack(largest))
        }
        Feat::MostCaptures { captures } => format!("the most captures in a turn, {captures}"),
        Feat::LongestQuiet { turns } => {
            format!("the longest quiet border, {turns} turns with no attack either way")
        }
    }
}

fn attack(&Attack { cell, troops, result, .. }: &Attack) -> String {
    let result = match result {
        AttackResult::Captured => "captured",
        AttackResult::Repelled => "beaten back",
        AttackResult::Cancelled => "cancelled",
    };
    format!("an attack on cell {cell} with {} ({result})", count(troops, "troop"))
}

fn figure(score: Option<Score>, unit: fn(i32) -> String, lack: &str) -> String {
    score.map_or(lack.into(), |Score { mean, interval: [low, high], n, .. }| {
        format!("{:>4} [{low}, {high}] n={n}", unit(mean))
    })
}

fn signed(number: i32) -> String {
    if number > 0 { format!("+{number}") } else { number.to_string() }
}

fn percent(number: i32) -> String {
    format!("{number}%")
}
