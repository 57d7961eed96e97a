//! A game in five or six moments.
//!
//! A reader who has not asked for everything must learn nothing from them. So they are
//! chosen from the [calendar](Timeline::calendar) alone, and each has fixed words until the reader
//! gets there. Only [`Eyes::Everything`] is given those on which the game turned.

use gyoji_core::{Message, message};

use crate::{Event, Eyes, Part, PartKind, Phase, Story, Timeline, teller::Teller, turning_points};

const MOMENTS_MAX: usize = 6;
/// With the first words and the end, these make six.
const VOTES_MAX: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyMoment {
    /// Into the timeline's beats.
    pub beat: usize,
    pub words: Message,
}

impl Timeline {
    /// In order, for a reader who is at the beat `reached`. A very short game has fewer than five.
    pub fn key_moments(&self, story: &Story, eyes: Eyes<'_>, reached: usize) -> Vec<KeyMoment> {
        let sees_all = eyes == Eyes::Everything;
        let teller = Teller { story, timeline: self, eyes };
        let landmarks = self.landmarks(story).into_iter().map(|landmark| {
            let account =
                (sees_all || landmark.beat <= reached).then(|| teller.account(landmark.beat));
            KeyMoment { beat: landmark.beat, words: account.flatten().unwrap_or(landmark.words) }
        });
        let telling = if sees_all { turning_points::find(&teller) } else { Vec::new() };
        let mut moments = Vec::<KeyMoment>::new();
        for moment in telling.into_iter().chain(landmarks) {
            if moments.len() < MOMENTS_MAX
                && moments.iter().all(|chosen| chosen.beat != moment.beat)
            {
                moments.push(moment);
            }
        }
        moments.sort_by_key(|moment| moment.beat);
        moments
    }

    /// The places that the calendar implies before the game is read, the most wanted first.
    fn landmarks(&self, story: &Story) -> Vec<KeyMoment> {
        let parts = Vec::from_iter(self.calendar(story, 0).map(|index| &self.parts[index]));
        let of_kind = |kind| {
            Vec::from_iter(parts.iter().copied().filter(|part| self.kind(story, part) == kind))
        };
        let at = |beat, words| KeyMoment { beat, words };
        let ends = of_kind(PartKind::Ending).into_iter();
        let mut landmarks = Vec::from_iter(
            ends.map(|part| at(part.beats.start, message!("scenario.moment.end", "How it ends."))),
        );
        if !story.has_votes() {
            let goes_on = || message!("scenario.moment.goes_on", "The story goes on.");
            let start = (self.last() > 0)
                .then(|| at(1, message!("scenario.moment.begins", "The story begins.")));
            let fifths = (1..5).map(|fifths| self.last() * fifths / 5).filter(|&beat| beat > 0);
            landmarks.extend(start.into_iter().chain(fifths.map(|beat| at(beat, goes_on()))));
            return landmarks;
        }

        let [talks, votes, nights] =
            [Phase::Talk, Phase::Vote, Phase::Night].map(|it| of_kind(PartKind::Phase(it)));
        let count = |part: &Part| {
            let is_count = |&beat: &usize| {
                matches!(self.beats[beat].event(story), Some(Event::Counted { .. }))
            };
            part.beats.clone().find(is_count).unwrap_or(part.beats.end - 1)
        };
        let first_words = |part: &&Part| {
            at(part.beats.start, message!("scenario.moment.first_words", "The first words."))
        };
        landmarks.extend(talks.first().map(first_words));
        let vote = |part: &Part| {
            at(count(part), message!("scenario.moment.vote", "The votes are counted."))
        };
        landmarks.extend(spread(&votes, VOTES_MAX).map(vote));
        let night = |part: &&Part| {
            at(count(part), message!("scenario.moment.night", "What the night brings."))
        };
        landmarks.extend(nights.iter().map(night));
        for talk in talks.iter().rev() {
            let is_speech = |&beat: &usize| {
                matches!(
                    self.beats[beat].event(story),
                    Some(Event::Said { .. } | Event::Narrated { .. })
                )
            };
            let speeches = Vec::from_iter(talk.beats.clone().filter(is_speech));
            let Some(last) = speeches.len().checked_sub(1) else { continue };
            landmarks.extend([
                at(
                    speeches[last / 2],
                    message!("scenario.moment.mid_talk", "Halfway through the talk."),
                ),
                at(
                    speeches[last / 4],
                    message!("scenario.moment.early_talk", "Early in the talk."),
                ),
                at(speeches[last], message!("scenario.moment.late_talk", "Late in the talk.")),
            ]);
        }
        landmarks
    }
}

/// Up to `most` of them, evenly apart, with the first and the last.
fn spread<T: Copy>(all: &[T], most: usize) -> impl Iterator<Item = T> {
    let taken = most.min(all.len());
    (0..taken).map(move |index| all[index * (all.len() - 1) / (taken - 1).max(1)])
}
