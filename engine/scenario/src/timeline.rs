//! The story as some eyes see it: one beat for each thing that they are told, gathered into parts.

use std::ops::Range;

use crate::{Event, Eyes, Mode, PLAYER, Phase, Story, Told};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind<'a> {
    Opening,
    Phase(Phase),
    /// A scenario without votes is told place by place.
    Place(&'a str),
    Ending,
}

pub struct Part {
    /// Each talk or vote after a night begins a new day. An opening night is of day 0.
    pub day: u32,
    pub beats: Range<usize>,
}

pub struct Beat {
    /// The record that it is of, or 0 for the opening.
    pub turn: usize,
    /// Into the game's history. Only the ballots of a count share a beat.
    pub events: Range<usize>,
    pub part: usize,
    /// The record whose state says where it is set.
    setting: usize,
}

pub struct Timeline {
    pub beats: Vec<Beat>,
    pub parts: Vec<Part>,
}

impl Beat {
    pub fn event<'a>(&self, story: &'a Story) -> Option<&'a Event> {
        story.history()[self.events.clone()].first().map(|told| &told.event)
    }

    pub fn kind<'a>(&self, story: &'a Story) -> PartKind<'a> {
        match self.event(story) {
            None => PartKind::Opening,
            Some(Event::Ended { .. }) => PartKind::Ending,
            _ if story.has_votes() => {
                PartKind::Phase(story.latest.scenario().phase(story.after(self.turn - 1)))
            }
            Some(Event::Moved { location }) => PartKind::Place(location),
            _ => PartKind::Place(&story.after(self.setting).location),
        }
    }
}

impl Timeline {
    pub fn new(story: &Story, eyes: Eyes<'_>) -> Self {
        let opening = Beat { turn: 0, events: 0..0, part: 0, setting: 0 };
        let mut all = Self { beats: vec![opening], parts: vec![Part { day: 0, beats: 0..1 }] };
        let (mut first, mut follows_count) = (0, false);
        let is_bystander = story.latest.mode() == Mode::Narrated
            && matches!(eyes, Eyes::Character(id) if id != PLAYER);
        for (turn, chapter) in (1..).zip(&story.chapters) {
            let events = story.events(chapter);
            let counts = events.iter().any(|told| matches!(told.event, Event::Counted { .. }));
            let is_night = story.latest.scenario().phase(story.after(turn - 1)) == Phase::Night;
            let mut setting = turn - 1;
            for (index, told) in (first..).zip(events).filter(|(_, told)| eyes.see(told)) {
                let last = all.beats.last_mut().expect("there is an opening");
                match told.event {
                    Event::Triggered { .. } => continue,
                    // The count tells it again in a moment.
                    Event::Chose { .. } if counts => continue,
                    // A night goes on past its first turn only for a protagonist who has a choice
                    // to make, so a step that came before the count would tell of their role.
                    Event::Chose { .. } if is_night && is_bystander => continue,
                    // Only a verified log has an ending.
                    Event::Ended { .. } if story.outcome.is_none() => continue,
                    Event::Ballot { .. }
                        if matches!(last.event(story), Some(Event::Ballot { .. })) =>
                    {
                        last.events.end = index + 1;
                        continue;
                    }
                    Event::Moved { .. } => setting = turn,
                    _ => {}
                }
                let beat = Beat { turn, events: index..index + 1, part: 0, setting };
                all.push(story, beat, std::mem::take(&mut follows_count));
            }
            first += events.len();
            follows_count |= counts;
        }
        all
    }

    fn push(&mut self, story: &Story, mut beat: Beat, follows_count: bool) {
        let (index, kind) = (self.beats.len(), beat.kind(story));
        let before = self.beats[index - 1].kind(story);
        let part = self.parts.last_mut().expect("there is an opening");
        if kind == before && !follows_count {
            part.beats.end = index + 1;
        } else {
            let dawns = match (before, kind) {
                (PartKind::Phase(Phase::Talk), _) if !follows_count => false,
                (_, PartKind::Phase(Phase::Talk | Phase::Vote)) => true,
                _ => false,
            };
            let day = part.day + u32::from(dawns);
            self.parts.push(Part { day, beats: index..index + 1 });
        }
        beat.part = self.parts.len() - 1;
        self.beats.push(beat);
    }

    pub fn last(&self) -> usize {
        self.beats.len() - 1
    }

    pub fn part_of(&self, index: usize) -> &Part {
        &self.parts[self.beats[index].part]
    }

    pub fn kind<'a>(&self, story: &'a Story, part: &Part) -> PartKind<'a> {
        self.beats[part.beats.start].kind(story)
    }

    /// What is told at one beat. `eyes` are those that the timeline was made for.
    pub fn told<'a>(
        &self,
        story: &'a Story,
        eyes: Eyes<'a>,
        beat: usize,
    ) -> impl Iterator<Item = &'a Told> + use<'a> {
        story.history()[self.beats[beat].events.clone()].iter().filter(move |told| eyes.see(told))
    }

    /// The parts that a reader at the beat `reached` may be offered. Whether the last day has a
    /// night says who won, and the places to come say where the story leads, so those must wait.
    pub fn calendar(&self, story: &Story, reached: usize) -> impl Iterator<Item = usize> {
        let last_day = self.part_of(self.last()).day;
        (0..self.parts.len()).filter(move |&index| {
            let part = &self.parts[index];
            let tells = match self.kind(story, part) {
                PartKind::Phase(Phase::Night) => part.day == last_day,
                PartKind::Place(_) => true,
                _ => false,
            };
            !tells || part.beats.start <= reached
        })
    }

    /// The beats of a turn. Where these eyes see none, it is empty and lies where they would.
    pub fn of_turn(&self, turn: usize) -> Range<usize> {
        self.beats.partition_point(|beat| beat.turn < turn)
            ..self.beats.partition_point(|beat| beat.turn <= turn)
    }

    /// The last beat that is no later than one of another timeline.
    pub fn nearest(&self, other: &Beat) -> usize {
        let is_later = |beat: &Beat| beat.turn > 0 && beat.events.start >= other.events.end;
        self.beats.partition_point(|beat| !is_later(beat)) - 1
    }
}
