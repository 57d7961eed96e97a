//! What the rest of a league would take, worked out without asking any player.

use std::{collections::BTreeMap, path::Path};

use anyhow::Result;
use gyoji_core::{Kind, Pins, Status, Usage};
use gyoji_research::Identity;
use serde::Serialize;

use super::{Order, conditions::Conditions, folder::Folder, jobs::jobs};
use crate::{
    logs,
    money::Money,
    play::Workload,
    players::{
        Entrant,
        model::{BYTES_PER_TOKEN, GUESSED_OUTPUT_TOKENS},
    },
    registry::registry,
    roster::Roster,
    variant::Variant,
};

/// How many of the latest games are read.
const GAMES_READ: usize = 30;

#[derive(Serialize)]
pub struct Estimate {
    /// Those that are still to be played.
    pub games: u32,
    pub jobs: usize,
    pub basis: Basis,
    /// All but the built-in bots, each once however many seats it has.
    pub players: Vec<PlayerNeeds>,
    #[serde(flatten)]
    pub needs: Needs,
    pub seconds: u64,
    /// By the league so far.
    pub spent_micros: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// Games between built-in bots, and a guess at the replies.
    Practice,
    /// Every player's own replies in this league.
    Played,
}

#[derive(Serialize)]
pub struct PlayerNeeds {
    pub name: String,
    pub kind: Kind,
    #[serde(flatten)]
    pub needs: Needs,
}

/// Only a `model:` seat has tokens and a cost. A total lacks a cost if any model's is unknown.
#[derive(Clone, Copy, Serialize)]
pub struct Needs {
    pub calls: u64,
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
    pub cost_micros: Option<u64>,
}

/// One seat of a player's: how often it is asked in a game, and what each reply takes.
#[derive(Clone, Copy)]
struct Rates {
    calls: f64,
    tokens: Option<[f64; 2]>,
    micros: Option<f64>,
    seconds: f64,
}

/// One player's replies in the games that were read.
#[derive(Default)]
struct Record {
    seats: u32,
    usages: Vec<Usage>,
}

impl Estimate {
    /// The speed at which a model is taken to write, until it has played.
    pub const TOKENS_A_SECOND: f64 = 50.0;
    pub const REPLY_TOKENS: u32 = GUESSED_OUTPUT_TOKENS;

    /// `reply_tokens` is the guess at a reply's length, with its reasoning.
    pub fn of(
        variant: &dyn Variant,
        folder: &Path,
        roster: &mut Roster,
        order: &Order<'_>,
        reply_tokens: u32,
    ) -> Result<Self> {
        let folder = Folder { path: folder.into(), is_gzipped: variant.rules().is_real_time() };
        let last = folder.last_game();
        let over = Vec::from_iter((1..=last).filter(|&game| folder.is_over(game)));
        // The games there tell nothing of another league, which could not be played there anyway.
        let spent = match last {
            0 => Money::ZERO,
            _ => {
                Conditions::open(&folder.path, variant, roster, false)?.0.budget(None)?.spent().cost
            }
        };
        let roster = &*roster;
        let games = order.games.saturating_sub(over.len() as u32);
        let records = records(&folder, &over[over.len().saturating_sub(GAMES_READ)..]);

        let (practice, places) = (variant.practice(roster)?, variant.places());
        let stand_ins = places.stand_ins.iter().filter_map(|player| player.bot());
        let bots = Vec::from_iter(stand_ins.cycle().take(practice.seats));
        let workload = Workload::of(&practice, &bots)?;
        let calls = workload.questions as f64 / f64::from(workload.games) / practice.seats as f64;

        let everyone = Vec::from_iter(roster.everyone());
        let asked = || everyone.iter().filter(|entrant| entrant.player.bot().is_none());
        let (mut seats, mut is_played) = (Vec::new(), asked().next().is_some());
        for entrant in asked() {
            let player = Identity::of(&entrant.in_header());
            let played = records.get(&player).and_then(|record| record.rates(entrant));
            is_played &= played.is_some();
            let guessed = || Rates::guessed(entrant, calls, &workload, reply_tokens);
            seats.push((player, played.unwrap_or_else(guessed)));
        }

        let games_each = f64::from(games) * practice.seats as f64 / everyone.len() as f64;
        let players = seats.chunk_by(|one, next| one.0 == next.0);
        let players = Vec::from_iter(players.map(|seats| PlayerNeeds {
            name: seats[0].0.name.clone(),
            kind: seats[0].0.kind,
            needs: seats[0].1.over(games_each * seats.len() as f64),
        }));

        // A seat that is asked alone takes its own time, and several that of the slowest.
        let times = || seats.iter().map(|(_, rates)| rates.seconds * rates.calls / calls);
        let waits = workload.waits_for_one as f64 * times().sum::<f64>() / everyone.len() as f64
            + workload.waits_for_several as f64 * times().fold(0.0, f64::max);
        let jobs = jobs(variant, roster, order.jobs)?;
        let is_first_alone =
            order.jobs.is_none() && over.is_empty() && asked().any(|it| it.is_model());
        let alone = games.min(is_first_alone.into());
        let in_a_row = alone + (games - alone).div_ceil(jobs as u32);
        Ok(Self {
            games,
            jobs,
            basis: if is_played { Basis::Played } else { Basis::Practice },
            needs: Needs::total(&players),
            players,
            spent_micros: spent.0,
            seconds: (waits / f64::from(workload.games) * f64::from(in_a_row)).round() as u64,
        })
    }
}

