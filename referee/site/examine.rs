//! Finding out what readers will get for each log, and what they will make of it.

use std::{path::Path, sync::Arc};

use gyoji_core::{Digest, Status, Verdict, sentence};
use gyoji_summary::{Draft, Record, hash_of};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Secrecy,
    hold::{Facts, Hold, hold},
    secrecy::Release,
};
use crate::{logs, plan::AtHand};

/// What is known of a log that readers get.
#[derive(Serialize, Deserialize)]
pub struct Shown {
    pub is_whole: bool,
    /// As `games.json` gives it, once the game is over.
    pub hash: Option<Digest>,
    pub record: Record,
    pub warning: Option<String>,
}

/// `T` is what is known of the log if readers get it.
pub struct Examined<T> {
    /// Of the file.
    pub hash: Digest,
    pub facts: Option<Facts>,
    pub outcome: Outcome<T>,
}

pub enum Outcome<T> {
    Shown(T),
    Held(Hold),
    LeftOut(String),
}

/// A [`Release`] without its bytes, so that a whole season is never in memory.
struct Replayed {
    is_whole: bool,
    hash: Option<Digest>,
    draft: Draft,
}

/// Reads one log. One that is held back is not replayed, so nothing of its game can reach a page.
pub fn read(path: &Path, secrecy: Secrecy) -> Result<Examined<Release>, String> {
    let file = logs::read(path)?;
    let (hash, facts) = (Digest::of(&file), Facts::of(&file));
    let outcome = match hold(path, facts, secrecy.trust_players) {
        Some(hold) => Outcome::Held(hold),
        None => secrecy.release(path, file).into(),
    };
    Ok(Examined { hash, facts, outcome })
}

/// Reads and replays logs on every core, and checks their seals in batches.
pub fn examine(
    paths: &[&Path],
    secrecy: Secrecy,
    at_hand: &AtHand,
) -> Vec<Result<Examined<Arc<Shown>>, String>> {
    let shrink = |Release { bytes, is_whole, draft }| {
        let hash = (draft.verdict.status != Status::Incomplete).then(|| hash_of(&bytes));
        Replayed { is_whole, hash, draft }
    };
    let logs = paths.par_iter().map(|&path| (path, read(path, secrecy).map(|it| it.map(shrink))));
    let mut logs = Vec::from_par_iter(logs);
    at_hand.judge(logs.iter_mut().filter_map(
        |(path, log)| match &mut log.as_mut().ok()?.outcome {
            Outcome::Shown(replayed) => Some((*path, &mut replayed.draft.verdict)),
            _ => None,
        },
    ));
    let finish = |path, Replayed { is_whole, hash, draft }| {
        let warning = warning_about(&draft.verdict);
        Arc::new(Shown { is_whole, hash, warning, record: draft.finish(at_hand.beside(path)) })
    };
    logs.into_iter().map(|(path, log)| Ok(log?.map(|replayed| finish(path, replayed)))).collect()
}

impl<T> Examined<T> {
    fn map<U>(self, change: impl FnOnce(T) -> U) -> Examined<U> {
        let outcome = match self.outcome {
            Outcome::Shown(shown) => Outcome::Shown(change(shown)),
            Outcome::Held(hold) => Outcome::Held(hold),
            Outcome::LeftOut(why) => Outcome::LeftOut(why),
        };
        Examined { hash: self.hash, facts: self.facts, outcome }
    }
}

impl<T> From<Result<T, String>> for Outcome<T> {
    fn from(released: Result<T, String>) -> Self {
        released.map_or_else(Self::LeftOut, Self::Shown)
    }
}

/// A forged log may be published, as an exhibit, but not unawares.
pub fn warning_about(Verdict { status, problem, .. }: &Verdict) -> Option<String> {
    let why = sentence(&problem.as_ref().filter(|_| !status.is_sound())?.message);
    Some(format!("is {}, and readers will be told so. {why}", status.name()))
}
