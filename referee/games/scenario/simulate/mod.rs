//! A scenario's balance, from many games between built-in bots.

mod report;

use std::collections::BTreeMap;

use gyoji_core::Seed;
use gyoji_scenario::{
    Event, Play,
    bots::{Bot, play_out},
};

/// How one game went.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Course {
    /// `None` if it ran out of turns.
    goal: Option<String>,
    turns: u32,
    /// How often `resolve_vote` ran, by day or by night.
    counts: u32,
    /// The role of whoever died of the first count.
    first_dead: Option<String>,
}

#[derive(Clone, Copy, Default)]
struct Fortune {
    /// Games, so that two who share a role count once.
    wins: u64,
    survivors: u64,
}

/// Sums over games.
#[derive(Default)]
pub struct Tally {
    courses: BTreeMap<Course, u64>,
    roles: BTreeMap<String, Fortune>,
    members: BTreeMap<String, Fortune>,
}

impl Tally {
    /// Plays one game of the same set-up. `bots` are by seat.
    pub fn of_game(like: &Play, bots: &[Bot], seed: &Seed) -> Self {
        let (game, _) = play_out(like, bots, seed);
        let outcome = game.ending().expect("it was played out");
        let deaths = Vec::from_iter(game.history().iter().filter_map(|told| match &told.event {
            Event::Counted { died, .. } => Some(died.as_ref()),
            _ => None,
        }));
        let course = Course {
            goal: outcome.goal.clone(),
            turns: outcome.turns,
            counts: deaths.len() as u32,
            first_dead: deaths.first().and_then(|&died| outcome.roles.get(died?).cloned()),
        };
        let mut tally = Self { courses: [(course, 1)].into(), ..Self::default() };
        for (member, role) in &outcome.roles {
            let wins = outcome.winners.contains(member).into();
            let survivors = u64::from(!outcome.dead.contains(member));
            tally.members.insert(member.clone(), Fortune { wins, survivors });
            let shared = tally.roles.entry(role.clone()).or_default();
            *shared =
                Fortune { wins: shared.wins.max(wins), survivors: shared.survivors + survivors };
        }
        tally
    }

    pub fn plus(mut self, other: Self) -> Self {
        for (course, games) in other.courses {
            *self.courses.entry(course).or_default() += games;
        }
        for (sums, more) in [(&mut self.roles, other.roles), (&mut self.members, other.members)] {
            for (name, fortune) in more {
                let sum = sums.entry(name).or_default();
                sum.wins += fortune.wins;
                sum.survivors += fortune.survivors;
            }
        }
        self
    }
}
