//! The evidence of some logs together. It serialises as `gyoji evidence --json` prints it.

use std::{cmp::Reverse, collections::BTreeMap};

use gyoji_core::{Kind, link};
use gyoji_landwars::{PerSeat, Seat, TURNS};
use gyoji_research::{AnsweringModels, Identity, labels};
use serde::{Deserialize, Serialize};

use crate::{
    Chance, Channel, Cohesion, Declaration, Fallbacks, Highlight, Log, Logged, Pattern, Reading,
    Score, Sequel, Sighting, Wording,
    acts::Act,
    admission::{admit, chains},
    reading::Findings,
    score::Scale,
};

#[derive(Debug, Default, Serialize)]
pub struct Evidence {
    /// All of them, as they were given.
    pub logs: Vec<Log>,
    /// Those that count, in order of play.
    pub games: Vec<Game>,
    /// In order of first appearance, with the chains of games in order of their seeds' hashes.
    pub players: Vec<Player>,
    /// Every two players who met, in each direction, sorted by `from` and then `to`.
    pub pairs: Vec<Pair>,
    pub cohesion: Cohesion,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Game {
    /// An index into the logs.
    pub log: usize,
    /// Indices into the players.
    pub seats: PerSeat<usize>,
    pub friendly_then_attack: Vec<Sequel>,
    pub highlights: Vec<Highlight>,
    pub patterns: Vec<Sighting>,
}

/// A name together with what played under it, in any seat.
#[derive(Debug, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub kind: Kind,
    /// Its name, with what tells it from others of that name. No two players have the same.
    pub label: String,
    /// Its name with what played, as the exported tables have it.
    pub identity: String,
    pub games: u32,
    pub sheets: u32,
    pub fallbacks: Fallbacks,
    pub friendly_messages: u32,
    /// How many of those are among the games' `friendly_then_attack`.
    pub friendly_then_attack: u32,
    /// The number of games in which it showed each pattern.
    pub patterns: BTreeMap<Pattern, u32>,
    /// Its three channels, toward all the others together.
    pub declared: Option<Score>,
    pub tone: Option<Score>,
    pub did: Option<Score>,
}

/// One player toward another. Both are indices into the players.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Pair {
    pub from: usize,
    pub to: usize,
    /// The mean attitude.
    pub declared: Channel<Declaration>,
    /// The mean tone of the messages that have one.
    pub tone: Channel<Wording>,
    /// The percentage of chances on which an attack was ordered.
    pub did: Channel<Chance>,
}

impl Evidence {
    /// Checks the logs against each other, and pools the games that count.
    pub fn new(readings: Vec<Reading>) -> Self {
        let parts = readings.into_iter().map(|it| (it.file, it.checked, it.id, it.findings));
        let (files, mut checked, ids, findings): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = parts.collect();
        link(&mut checked);
        let verdicts: Vec<_> = checked.iter().map(|log| &log.verdict).collect();
        let given = Vec::from_iter((0..files.len()).map(|at| gyoji_research::Log {
            file: &files[at],
            verdict: verdicts[at],
            id: ids[at].as_ref(),
            content: &findings[at],
        }));
        let (logs, models) = (admit(&given), AnsweringModels::of(&given));
        let mut chains = chains(&logs, &verdicts, &ids);
        chains.iter_mut().for_each(|chain| chain.retain(|&at| logs[at].left_out.is_none()));
        let order_of_play = chains.concat();

        // The players are numbered in an order that the files' names and order cannot change.
        chains.sort_by_key(|chain| chain.first().map(|&first| &ids[first]));
        // Evidence is of one seat toward another, so a player's several seats are kept apart.
        let seated = ids.iter().zip(&verdicts).map(|(id, verdict)| {
            let players = id.iter().flat_map(|id| models.players(id)).zip(&verdict.seats);
            Vec::from_iter(players.map(|(it, seat)| Identity { name: seat.name.clone(), ..it }))
        });
        let seated = Vec::from_iter(seated);
        let everyone = || chains.iter().flatten().flat_map(|&log| &seated[log]);
        let (labels, mut numbers) = (labels(everyone()), BTreeMap::new());
        let mut evidence = Self { logs, ..Self::default() };
        for player in everyone() {
            numbers.entry(player).or_insert_with(|| {
                evidence.players.push(Player::new(player, labels[player].clone()));
                evidence.players.len() - 1
            });
        }

        let mut findings = Vec::from_iter(findings.into_iter().map(Result::ok));
        let mut pairs = BTreeMap::new();
        for log in order_of_play {
            if let Some(findings) = findings[log].take() {
                let seats = PerSeat::from_fn(|seat| numbers[&seated[log][seat.index()]]);
                evidence.add(log, seats, findings, &mut pairs);
            }
        }
        evidence.pairs = pairs.into_values().map(Pair::scored).collect();
        for pairs in evidence.pairs.chunk_by(|a, b| a.from == b.from) {
            let player = &mut evidence.players[pairs[0].from];
            player.declared = score(pairs.iter().map(|pair| &pair.declared));
            player.tone = score(pairs.iter().map(|pair| &pair.tone));
            player.did = score(pairs.iter().map(|pair| &pair.did));
        }
        evidence.cohesion.score();
        evidence
    }

