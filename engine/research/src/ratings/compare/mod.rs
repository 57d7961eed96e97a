//! How much better one player, or one condition, did than another on the same seeds.

mod arm;
mod paired;

use std::collections::{BTreeMap, BTreeSet};

use gyoji_core::{Digest, Standing};
use serde::Serialize;

use super::{Profile, pools::Field};
use crate::{Identity, LeftOut, Log, Rated, judge_rated, labels, selection::select};
use arm::Choice;
pub use paired::{Measure, Paired};

/// The games that count, of the logs that hold to a plan.
pub struct PlannedGames {
    /// By plan, and by the document of that plan which lists them. Each has its seed's hash.
    by_plan: BTreeMap<Digest, BTreeMap<Digest, Vec<(Digest, Rated)>>>,
    /// How many would count, but name no plan or have none at hand.
    pub unplanned: u32,
    pub left_out: Vec<LeftOut>,
}

#[derive(Debug, Serialize)]
pub struct Comparison {
    pub plan: Digest,
    pub arms: [Arm; 2],
    #[serde(flatten)]
    pub paired: Paired,
}

/// One of the two that are compared.
#[derive(Debug, Serialize)]
pub struct Arm {
    pub name: String,
    pub is_condition: bool,
    pub players: Vec<Profile>,
}

/// Why two cannot be compared.
#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    NoGame,
    NoPlan,
    /// With the labels and the conditions that there are.
    Unknown {
        name: String,
        players: Vec<String>,
        conditions: Vec<String>,
    },
    /// With the labels of those that answer to the name.
    Ambiguous {
        name: String,
        players: Vec<String>,
    },
    /// This player is in both.
    Overlap(String),
    NoSharedSeed,
    SeveralPlans(Vec<Digest>),
}

impl Field for Rated {
    fn seats(&self) -> impl Iterator<Item = (&Identity, Option<u64>)> {
        let seats: Vec<_> = match self {
            Self::Order(contest) => contest.seats().collect(),
            Self::Teams(contest) => contest.seats().collect(),
            Self::Duel(duel) => duel.contest.seats().collect(),
            Self::Scores(game) => game.contest.seats().collect(),
        };
        seats.into_iter()
    }
}

impl PlannedGames {
    pub fn of<'a>(logs: impl IntoIterator<Item = Log<'a, Rated>>) -> Self {
        let (kept, left_out) = select(logs, judge_rated);
        let mut games = Self { by_plan: BTreeMap::new(), unplanned: 0, left_out };
        for game in kept {
            let verdict = game.log.verdict;
            let plan =
                verdict.plan.as_ref().filter(|_| verdict.claims.plan.status == Standing::Holds);
            let Some((plan, id)) = plan.zip(game.log.id) else {
                games.unplanned += 1;
                continue;
            };
            let own = games.by_plan.entry(plan.place.digest).or_default();
            own.entry(plan.place.document)
                .or_default()
                .push((id.seed, game.identify(game.content)));
        }
        games
    }

    /// Each name is a player's or a condition's. `worth_finding` is as for [`Paired::of`].
    pub fn compare(
        &self,
        names: [&str; 2],
        worth_finding: Option<f64>,
    ) -> Result<Comparison, Refusal> {
        if self.by_plan.is_empty() {
            return Err(if self.unplanned == 0 { Refusal::NoGame } else { Refusal::NoPlan });
        }
        let all = self.by_plan.values().flat_map(BTreeMap::values).flatten();
        let labels = labels(all.flat_map(|(_, game)| game.players()));
        let choices = [Choice::named(names[0], &labels)?, Choice::named(names[1], &labels)?];
        if let Some(both) = choices[0].players.intersection(&choices[1].players).next() {
            return Err(Refusal::Overlap(labels[both].clone()));
        }
        let arm_of = |player: &Identity| choices.iter().position(|it| it.players.contains(player));
        // Games from before an amendment brought one of them in say nothing of a league of both.
        let has_both = |games: &&Vec<(Digest, Rated)>| {
            let players = || games.iter().flat_map(|(_, game)| game.players());
            [0, 1].into_iter().all(|arm| players().any(|player| arm_of(player) == Some(arm)))
        };
        let found = self.by_plan.iter().filter_map(|(&plan, documents)| {
            let games = Vec::from_iter(documents.values().filter(has_both).flatten().cloned());
            let paired = Paired::of(&games, arm_of, worth_finding)?;
            Some((plan, games, paired))
        });
        let mut found = Vec::from_iter(found);
        if found.len() > 1 {
            return Err(Refusal::SeveralPlans(found.iter().map(|it| it.0).collect()));
        }
        let (plan, games, paired) = found.pop().ok_or(Refusal::NoSharedSeed)?;
        let profiles = Profile::of_all(&Vec::from_iter(games.iter().map(|it| &it.1)), &labels);
        let among = |players: &BTreeSet<&Identity>| {
            players.iter().filter_map(|player| profiles.get(player).cloned()).collect()
        };
        let arms = choices.map(|Choice { name, is_condition, players }| Arm {
            name,
            is_condition,
            players: among(&players),
        });
        Ok(Comparison { plan, arms, paired })
    }
}
