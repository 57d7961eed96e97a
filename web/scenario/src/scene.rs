//! All that the reader knows at one moment. Views ask this, and not the story, for anything secret.

use std::{cell::OnceCell, collections::BTreeMap, ops::Range};

use gyoji_scenario::{Event, Eyes, Outcome, Story, Told, View, model::Language};

use crate::{
    cursor::{Cursor, Reading},
    people::{Sight, roster},
    timeline::{Kind, Part, has_votes},
};

pub struct Scene<'a> {
    pub cursor: Cursor,
    pub reading: &'a Reading,
    pub story: &'a Story,
    pub eyes: Eyes<'a>,
    pub roster: Vec<&'a str>,
    pub has_ring: bool,
    pub part: &'a Part,
    pub kind: Kind<'a>,
    /// Once the reader has got there.
    pub ending: Option<&'a Outcome>,
    /// How many records have been told whole.
    pub records: usize,
    view: OnceCell<View<'a>>,
}

/// How and when a character was lost.
#[derive(Clone, Copy)]
pub struct Fate {
    pub day: u32,
    pub is_voted_out: bool,
}

impl<'a> Scene<'a> {
    pub fn new(cursor: Cursor, reading: &'a Reading) -> Self {
        let (story, timeline, index) = (&reading.log.story, &*reading.timeline, reading.index);
        let (beat, part) = (&timeline.beats[index], timeline.part_of(index));
        let kind = timeline.kind(story, part);
        let next = timeline.beats.get(index + 1);
        let goes_on =
            next.is_some_and(|next| next.turn == beat.turn && next.kind(story) != Kind::Ending);
        Self {
            cursor,
            reading,
            story,
            eyes: reading.sight.eyes(story),
            roster: roster(story),
            has_ring: has_votes(story),
            part,
            kind,
            ending: story.outcome.as_ref().filter(|_| kind == Kind::Ending),
            records: beat.turn - usize::from(goes_on),
            view: OnceCell::new(),
        }
    }

    pub fn language(&self) -> Language {
        if self.reading.setting.language.is_some() { Language::Ja } else { Language::En }
    }

    pub fn sees_all(&self) -> bool {
        self.reading.sight == Sight::Everything
    }

    /// Whether the reader may be shown what only this seat of the log was told, or thought.
    pub fn may_read(&self, seat: usize) -> bool {
        let character = self.story.latest.setup().character(seat);
        self.sees_all() || character.map(Eyes::Character) == Some(self.eyes)
    }

    pub fn view(&self) -> &View<'a> {
        self.view.get_or_init(|| self.story.view(self.records, self.eyes))
    }

    pub fn role(&self, id: &str) -> Option<&'a str> {
        match self.ending {
            Some(outcome) => outcome.roles.get(id).map(String::as_str),
            None => self.view().cast.iter().find(|figure| figure.id == id)?.role,
        }
    }

    /// What these eyes are told at one beat.
    pub fn told(&self, beat: usize) -> impl Iterator<Item = &'a Told> + use<'a> {
        let (events, eyes) = (self.reading.timeline.beats[beat].events.clone(), self.eyes);
        self.story.history()[events].iter().filter(move |told| eyes.see(told))
    }

    /// The beats of this part that the reader has come to.
    pub fn so_far(&self) -> Range<usize> {
        self.part.beats.start..self.reading.index + 1
    }

    pub fn events(&self, beats: Range<usize>) -> impl Iterator<Item = &'a Event> {
        beats.flat_map(|beat| self.told(beat)).map(|told| &told.event)
    }

    pub fn past(&self) -> impl Iterator<Item = &'a Event> {
        self.events(0..self.reading.index + 1)
    }

    pub fn fates(&self) -> BTreeMap<&'a str, Fate> {
        let mut fates = BTreeMap::new();
        for beat in 0..=self.reading.index {
            if let Some(Told { event: Event::Counted { died: Some(who), open }, .. }) =
                self.told(beat).next()
            {
                let day = self.reading.timeline.part_of(beat).day;
                fates.insert(who.as_str(), Fate { day, is_voted_out: *open });
            }
        }
        fates
    }

    /// An author's effects can kill too, with no count.
    pub fn is_gone(&self, id: &str, fates: &BTreeMap<&str, Fate>) -> bool {
        fates.contains_key(id) || self.view().cast.iter().any(|one| one.id == id && !one.alive)
    }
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
    tally.sort_by_key(|(_, voters)| usize::MAX - voters.len());
    tally
}
