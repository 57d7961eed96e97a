//! Which players a name stands for.

use std::collections::BTreeSet;

use super::Refusal;
use crate::{Identity, ratings::pools::Labels};

/// Before a name, it says that a condition is meant, though a player has that name too.
const CONDITION: &str = "condition:";

pub struct Choice<'a> {
    pub name: String,
    pub is_condition: bool,
    pub players: BTreeSet<&'a Identity>,
}

impl<'a> Choice<'a> {
    /// Letter case counts only where it tells two apart.
    pub fn named(wanted: &str, labels: &Labels<'a>) -> Result<Self, Refusal> {
        let exactly = Self::matching(wanted, labels, str::to_owned)?;
        let found = exactly
            .map_or_else(|| Self::matching(wanted, labels, str::to_lowercase), |it| Ok(Some(it)))?;
        found.ok_or_else(|| Refusal::Unknown {
            name: wanted.into(),
            players: labels.values().cloned().collect(),
            conditions: Vec::from_iter(conditions(labels).into_iter().cloned()),
        })
    }

    fn matching(
        wanted: &str,
        labels: &Labels<'a>,
        fold: fn(&str) -> String,
    ) -> Result<Option<Self>, Refusal> {
        let folded = fold(wanted);
        let ambiguous = |players| Refusal::Ambiguous { name: wanted.into(), players };
        for by_label in [true, false] {
            let is_called = |&(player, label): &(&&Identity, &String)| {
                fold(if by_label { label } else { &player.name }) == folded
            };
            match Vec::from_iter(labels.iter().filter(is_called))[..] {
                [] => {}
                [(&player, label)] => {
                    let (name, players) = (label.clone(), BTreeSet::from([player]));
                    return Ok(Some(Self { name, is_condition: false, players }));
                }
                ref several => {
                    return Err(ambiguous(several.iter().map(|it| it.1.clone()).collect()));
                }
            }
        }
        let folded = folded.strip_prefix(CONDITION).unwrap_or(&folded);
        match Vec::from_iter(conditions(labels).into_iter().filter(|it| fold(it) == folded))[..] {
            [] => Ok(None),
            [name] => {
                let players = labels.keys().filter(|it| it.condition.as_ref() == Some(name));
                let (name, players) = (name.clone(), players.copied().collect());
                Ok(Some(Self { name, is_condition: true, players }))
            }
            ref several => Err(ambiguous(several.iter().copied().cloned().collect())),
        }
    }
}

fn conditions<'a>(labels: &Labels<'a>) -> BTreeSet<&'a String> {
    labels.keys().filter_map(|player| player.condition.as_ref()).collect()
}
