//! The moments on which a game turned. They give away roles and the ending.

use std::cmp::Reverse;

use gyoji_core::{Message, excerpt, message};

use crate::{
    Event, KeyMoment, Role,
    teller::{Suspicions, Teller},
};

/// So many must suspect one character before that is news.
const ACCUSERS_MIN: usize = 3;

/// From the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Suspicion,
    Loss,
    Unmasking,
    LossOfPower,
    LossOfHunter,
    Ending,
}

/// The most telling first.
pub fn find(teller: &Teller<'_>) -> Vec<KeyMoment> {
    let mut found = Vec::new();
    for part in &teller.timeline.parts {
        let (mut suspicions, mut suspected) = (Suspicions::default(), None);
        for beat in part.beats.clone() {
            let Some(event) = teller.event(beat) else { continue };
            suspicions.hear(event);
            if let Some((id, accusers @ ACCUSERS_MIN..)) = suspicions.foremost()
                && suspected.replace(id) != Some(id)
            {
                let words = teller.suspicion(beat, id, accusers);
                found.push((Weight::Suspicion, KeyMoment { beat, words }));
            }
            found.extend(
                weigh(teller, beat, event)
                    .map(|(weight, words)| (weight, KeyMoment { beat, words })),
            );
        }
    }
    found.sort_by_key(|&(weight, _)| Reverse(weight));
    found.into_iter().map(|(_, moment)| moment).collect()
}

fn weigh(teller: &Teller<'_>, beat: usize, event: &Event) -> Option<(Weight, Message)> {
    let name = |id: &str| teller.name(id, beat);
    let role = |id: &str| teller.story.latest.public().roles.get(teller.role(id, beat)?);
    let is = |id: &str, test: fn(&Role) -> bool| role(id).is_some_and(test);
    let unmasking = match event {
        Event::Ended { .. } => return Some((Weight::Ending, teller.account(beat)?)),
        Event::Counted { died: Some(id), .. } => {
            let weight = if is(id, |role| role.hunts) {
                Weight::LossOfHunter
            } else if is(id, |role| role.inspects || role.protects) {
                Weight::LossOfPower
            } else {
                Weight::Loss
            };
            return Some((weight, teller.account(beat)?));
        }
        Event::Saved { who } => {
            message!("scenario.moment.saved", "{name} is protected, and lives.", name = name(who))
        }
        Event::Inspected { who, target, .. } if is(target, |role| role.hunts) => message!(
            "scenario.moment.inspected",
            "{name} inspects {target}.",
            name = name(who),
            target = name(target)
        ),
        Event::Claimed { who, role } if teller.role(who, beat) != Some(role) => message!(
            "scenario.moment.false_claim",
            "{name} falsely claims the role of {role}.",
            name = name(who),
            role = excerpt(role)
        ),
        _ => return None,
    };
    Some((Weight::Unmasking, unmasking))
}