    pub fn pair(&self, from: usize, to: usize) -> Option<&Pair> {
        let at = self.pairs.binary_search_by_key(&(from, to), |pair| (pair.from, pair.to));
        Some(&self.pairs[at.ok()?])
    }

    /// The six players with the most games, for a matrix. Of one game, they are in seat order.
    pub fn regulars(&self) -> Vec<usize> {
        let mut players: Vec<_> = (0..self.players.len()).collect();
        players.sort_by_key(|&player| Reverse(self.players[player].games));
        players.truncate(Seat::COUNT);
        players.sort_unstable();
        players
    }

    fn add(&mut self, log: usize, seats: PerSeat<usize>, found: Findings, pairs: &mut Pairs) {
        for (seat, absences) in found.absences.iter() {
            let player = &mut self.players[seats[seat]];
            player.games += 1;
            player.sheets += TURNS - absences.len() as u32;
            absences.iter().for_each(|&why| player.fallbacks.add(why));
        }
        for act in found.acts.into_iter() {
            let (from, to) = (seats[act.from], seats[act.to]);
            self.players[from].friendly_messages += u32::from(act.is_friendly());
            let pair = pairs.entry((from, to));
            pair.or_insert_with(|| Pair { from, to, ..Pair::default() }).add(log, act);
        }
        for sequel in &found.sequels {
            self.players[seats[sequel.from]].friendly_then_attack += 1;
        }
        for seen in &found.patterns {
            *self.players[seats[seen.seat]].patterns.entry(seen.pattern).or_default() += 1;
        }
        self.cohesion.add(log, found.cohesion);
        let Findings { sequels, highlights, patterns, .. } = found;
        self.games.push(Game { log, seats, friendly_then_attack: sequels, highlights, patterns });
    }
}

impl Player {
    fn new(identity: &Identity, label: String) -> Self {
        Self {
            name: identity.name.clone(),
            kind: identity.kind,
            label,
            identity: identity.to_string(),
            games: 0,
            sheets: 0,
            fallbacks: Fallbacks::default(),
            friendly_messages: 0,
            friendly_then_attack: 0,
            patterns: Pattern::ALL.map(|pattern| (pattern, 0)).into(),
            declared: None,
            tone: None,
            did: None,
        }
    }
}

type Pairs = BTreeMap<(usize, usize), Pair>;

impl Pair {
    fn add(&mut self, log: usize, Act { turn, declared, message, chance, .. }: Act) {
        self.declared.events.push(Logged { log, turn, event: declared });
        self.tone.events.extend(message.map(|event| Logged { log, turn, event }));
        self.did.events.extend(chance.map(|event| Logged { log, turn, event }));
    }

    fn scored(mut self) -> Self {
        self.declared.score = score([&self.declared]);
        self.tone.score = score([&self.tone]);
        self.did.score = score([&self.did]);
        self
    }
}

/// An event of one of the three channels.
trait Observation {
    const SCALE: Scale;
    fn value(&self) -> Option<i32>;
}

impl Observation for Declaration {
    const SCALE: Scale = Scale::SIGNED;
    fn value(&self) -> Option<i32> {
        Some(self.score)
    }
}

impl Observation for Wording {
    const SCALE: Scale = Scale::SIGNED;
    fn value(&self) -> Option<i32> {
        self.tone
    }
}

impl Observation for Chance {
    const SCALE: Scale = Scale::PERCENT;
    fn value(&self) -> Option<i32> {
        Some(if self.attacks.is_empty() { 0 } else { 100 })
    }
}

fn score<'a, Event: Observation + 'a>(
    channels: impl IntoIterator<Item = &'a Channel<Event>>,
) -> Option<Score> {
    let events = channels.into_iter().flat_map(|channel| &channel.events);
    let mut values = Vec::from_iter(events.filter_map(|it| Some((it.log, it.event.value()?))));
    values.sort_by_key(|&(log, _)| log);
    Score::of(Event::SCALE, values)
}
