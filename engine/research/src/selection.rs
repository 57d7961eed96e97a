//! Which logs count.

use gyoji_core::{Message, Status};
use serde::Serialize;

use crate::{
    AnsweringModels, Identity, Log, Rated, Reason, Repeat, Unfit, repeats, scores::partial_deals,
};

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

/// The same for ratings, which also leave out what remains of a deal that lacks a leg.
pub fn judge_rated(logs: &[Log<'_, Rated>]) -> Vec<Option<LeftOut>> {
    let (mut reasons, models) = (judge(logs), AnsweringModels::of(logs));
    let leg = |(at, log): (usize, &Log<'_, Rated>)| match (log.content, log.id) {
        (Ok(Rated::Scores(game)), Some(id)) if reasons[at].is_none() => {
            Some((at, identified(game, &models.players(id))))
        }
        _ => None,
    };
    let (places, games): (Vec<_>, Vec<_>) = logs.iter().enumerate().filter_map(leg).unzip();
    for (at, _) in places.into_iter().zip(partial_deals(&games)).filter(|it| it.1) {
        let (problem, problem_data, other, player) = Default::default();
        let (file, why) = (logs[at].file.into(), Reason::Unpaired);
        reasons[at] = Some(LeftOut { file, why, problem, problem_data, other, player });
    }
    reasons
}

/// A game that counts.
pub(crate) struct Selected<'a, T> {
    pub log: Log<'a, T>,
    pub content: &'a T,
    /// By seat, as all the logs together tell them apart.
    pub players: Vec<Identity>,
}

/// What ratings need of a game, which names its players.
pub(crate) trait Seated: Clone {
    fn players_mut(&mut self) -> impl Iterator<Item = &mut Identity>;
}

impl<T> Selected<'_, T> {
    /// Some of its content, with each player as all the logs together tell them apart.
    pub fn identify<S: Seated>(&self, content: &S) -> S {
        identified(content, &self.players)
    }
}

fn identified<S: Seated>(content: &S, players: &[Identity]) -> S {
    let mut content = content.clone();
    for player in content.players_mut() {
        // Of a player's several seats, some may never have been answered for.
        let own = players.iter().filter(|known| known.is_asked_for_as(player));
        if let Some(known) = own.max_by_key(|known| known.answered_by.len()) {
            player.clone_from(known);
        }
    }
    content
}

/// The games that count, and the logs left out. The games are in order of their seeds' hashes, which
/// no file's name can change.
pub(crate) fn select<'a, T>(
    logs: impl IntoIterator<Item = Log<'a, T>>,
    judge: impl Fn(&[Log<'a, T>]) -> Vec<Option<LeftOut>>,
) -> (Vec<Selected<'a, T>>, Vec<LeftOut>) {
    let mut logs = Vec::from_iter(logs);
    logs.sort_by_key(|log| log.file);
    let (reasons, models) = (judge(&logs), AnsweringModels::of(&logs));
    let (mut kept, mut left_out) = (Vec::new(), Vec::new());
    for (log, reason) in logs.into_iter().zip(reasons) {
        if let (None, Ok(content)) = (&reason, log.content) {
            let players = log.id.map(|id| models.players(id)).unwrap_or_default();
            kept.push(Selected { log, content, players });
        }
        left_out.extend(reason);
    }
    kept.sort_by_key(|game| game.log.id);
    (kept, left_out)
}

/// The same, with only the content of each game.
pub(crate) fn select_contents<'a, T: Seated + 'a>(
    logs: impl IntoIterator<Item = Log<'a, T>>,
) -> (Vec<T>, Vec<LeftOut>) {
    let (kept, left_out) = select(logs, judge);
    (kept.iter().map(|game| game.identify(game.content)).collect(), left_out)
}
