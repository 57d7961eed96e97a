//! All that the reader knows at one beat. Views ask this, and not the story, for anything secret.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::Arc,
};

use gyoji_scenario::{
    Event, Eyes, Mode, Outcome, PLAYER, Part, PartKind, Phase, Story, Timeline, Told, View,
    transcript::NARRATOR,
};

/// The reader's choice of [`Eyes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sight {
    Onlooker,
    /// Into the [`roster`].
    Seat(usize),
    Everything,
}

impl Sight {
    pub fn eyes(self, story: &Story) -> Eyes<'_> {
        match self {
            Self::Onlooker => Eyes::Onlooker,
            Self::Seat(seat) => Eyes::Character(roster(story)[seat]),
            Self::Everything => Eyes::Everything,
        }
    }
}

/// Those through whose eyes the game can be seen. Whoever has a seat in the log has that number
/// here: at a table the members of the deal, and with a narrator the protagonist.
pub fn roster(story: &Story) -> Vec<&str> {
    let scenario = story.latest.scenario();
    let mut ids = Vec::from_iter(scenario.members().iter().map(String::as_str));
    if ids.is_empty() {
        ids.extend(scenario.characters.keys().map(String::as_str));
    }
    if story.latest.mode() == Mode::Narrated {
        ids.retain(|&id| id != PLAYER);
        ids.insert(0, PLAYER);
    }
    ids
}

/// How and when a character was lost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fate {
    pub day: u32,
    pub is_voted_out: bool,
}

pub struct Scene {
    pub story: Arc<Story>,
    pub timeline: Arc<Timeline>,
    pub sight: Sight,
    /// Into the timeline's beats.
    pub index: usize,
    /// By character, those that the reader knows.
    pub roles: Arc<BTreeMap<String, String>>,
    pub fates: BTreeMap<String, Fate>,
    /// An author's effects can kill too, with no count.
    gone: BTreeSet<String>,
}

impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.timeline, &other.timeline) && self.index == other.index
    }
}

impl Scene {
    pub fn new(story: Arc<Story>, timeline: Arc<Timeline>, sight: Sight, index: usize) -> Self {
        let (roles, fates, gone) = Default::default();
        let bare = Self { story, timeline, sight, index, roles, fates, gone };
        let fate = |beat: usize| match bare.event(beat)? {
            Event::Counted { died: Some(who), open } => Some((
                who.clone(),
                Fate { day: bare.timeline.part_of(beat).day, is_voted_out: *open },
            )),
            _ => None,
        };
        let (fates, cast) = (BTreeMap::from_iter((0..=index).filter_map(fate)), bare.view().cast);
        let dead = cast.iter().filter(|one| !one.alive).map(|one| one.id.to_owned());
        let gone = dead.chain(fates.keys().cloned()).collect();
        let roles = match bare.ending() {
            Some(outcome) => outcome.roles.clone(),
            None => cast.iter().filter_map(|one| Some((one.id.into(), one.role?.into()))).collect(),
        };
        Self { roles: Arc::new(roles), fates, gone, ..bare }
    }

    pub fn eyes(&self) -> Eyes<'_> {
        self.sight.eyes(&self.story)
    }

    pub fn sees_all(&self) -> bool {
        self.sight == Sight::Everything
    }

    pub fn turn(&self) -> usize {
        self.timeline.beats[self.index].turn
    }

    pub fn part(&self) -> &Part {
        self.timeline.part_of(self.index)
    }

    pub fn kind(&self) -> PartKind<'_> {
        self.timeline.kind(&self.story, self.part())
    }

    /// Once the reader has got there.
    pub fn ending(&self) -> Option<&Outcome> {
        self.story.outcome.as_ref().filter(|_| self.kind() == PartKind::Ending)
    }

    /// How many records have been told whole.
    pub fn records(&self) -> usize {
        let next = self.timeline.beats.get(self.index + 1);
        let goes_on = next.is_some_and(|next| {
            next.turn == self.turn() && next.kind(&self.story) != PartKind::Ending
        });
        self.turn() - usize::from(goes_on)
    }

    pub fn view(&self) -> View<'_> {
        self.story.view(self.records(), self.eyes())
    }

    /// Whether the reader may be shown what only this seat of the log was told, or thought.
    pub fn may_read(&self, seat: usize) -> bool {
        let character = self.story.latest.setup().character(seat);
        self.sees_all() || character.map(Eyes::Character) == Some(self.eyes())
    }

    /// A character's number in the ring.
    pub fn seat(&self, id: &str) -> Option<usize> {
        roster(&self.story).iter().position(|&one| one == id)
    }

    pub fn is_gone(&self, id: &str) -> bool {
        self.gone.contains(id)
    }

    pub fn has_won(&self, id: &str) -> bool {
        self.ending().is_some_and(|outcome| outcome.winners.iter().any(|one| one == id))
    }

    /// The first thing that is told at a beat.
    pub fn event(&self, beat: usize) -> Option<&Event> {
        self.timeline.beats[beat].event(&self.story)
    }

    pub fn told(&self, beat: usize) -> impl Iterator<Item = &Told> {
        self.timeline.told(&self.story, self.eyes(), beat)
    }

    pub fn events(&self, beats: Range<usize>) -> impl Iterator<Item = &Event> {
        let eyes = self.eyes();
        beats
            .flat_map(move |beat| self.timeline.told(&self.story, eyes, beat))
            .map(|told| &told.event)
    }

    /// What has been told in this part, as far as the reader has come.
    pub fn so_far(&self) -> impl Iterator<Item = &Event> {
        self.events(self.part().beats.start..self.index + 1)
    }

    /// Which round of a table's talk a beat is in, counting from 1.
    pub fn round(&self, beat: usize) -> Option<usize> {
        let (beats, part) = (&self.timeline.beats, self.timeline.part_of(beat));
        let is_talk = self.timeline.kind(&self.story, part) == PartKind::Phase(Phase::Talk);
        (is_talk && self.story.latest.mode() == Mode::Table)
            .then(|| beats[beat].turn - beats[part.beats.start].turn + 1)
    }

    /// The seats of the log whose first move of a turn is told at this beat, and whose reasoning
    /// the reader may be shown. Reasoning holds all that its seat knows.
    pub fn reasoners(&self, beat: usize) -> Vec<usize> {
        let mut seats = Vec::from_iter(self.movers(beat).filter(|&seat| self.may_read(seat)));
        for earlier in (self.timeline.of_turn(self.timeline.beats[beat].turn).start..beat).rev() {
            if seats.is_empty() {
                break;
            }
            seats.retain(|&seat| self.movers(earlier).all(|shown| shown != seat));
        }
        seats
    }

    fn movers(&self, beat: usize) -> impl Iterator<Item = usize> {
        self.events(beat..beat + 1).filter_map(|event| match event {
            Event::Said { who, .. }
            | Event::Claimed { who, .. }
            | Event::Passed { who }
            | Event::Ready { who }
            | Event::FellBack { who, .. }
            | Event::Chose { who, .. }
            | Event::Ballot { voter: who, .. }
            | Event::Inspected { who, .. }
            | Event::Protected { who, .. } => self.story.latest.setup().seat(who),
            Event::Narrated { .. } | Event::NotTaken => Some(NARRATOR),
            _ => None,
        })
    }
}
