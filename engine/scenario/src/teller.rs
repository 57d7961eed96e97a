//! A beat in one short sentence, from what some eyes have been told by then.

use std::collections::BTreeMap;

use gyoji_core::{Message, excerpt, message};

use crate::{Event, Eyes, PartKind, Story, Timeline, model::title_or};

pub struct Teller<'a> {
    pub story: &'a Story,
    pub timeline: &'a Timeline,
    pub eyes: Eyes<'a>,
}

/// Whom each speaker of one part last said that they suspect.
#[derive(Default)]
pub struct Suspicions<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Suspicions<'a> {
    pub fn hear(&mut self, event: &'a Event) {
        if let Event::Said { who, suspect: Some(suspect), whisper: false, .. } = event {
            self.0.insert(who, suspect);
        }
    }

    /// The one whom more suspect than any other, and how many those are.
    pub fn foremost(&self) -> Option<(&'a str, usize)> {
        let mut tally = BTreeMap::<&str, usize>::new();
        self.0.values().for_each(|suspect| *tally.entry(suspect).or_default() += 1);
        let most = *tally.values().max()?;
        let mut leaders = tally.into_iter().filter(|&(_, accusers)| accusers == most);
        leaders.next().filter(|_| leaders.next().is_none())
    }
}

impl<'a> Teller<'a> {
    pub fn event(&self, beat: usize) -> Option<&'a Event> {
        self.timeline.beats[beat].event(self.story)
    }

    /// The role that a character had at a beat. It is a secret.
    pub fn role(&self, id: &str, beat: usize) -> Option<&'a str> {
        let state = self.story.after(self.timeline.beats[beat].turn.saturating_sub(1));
        state.role(self.story.latest.scenario(), id)
    }

    /// With the role, for a reader who sees everything.
    pub fn name(&self, id: &str, beat: usize) -> Message {
        let name = excerpt(self.story.latest.scenario().name_of(id));
        match self.role(id, beat).filter(|_| self.eyes == Eyes::Everything) {
            Some(role) => {
                message!("scenario.moment.character", "{name} ({role})", name, role = excerpt(role))
            }
            None => Message::verbatim(name),
        }
    }

    /// `None` if there is nothing to say of it.
    pub fn account(&self, beat: usize) -> Option<Message> {
        let part = self.timeline.part_of(beat);
        Some(match (self.event(beat)?, self.timeline.kind(self.story, part)) {
            (Event::Ended { goal: None, .. }, _) => {
                message!("scenario.moment.no_ending", "The game runs out of turns.")
            }
            (Event::Ended { title, .. }, _) => Message::verbatim(excerpt(title)),
            (Event::Counted { died, open }, _) => self.count(beat, died.as_deref(), *open),
            (_, PartKind::Place(id)) => {
                let place = self.story.latest.scenario().locations.get(id);
                Message::verbatim(excerpt(title_or(place.map_or("", |place| &place.title), id)))
            }
            (Event::Said { who, .. }, _) => {
                let mut suspicions = Suspicions::default();
                (part.beats.start..=beat)
                    .filter_map(|it| self.event(it))
                    .for_each(|it| suspicions.hear(it));
                match suspicions.foremost() {
                    Some((id, accusers @ 2..)) => self.suspicion(beat, id, accusers),
                    _ => message!(
                        "scenario.moment.speaks",
                        "{name} has the floor.",
                        name = self.name(who, beat)
                    ),
                }
            }
            _ => return None,
        })
    }

    pub fn suspicion(&self, beat: usize, id: &str, accusers: usize) -> Message {
        message!(
            "scenario.moment.suspected",
            "{accusers} players suspect {name}.",
            name = self.name(id, beat),
            accusers
        )
    }

    fn count(&self, beat: usize, died: Option<&str>, is_open: bool) -> Message {
        let Some(id) = died else { return message!("scenario.moment.no_loss", "Nobody is lost.") };
        let name = self.name(id, beat);
        if !is_open {
            return message!("scenario.moment.taken", "{name} is gone.", name);
        }
        let earlier = (self.timeline.part_of(beat).beats.start..beat).rev();
        let mut counts = earlier.filter(|&it| matches!(self.event(it), Some(Event::Ballot { .. })));
        let told =
            counts.next().into_iter().flat_map(|it| self.timeline.told(self.story, self.eyes, it));
        let targets = Vec::from_iter(told.filter_map(|told| match &told.event {
            Event::Ballot { target, .. } => Some(target),
            _ => None,
        }));
        message!(
            "scenario.moment.voted_out",
            "{name} is voted out, with {votes} of {ballots vote}.",
            name,
            votes = targets.iter().filter(|&&target| target == id).count(),
            ballots = targets.len()
        )
    }
}
