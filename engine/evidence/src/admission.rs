//! Which logs count, and in what order their games were played.

use std::collections::{BTreeMap, BTreeSet};

use gyoji_core::{Digest, Problem, Standing, Status, Verdict};
use gyoji_research::{GameId, Reason};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize)]
pub struct Log {
    pub file: String,
    /// As `gyoji verify` gives it for the same logs together.
    pub status: Status,
    pub digest: Option<Digest>,
    pub problem: Option<Problem>,
    /// `None` if it counts.
    pub left_out: Option<LeftOut>,
    /// The file of which it is a copy, or with which it conflicts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<String>,
    /// The name of a player that never answered, or that changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// Whether it follows a game that is not among the logs, so that its start is taken on trust.
    pub gap: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LeftOut {
    /// Its status says why.
    Unverified,
    /// Another log tells of the same game.
    Copy,
    /// Another log gives another account of the same game.
    Conflict,
    Unqualified,
    /// The game was resumed with another program in a seat.
    Changed,
    /// More than one model answered for a seat.
    Rerouted,
}

/// Judges the logs by the same rules as ratings do.
pub(crate) fn admit<T>(logs: &[gyoji_research::Log<'_, T>]) -> Vec<Log> {
    let admit = |(log, reason): (&gyoji_research::Log<'_, T>, Option<gyoji_research::LeftOut>)| {
        let verdict @ &Verdict { status, digest, .. } = log.verdict;
        let left_out = reason.as_ref().map(|reason| match reason.why {
            Reason::Unverified(_) => LeftOut::Unverified,
            Reason::Copy => LeftOut::Copy,
            Reason::Conflict => LeftOut::Conflict,
            Reason::Changed => LeftOut::Changed,
            Reason::Rerouted => LeftOut::Rerouted,
            _ => LeftOut::Unqualified,
        });
        let (other, player) = reason.map(|it| (it.other, it.player)).unwrap_or_default();
        let gap = status.is_sound()
            && verdict.previous.is_some()
            && verdict.claims.previous.status == Standing::NotChecked;
        let (file, problem) = (log.file.into(), verdict.problem.clone());
        Log { file, status, digest, problem, left_out, other, player, gap }
    };
    logs.iter().zip(gyoji_research::judge(logs)).map(admit).collect()
}

/// The verified logs, without copies, as chains from their first games. The chains are in the order
/// in which they were given.
pub(crate) fn chains(
    logs: &[Log],
    verdicts: &[&Verdict],
    ids: &[Option<GameId>],
) -> Vec<Vec<usize>> {
    let verified = || (0..logs.len()).filter(|&at| logs[at].status == Status::Verified);
    let games = || verified().filter(|&at| logs[at].left_out != Some(LeftOut::Copy));
    let kept = BTreeMap::from_iter(games().map(|at| (&ids[at], at)));
    // A game may name a copy of the one before it.
    let by_digest = BTreeMap::from_iter(verified().map(|at| (logs[at].digest, kept[&ids[at]])));
    let earlier = |at: usize| by_digest.get(&verdicts[at].previous).copied();
    let later = BTreeMap::from_iter(games().filter_map(|at| Some((earlier(at)?, at))));
    // Copies can be forged into a fork or a circle, so every game is tried as a first one at the end.
    let (firsts, mut placed) = (games().filter(|&at| earlier(at).is_none()), BTreeSet::new());
    let chain = |first| {
        let chain = std::iter::successors(Some(first), |at| later.get(at).copied());
        Vec::from_iter(chain.take_while(|&at| placed.insert(at)))
    };
    firsts.chain(games()).map(chain).filter(|chain| !chain.is_empty()).collect()
}
