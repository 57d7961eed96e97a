//! The conversation: a view's events as lines to read, each given once.

use std::cmp::Reverse;

use gyoji_scenario::{Event, Phase, Report, Scenario, View, model::Language, words};
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Line {
    Heading {
        text: String,
        phase: Phase,
    },
    /// `asides` are the accusation and the claim that went with it.
    Speech {
        who: String,
        name: String,
        text: String,
        asides: Vec<String>,
        whisper: bool,
    },
    /// The narrator's words, which nothing has checked.
    Narration {
        text: String,
    },
    /// The author's words.
    Scene {
        text: String,
    },
    /// The ballots of one count, the most-voted first.
    Tally {
        secret: bool,
        rows: Vec<Votes>,
    },
    /// What the engine did, for all to see.
    Fact {
        text: String,
    },
    /// The same, but told to few.
    Secret {
        text: String,
    },
    /// The upshot of a count.
    Fate {
        text: String,
    },
    /// From the referee, and no part of the story.
    Note {
        text: String,
    },
}

#[derive(Serialize)]
pub struct Votes {
    pub target: String,
    pub voters: Vec<String>,
}

#[derive(Default)]
pub struct Follower {
    seen: Vec<Event>,
}

impl Follower {
    pub fn catch_up(&mut self, view: &View<'_>, names: &Scenario) -> Vec<Line> {
        lines(&self.fresh(&view.news), names)
    }

    /// At a table, speech is told before its turn closes, and other events may then come between.
    fn fresh<'a>(&mut self, news: &[&'a Event]) -> Vec<&'a Event> {
        let same = self.seen.iter().zip(news).take_while(|&(old, &new)| old == new).count();
        let mut told_early = self.seen.split_off(same);
        self.seen.extend(news[same..].iter().copied().cloned());
        let mut fresh = news[same..].to_vec();
        fresh.retain(|&event| {
            told_early
                .iter()
                .position(|told| told == event)
                .map(|at| told_early.remove(at))
                .is_none()
        });
        fresh
    }
}

pub fn lines(events: &[&Event], names: &Scenario) -> Vec<Line> {
    let is_ballot = |event: &Event| matches!(event, Event::Ballot { .. });
    let runs = events.chunk_by(|a, b| is_ballot(a) && is_ballot(b));
    let lines = runs.filter_map(|run| match run[0] {
        Event::Ballot { secret, .. } => Some(tally(run, *secret, names)),
        event => line(event, names, names.language),
    });
    lines.collect()
}

fn tally(ballots: &[&Event], secret: bool, names: &Scenario) -> Line {
    let mut piles = Vec::<(&str, Vec<String>)>::new();
    for ballot in ballots {
        let Event::Ballot { voter, target, .. } = ballot else { continue };
        let voter = names.name_of(voter).to_owned();
        match piles.iter_mut().find(|(id, _)| id == target) {
            Some((_, voters)) => voters.push(voter),
            None => piles.push((target, vec![voter])),
        }
    }
    piles.sort_by_key(|(_, voters)| Reverse(voters.len()));
    let row = |(id, voters)| Votes { target: names.name_of(id).into(), voters };
    Line::Tally { secret, rows: piles.into_iter().map(row).collect() }
}

fn line(event: &Event, names: &Scenario, language: Language) -> Option<Line> {
    let text = words::event(event, names, language).trim().to_owned();
    Some(match event {
        Event::Said { who, text, suspect, report, whisper } => {
            let claim = report.as_ref().map(|Report { target, shows }| {
                let target = names.name_of(target);
                tr!(
                    language,
                    "claims that {target} shows as {shows}",
                    "{target}は「{shows}」と主張"
                )
            });
            let accusation = suspect.as_ref().map(|id| {
                let suspect = names.name_of(id);
                tr!(language, "accuses {suspect}", "{suspect}を疑う")
            });
            Line::Speech {
                who: who.clone(),
                name: names.name_of(who).into(),
                text: text.clone(),
                asides: claim.into_iter().chain(accusation).collect(),
                whisper: *whisper,
            }
        }
        Event::Narrated { .. } => Line::Narration { text },
        Event::Scene { .. } => Line::Scene { text },
        Event::Ended { narration, .. } if !narration.is_empty() => {
            Line::Scene { text: narration.trim().into() }
        }
        // The question gives the one, and the board the other.
        Event::Suggested { .. } | Event::Ended { goal: Some(_), .. } => return None,
        Event::Chose { .. } | Event::Inspected { .. } | Event::Protected { .. } => {
            Line::Secret { text }
        }
        Event::Counted { .. } => Line::Fate { text },
        // The referee tells of it in a note, since only the referee knows why.
        Event::NotTaken => return None,
        _ => Line::Fact { text },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_told_early_is_not_told_again_but_a_true_repeat_is() {
        let [a, b, c] = ["a", "b", "c"].map(|text| Event::Scene { text: text.into() });
        let mut follower = Follower::default();
        assert_eq!(follower.fresh(&[&a, &c]), [&a, &c]);
        assert_eq!(follower.fresh(&[&a, &b, &c, &c]), [&b, &c]);
        assert!(follower.fresh(&[&a, &b, &c, &c]).is_empty());
    }
}
