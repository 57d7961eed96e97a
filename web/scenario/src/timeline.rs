//! The story as some eyes see it: one beat for each thing that they are told, gathered into parts.

use std::ops::Range;

use gyoji_scenario::{Event, Eyes, Mode, PLAYER, Phase, Story};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind<'a> {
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

/// Whether it is told by days and nights, with its cast in a ring.
pub fn has_votes(story: &Story) -> bool {
    let scenario = story.latest.scenario();
    !(scenario.vote_rules.is_empty() && scenario.powers.is_empty())
}

impl Beat {
    pub fn event<'a>(&self, story: &'a Story) -> Option<&'a Event> {
        story.history()[self.events.clone()].first().map(|told| &told.event)
    }

    pub fn kind<'a>(&self, story: &'a Story) -> Kind<'a> {
        match self.event(story) {
            None => Kind::Opening,
            Some(Event::Ended { .. }) => Kind::Ending,
            _ if has_votes(story) => {
                Kind::Phase(story.latest.scenario().phase(story.after(self.turn - 1)))
            }
            Some(Event::Moved { location }) => Kind::Place(location),
            _ => Kind::Place(&story.after(self.setting).location),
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
                (Kind::Phase(Phase::Talk), _) if !follows_count => false,
                (_, Kind::Phase(Phase::Talk | Phase::Vote)) => true,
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

    pub fn kind<'a>(&self, story: &'a Story, part: &Part) -> Kind<'a> {
        self.beats[part.beats.start].kind(story)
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
