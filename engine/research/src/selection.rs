//! Which logs count.

use gyoji_core::{Game, Message, Meta, Replay, Status, Verdict};
use serde::Serialize;

use crate::{GameId, Repeat, repeats};

/// A log that has been checked, against its neighbours too, and what was drawn from its replay.
pub struct Log<'a, T> {
    pub file: &'a str,
    pub verdict: &'a Verdict,
    /// Every verified log has one.
    pub id: Option<&'a GameId>,
    pub content: &'a Result<T, Unfit>,
}

#[derive(Debug, Serialize)]
pub struct LeftOut {
    pub file: String,
    pub why: Reason,
    /// The verifier's words, for a log that is not verified.
    pub problem: Option<String>,
    /// The same words as data.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem_data: Option<Message>,
    /// The file of which it is a copy, or with which it conflicts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<String>,
    /// The name of a player that never answered, or that changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Copy,
    Conflict,
    Unqualified,
    /// A narrator played all the characters but one, so nobody's result is their own.
    Narrated,
    /// The game's goals do not set fixed sides against each other.
    Sideless,
    /// A seat was let see what the fog hides.
    Unfogged,
    /// A seat never gave a usable answer, in a game whose rules do not call that unqualified.
    Unanswered,
    /// The game was resumed with another program in a seat than the header describes.
    Changed,
    #[serde(untagged)]
    Unverified(Status),
}

/// Why a game is of no use by itself, whatever other logs there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unfit {
    pub why: Reason,
    /// The seat that never answered, or that changed.
    pub seat: Option<usize>,
}

impl From<Reason> for Unfit {
    fn from(why: Reason) -> Self {
        Self { why, seat: None }
    }
}

impl Unfit {
    pub fn unverified<G: Game>(replay: &Replay<G>) -> Self {
        Reason::Unverified(replay.verdict.status).into()
    }

    /// Fails if the referee noted that a player changed in the course of the game.
    pub fn check_unchanged<G: Game>(replay: &Replay<G>) -> Result<(), Self> {
        let mut notes = replay.turns.iter().filter_map(|turn| turn.meta.as_ref());
        let Some(seats) = notes.find_map(|notes| notes.json().get(Meta::CHANGED_SEATS)) else {
            return Ok(());
        };
        let seat = seats.items().next().and_then(|seat| seat.integer()?.try_into().ok());
        Err(Self { why: Reason::Changed, seat })
    }
}

/// For each log, why it does not count, if it does not.
pub fn judge<T>(logs: &[Log<'_, T>]) -> Vec<Option<LeftOut>> {
    let judge = |(&Log { file, verdict, content, .. }, repeat): (&Log<'_, T>, _)| {
        let (Unfit { why, seat }, other) = match repeat {
            _ if verdict.status != Status::Verified => {
                (Reason::Unverified(verdict.status).into(), None)
            }
            Some(Repeat::Copy(other)) => (Reason::Copy.into(), Some(other)),
            Some(Repeat::Conflict(other)) => (Reason::Conflict.into(), Some(other)),
            None => (*content.as_ref().err()?, None),
        };
        Some(LeftOut {
            file: file.into(),
            why,
            problem: verdict.problem.as_ref().map(|problem| problem.message.clone()),
            problem_data: verdict.problem.as_ref().map(|problem| problem.data.clone()),
            other: other.map(|other: usize| logs[other].file.into()),
            player: seat.and_then(|seat| verdict.seats.get(seat)).map(|it| it.name.clone()),
        })
    };
    logs.iter().zip(repeats(logs)).map(judge).collect()
}

/// Each game that counts, with its content, and the logs left out. The games are in order of
/// their seeds' hashes, which no file's name can change.
pub(crate) fn select<'a, T>(
    logs: impl IntoIterator<Item = Log<'a, T>>,
) -> (Vec<(Log<'a, T>, &'a T)>, Vec<LeftOut>) {
    let mut logs = Vec::from_iter(logs);
    logs.sort_by_key(|log| log.file);
    let (reasons, mut kept, mut left_out) = (judge(&logs), Vec::new(), Vec::new());
    for (log, reason) in logs.into_iter().zip(reasons) {
        match reason {
            Some(reason) => left_out.push(reason),
            None => kept.extend(log.content.as_ref().ok().map(|content| (log, content))),
        }
    }
    kept.sort_by_key(|(log, _)| log.id);
    (kept, left_out)
}

/// The same, with only the content of each game.
pub(crate) fn select_contents<'a, T: 'a>(
    logs: impl IntoIterator<Item = Log<'a, T>>,
) -> (Vec<&'a T>, Vec<LeftOut>) {
    let (kept, left_out) = select(logs);
    (kept.into_iter().map(|(_, content)| content).collect(), left_out)
}
