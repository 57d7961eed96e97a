//! Puts games in the order of their chains.

use std::{cmp::Reverse, collections::BTreeMap};

use gyoji_core::Status;
use gyoji_research::Reason;

use super::game::Game;

/// Every game once, in runs that follow `previous`. A game that stands alone is a run of one.
/// Each game is told its place.
pub(super) fn runs(games: &mut [Game]) -> Vec<Vec<usize>> {
    mark_copies(games);
    let distinct = Vec::from_iter((0..games.len()).filter(|&at| !games[at].chained.is_copy));
    let claimed = |&at: &usize| Some((games[at].record.facts.trace.claimed_digest?, at));
    let by_digest = BTreeMap::from_iter(distinct.iter().filter_map(claimed));
    for game in games.iter_mut() {
        game.chained.previous = game.record.previous.and_then(|it| by_digest.get(&it).copied());
    }
    let (mut successors, mut firsts) = (vec![Vec::new(); games.len()], Vec::new());
    for &at in &distinct {
        match games[at].chained.previous {
            Some(earlier) => successors[earlier].push(at),
            None => firsts.push(at),
        }
    }
    // True beginnings come first, so that a fragment can join one. Forged digests can make a
    // circle, which has no first game, so every game is tried at the end.
    firsts.sort_by_key(|&at| games[at].record.previous.is_some());
    let mut runs = Runs::default();
    for first in firsts.into_iter().chain(distinct) {
        let (mut run, mut open) = (Vec::new(), vec![(first, 1)]);
        let is_anchored = games[first].record.previous.is_none();
        while let Some((at, number)) = open.pop() {
            let chained = &mut games[at].chained;
            if chained.number == 0 {
                (chained.number, chained.is_anchored) = (number, is_anchored);
                run.push(at);
                open.extend(successors[at].iter().rev().map(|&next| (next, number + 1)));
            }
        }
        runs.add(run, games);
    }
    runs.runs
}

#[derive(Default)]
struct Runs<'a> {
    runs: Vec<Vec<usize>>,
    /// For a seat and a name, the run that most lately ended with that player there.
    by_player: BTreeMap<(usize, &'a str), usize>,
}

impl<'a> Runs<'a> {
    /// After a gap, it joins the latest run that it seems to carry on from.
    fn add(&mut self, run: Vec<usize>, games: &[Game<'a>]) {
        let Some((&first, &last)) = run.first().zip(run.last()) else { return };
        let players =
            |at: usize| (0..).zip(games[at].record.seats.iter().map(|it| it.name.as_str()));
        let is_resumed = |&earlier: &usize| {
            let end = self.runs[earlier][self.runs[earlier].len() - 1];
            let signers = games[first].record.signer.zip(games[end].record.signer);
            games[first].is_after_gap()
                && signers.is_none_or(|(own, other)| own == other)
                && players(first).any(|(seat, name)| games[end].name(seat) == Some(name))
        };
        let met = players(first).filter_map(|player| self.by_player.get(&player).copied());
        let joined = met.filter(is_resumed).max().unwrap_or(self.runs.len());
        self.by_player.extend(players(last).map(|player| (player, joined)));
        match self.runs.get_mut(joined) {
            Some(earlier) => earlier.extend(run),
            None => self.runs.push(run),
        }
    }
}

/// Of the logs of one game, and of its beginnings, only the one that shows most is no copy.
fn mark_copies(games: &mut [Game]) {
    let mut order = Vec::from_iter(0..games.len());
    order.sort_by_key(|&at| {
        let game = &games[at];
        Reverse((game.status() == Status::Verified, game.is_sound(), game.record.turns))
    });
    let (mut digests, mut starts) = (BTreeMap::new(), BTreeMap::new());
    for at in order {
        let game = &mut games[at];
        let record = game.record;
        if game.left_out == Some(Reason::Copy) {
            game.chained.is_copy = true;
            continue;
        }
        let names = Vec::from_iter(record.seats.iter().map(|seat| &seat.name));
        let start = record.facts.trace.seed_hash.filter(|_| game.is_sound());
        let first_of_start =
            start.map(|seed| *starts.entry((seed, record.previous, names)).or_insert(at));
        let first_of_digest =
            record.facts.trace.claimed_digest.map(|it| *digests.entry(it).or_insert(at));
        game.chained.is_copy = first_of_digest.is_some_and(|first| first != at)
            || (game.status() == Status::Incomplete
                && first_of_start.is_some_and(|first| first != at));
    }
}
