//! Finds the logs that tell of one game. Their digests cannot show it, since anyone can change a
//! note or a name and chain the records again.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use gyoji_core::Status;

use crate::{GameId, Log};

impl GameId {
    /// Whether the same players have moved round the table. A league has them do that on one seed,
    /// and if they play alike, the games have the same moves.
    fn is_leg_beside(&self, other: &Self) -> bool {
        let seats = self.players.len();
        let is_moved_by =
            |step| self.players.iter().cycle().skip(step).take(seats).eq(&other.players);
        (seats == 2 || self.is_scored) && (1..seats).any(is_moved_by)
    }
}

/// Why a verified log is not a game of its own. Each holds the index of the other log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// The other tells of the same game, and is the one to use.
    Copy(usize),
    /// The other has the same seed, seating and setup but other moves, or the same seed and moves
    /// but other players or another setup. Nothing shows which is true, so neither counts.
    Conflict(usize),
}

/// For each log, whether it repeats another. Which games count depends on neither the logs' order
/// nor their names.
pub fn repeats<T>(logs: &[Log<'_, T>]) -> Vec<Option<Repeat>> {
    let followed = BTreeSet::from_iter(logs.iter().filter_map(|log| log.verdict.previous));
    let verified =
        logs.iter().enumerate().filter(|(_, log)| log.verdict.status == Status::Verified);
    let mut games = Vec::from_iter(verified.filter_map(|(at, log)| Some((at, log.id?))));
    // Of copies, the best is signed, has its place in a season, and has its replies.
    // Of those that are alike in every way, it is the first.
    games.sort_by_key(|&(at, _)| {
        let verdict = logs[at].verdict;
        let is_followed = verdict.digest.is_some_and(|digest| followed.contains(&digest));
        let worth = (verdict.signer.is_some(), is_followed, verdict.replies.checked);
        (Reverse(worth), verdict.digest)
    });
    let (mut repeats, mut distinct) = (vec![None; logs.len()], BTreeMap::new());
    for (at, id) in games {
        let best = *distinct.entry(id).or_insert(at);
        repeats[at] = (best != at).then_some(Repeat::Copy(best));
    }

    let (mut by_start, mut by_moves) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for (id, at) in distinct {
        let seating = (&id.players, &id.copies);
        by_start.entry((&id.game, id.seed, seating, id.setup)).or_default().push((id, at));
        // Under another script, the same moves are another game.
        let rules = id.is_scored.then_some(id.setup);
        by_moves.entry((&id.game, rules, id.seed, id.moves)).or_default().push((id, at));
    }
    for group in by_start.values().chain(by_moves.values()) {
        for &(id, at) in group {
            let signer = logs[at].verdict.signer;
            let rival = group.iter().find(|&&(other, other_at)| {
                // A referee may give one seed to two versions of a player, which then play alike.
                let is_retrial = other.players != id.players
                    && signer.is_some()
                    && signer == logs[other_at].verdict.signer;
                other != id && !id.is_leg_beside(other) && !is_retrial
            });
            if let Some(&(_, rival)) = rival {
                repeats[at] = Some(Repeat::Conflict(rival));
            }
        }
    }
    repeats
}
