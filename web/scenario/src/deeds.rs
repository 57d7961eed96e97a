//! What the characters have done to each other in the part that the reader is in.

use std::{cmp::Reverse, collections::BTreeMap};

use gyoji_scenario::{Event, PartKind, Phase, model::Ability};

use crate::scene::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Deed {
    Suspect,
    Vote,
    Inspect,
    Protect,
    Hunt,
}

/// The latest target of each character's deeds.
pub fn deeds(scene: &Scene) -> BTreeMap<(Deed, &str), &str> {
    let (powers, kind) = (&scene.story.latest.scenario().powers, scene.kind());
    let mut deeds = BTreeMap::new();
    for event in scene.so_far() {
        let (deed, who, target) = match event {
            Event::Said { who, suspect: Some(target), .. }
                if kind == PartKind::Phase(Phase::Talk) =>
            {
                (Deed::Suspect, who, target)
            }
            Event::Ballot { voter, target, secret: true } => (Deed::Hunt, voter, target),
            Event::Ballot { voter, target, secret: false } => (Deed::Vote, voter, target),
            Event::Inspected { who, target, .. } => (Deed::Inspect, who, target),
            Event::Protected { who, target, .. } => (Deed::Protect, who, target),
            Event::Chose { who, choice, target } => match powers.get(choice) {
                Some(power) if power.ability == Ability::Protect => (Deed::Protect, who, target),
                Some(_) => (Deed::Inspect, who, target),
                None if kind == PartKind::Phase(Phase::Night) => (Deed::Hunt, who, target),
                None => (Deed::Vote, who, target),
            },
            _ => continue,
        };
        deeds.insert((deed, who.as_str()), target.as_str());
    }
    deeds
}

/// The targets of some ballots, each with its voters, the most-voted first.
pub fn tally<'a>(events: impl Iterator<Item = &'a Event>) -> Vec<(&'a str, Vec<&'a str>)> {
    let mut voters = BTreeMap::<_, Vec<_>>::new();
    for event in events {
        if let Event::Ballot { voter, target, .. } = event {
            voters.entry(target.as_str()).or_default().push(voter.as_str());
        }
    }
    let mut tally = Vec::from_iter(voters);
    tally.sort_by_key(|(_, voters)| Reverse(voters.len()));
    tally
}