fn records(folder: &Folder, games: &[u32]) -> BTreeMap<Identity, Record> {
    let mut records = BTreeMap::<_, Record>::new();
    for file in games.iter().filter_map(|&game| logs::read(&folder.log(game)).ok()) {
        let replay = registry().verify(&file, &Pins::default());
        let verdict = replay.verdict();
        if verdict.status != Status::Verified {
            continue;
        }
        for (seat, player) in verdict.seats.iter().enumerate() {
            let record = records.entry(Identity::of(player)).or_default();
            record.seats += 1;
            record.usages.extend(replay.usages(seat));
        }
    }
    records
}

impl Record {
    /// `None` if it has never replied. The roster's price is used if the replies had none.
    fn rates(&self, entrant: &Entrant) -> Option<Rates> {
        let mean = |part: fn(&Usage) -> Option<u32>| {
            let known = Vec::from_iter(self.usages.iter().filter_map(part).map(f64::from));
            (!known.is_empty()).then(|| known.iter().sum::<f64>() / known.len() as f64)
        };
        let tokens = mean(|it| it.input_tokens).zip(mean(|it| it.output_tokens)).map(Into::into);
        Some(Rates {
            calls: self.usages.len() as f64 / f64::from(self.seats),
            tokens,
            micros: mean(|it| it.cost_micros).or(price(entrant, tokens)),
            seconds: mean(|it| Some(it.milliseconds))? / 1000.0,
        })
    }
}

/// At the full price of input, since a cache may miss.
fn price(entrant: &Entrant, tokens: Option<[f64; 2]>) -> Option<f64> {
    let (price, [input, output]) = entrant.options.price.zip(tokens)?;
    Some(input * price.input + output * price.output)
}

impl Rates {
    /// Nothing is known of a program's speed, which is taken to be instant.
    fn guessed(entrant: &Entrant, calls: f64, workload: &Workload, reply_tokens: u32) -> Self {
        let told = entrant.instructions.as_ref().map_or(0, String::len) as f64;
        let bytes = workload.prompt_bytes as f64 / workload.questions.max(1) as f64 + told;
        let output = f64::from(reply_tokens.min(entrant.options.max_tokens.unwrap_or(u32::MAX)));
        let tokens = entrant.is_model().then_some([bytes / BYTES_PER_TOKEN, output]);
        let seconds = tokens.map_or(0.0, |_| output / Estimate::TOKENS_A_SECOND);
        Self { calls, tokens, micros: price(entrant, tokens), seconds }
    }

    fn over(self, games: f64) -> Needs {
        let all = |each: f64| (each * self.calls * games).round() as u64;
        Needs {
            calls: all(1.0),
            input_tokens: self.tokens.map(|[input, _]| all(input)),
            output_tokens: self.tokens.map(|[_, output]| all(output)),
            cost_micros: self.micros.map(all),
        }
    }
}

impl Needs {
    fn total(players: &[PlayerNeeds]) -> Self {
        let all = || players.iter().map(|player| player.needs);
        let counted = || all().filter(|needs| needs.input_tokens.is_some());
        let sum = |part: fn(Needs) -> Option<u64>| {
            counted().map(part).sum::<Option<u64>>().filter(|_| counted().count() > 0)
        };
        Self {
            calls: all().map(|needs| needs.calls).sum(),
            input_tokens: sum(|needs| needs.input_tokens),
            output_tokens: sum(|needs| needs.output_tokens),
            cost_micros: sum(|needs| needs.cost_micros),
        }
    }
}
