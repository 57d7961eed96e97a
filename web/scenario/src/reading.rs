//! Where the reader is in the story, and through whose eyes. Every view is a function of this.

use std::{ops::Range, sync::Arc};

use gyoji_scenario::{Event, KeyMoment, PartKind, Phase, Story, Timeline};

use crate::scene::{Scene, Sight, roster};

const BEAT_MS: u32 = 1800;
/// More for each byte that there is to read, up to a limit.
const BYTE_MS: u32 = 25;
const BYTES_MAX: usize = 600;
const SPEED_MAX: u32 = 4;
/// A day can be a thousand turns long. The scrubber reaches the rest.
const LINES_MAX: usize = 300;

#[derive(Clone)]
pub struct Reading {
    pub story: Arc<Story>,
    pub sight: Sight,
    pub timeline: Arc<Timeline>,
    /// The latest beat that the reader has been told.
    pub index: usize,
    /// The beat that the ring shows. It is earlier while the reader reads back, or reads down a whole talk.
    pub focus: usize,
    /// The beat that the last move brought to the top of the thread.
    pub anchor: usize,
    pub is_playing: bool,
    pub speed: u32,
    /// Counts the copies of the log that changed what had been told, and did not only add to it.
    pub edition: u32,
    /// The author's turns, until the reader asks for all.
    pub range: Option<(usize, usize)>,
}

impl Reading {
    /// Starts at the beginning, which gives nothing away.
    pub fn new(story: Arc<Story>, range: Option<(usize, usize)>) -> Self {
        let (sight, (index, focus, anchor, edition)) = (Sight::Onlooker, Default::default());
        let timeline = Arc::new(Timeline::new(&story, sight.eyes(&story)));
        let mut reading = Self {
            story,
            sight,
            timeline,
            index,
            focus,
            anchor,
            is_playing: false,
            speed: 1,
            edition,
            range,
        };
        reading.go_to(0);
        reading
    }

    pub fn scene(&self, beat: usize) -> Scene {
        Scene::new(self.story.clone(), self.timeline.clone(), self.sight, beat)
    }

    pub fn turn(&self) -> usize {
        self.timeline.beats[self.index].turn
    }

    /// The first and last beat that the reader can reach.
    pub fn bounds(&self) -> (usize, usize) {
        let (first, last) = self.range.unwrap_or((0, usize::MAX));
        let last = self.timeline.of_turn(last).end - 1;
        (self.timeline.of_turn(first).start.min(last), last)
    }

    /// The first and last turn that can be reached, if they are not all.
    pub fn excerpt(&self) -> Option<(usize, usize)> {
        let ((first, last), beats) = (self.bounds(), &self.timeline.beats);
        (last - first + 1 < beats.len()).then(|| (beats[first].turn, beats[last].turn))
    }

    /// The beats of the thread: the day's talk and what has followed it. It also says how many of
    /// the day's are left out before them.
    pub fn thread(&self) -> (Range<usize>, usize) {
        let (day, end) = (self.timeline.part_of(self.index).day, self.index + 1);
        let dawn = self
            .timeline
            .parts
            .iter()
            .find(|part| part.day == day)
            .map_or(0, |it| it.beats.start)
            .max(1);
        let first = dawn.max(self.bounds().0).max(end.saturating_sub(LINES_MAX));
        (first..end, first - dawn)
    }

    /// The parts that the calendar offers.
    pub fn calendar(&self) -> Vec<usize> {
        let (first, last) = self.bounds();
        let reached = if self.sight == Sight::Everything { usize::MAX } else { self.index };
        let is_in_range = |&part: &usize| {
            let beats = &self.timeline.parts[part].beats;
            beats.end > first && beats.start <= last
        };
        self.timeline.calendar(&self.story, reached).filter(is_in_range).collect()
    }

    pub fn key_moments(&self) -> Vec<KeyMoment> {
        let (first, last) = self.bounds();
        let mut moments =
            self.timeline.key_moments(&self.story, self.sight.eyes(&self.story), self.index);
        moments.retain(|moment| (first..=last).contains(&moment.beat));
        moments
    }

    /// How long the playback stays on this beat.
    pub fn pause_ms(&self) -> u32 {
        let bytes = match self.timeline.beats[self.index].event(&self.story) {
            Some(Event::Said { text, .. } | Event::Narrated { text } | Event::Scene { text }) => {
                text.len()
            }
            Some(Event::Ballot { .. } | Event::Tied { .. }) => 100,
            _ => 0,
        };
        (BEAT_MS + bytes.min(BYTES_MAX) as u32 * BYTE_MS) / self.speed
    }

    /// Which of its turn's beats the reader is at, counting from 1, unless it is the last.
    fn step(&self) -> Option<u32> {
        let beats = self.timeline.of_turn(self.turn());
        (self.index + 1 < beats.end).then(|| (self.index - beats.start + 1) as u32)
    }

    /// The moment, as the JSON of a `seek` event.
    pub fn describe(&self) -> String {
        let step = self.step().map_or("null".into(), |step| step.to_string());
        let seat = match self.sight {
            Sight::Onlooker => "null".into(),
            Sight::Seat(seat) => seat.to_string(),
            Sight::Everything => r#""all""#.into(),
        };
        format!(r#"{{"turn":{},"battle":null,"step":{step},"seat":{seat}}}"#, self.turn())
    }

    fn move_to(&mut self, index: usize) {
        let (first, last) = self.bounds();
        self.index = index.clamp(first, last);
        (self.focus, self.anchor) = (self.index, self.index);
        self.is_playing &= self.index < last;
    }

    pub fn go_to(&mut self, index: usize) {
        self.is_playing = false;
        self.move_to(index);
    }

    /// Tells the rest of a beat's part, and shows it from that beat. A talk is read from its top,
    /// while a count is taken in at a glance.
    pub fn read_from(&mut self, beat: usize) {
        let (beat, timeline) = (beat.min(self.timeline.last()), self.timeline.clone());
        let part = timeline.part_of(beat);
        self.go_to(part.beats.end - 1);
        self.anchor = beat.max(self.thread().0.start).min(self.index);
        if timeline.kind(&self.story, part) == PartKind::Phase(Phase::Talk) {
            self.focus = self.anchor;
        }
    }

    pub fn leap(&mut self, forward: bool) {
        let before = self.timeline.beats[self.index].part.saturating_sub(1);
        self.read_from(if forward {
            self.index + 1
        } else {
            self.timeline.parts[before].beats.start
        });
    }

    /// It starts from the line that the reader is looking at, or from the start if that is the last.
    pub fn play_or_pause(&mut self) {
        self.is_playing = !self.is_playing;
        if self.is_playing {
            self.move_to(if self.focus == self.bounds().1 { 0 } else { self.focus });
        }
    }

    pub fn play_on(&mut self) {
        self.move_to(self.index + 1);
    }

    pub fn change_speed(&mut self) {
        self.speed = if self.speed == SPEED_MAX { 1 } else { self.speed * 2 };
    }

    /// Keeps the moment, and the line in focus, as nearly as the new log and the new eyes allow.
    fn retell(&mut self, story: Arc<Story>, sight: Sight) {
        let timeline = Timeline::new(&story, sight.eyes(&story));
        let [index, focus] =
            [self.index, self.focus].map(|beat| timeline.nearest(&self.timeline.beats[beat]));
        (self.timeline, self.story, self.sight) = (Arc::new(timeline), story, sight);
        self.move_to(index);
        self.focus = focus.max(self.thread().0.start).min(self.index);
        self.anchor = self.focus;
    }

    pub fn look_through(&mut self, sight: Sight) {
        self.retell(self.story.clone(), sight);
    }

    /// Moves to a later copy of the log. Only a reader at the latest moment is carried along.
    pub fn update(&mut self, story: Arc<Story>) {
        let disclosed = |story: &Story| {
            let chapters = story.chapters.iter().take(self.story.chapters.len());
            chapters.filter(|chapter| chapter.transcript.is_some()).count()
        };
        let only_adds = story.history().starts_with(self.story.history())
            && disclosed(&story) == disclosed(&self.story);
        self.edition += u32::from(!only_adds);
        let was_at_latest = self.focus == self.timeline.last();
        self.retell(story, self.sight);
        if was_at_latest {
            self.move_to(usize::MAX);
        }
    }

    /// Goes where the page's author asks, or as near as the story allows. `seat` is as the loader gives it.
    pub fn show(
        &mut self,
        turn: Option<u32>,
        step: Option<u32>,
        seat: Option<u32>,
        is_running: bool,
    ) {
        let sight = match seat {
            Some(u32::MAX) => Sight::Everything,
            Some(seat) if (seat as usize) < roster(&self.story).len() => Sight::Seat(seat as usize),
            _ => Sight::Onlooker,
        };
        let keeps_moment = (turn, step) == (Some(self.turn() as u32), self.step());
        if sight != self.sight {
            self.look_through(sight);
        }
        let index = match turn.map(|turn| self.timeline.of_turn(turn as usize)) {
            // A step is counted as the eyes see it, so with other eyes it might be a later one.
            _ if keeps_moment && step.is_some() => self.index,
            Some(beats) => {
                beats.start
                    + step.map_or(beats.len(), |step| (step as usize).max(1).min(beats.len()))
                    - 1
            }
            None if is_running && self.range.is_none() => usize::MAX,
            None => 0,
        };
        // A page that only echoes the reader's own moment must not stop the playback, or scroll the thread.
        if index != self.index {
            self.is_playing &= keeps_moment;
            self.move_to(index);
        }
    }
}

/// How far down a scrolling thread the reader is looking, from 0 to 1. It is about a third, but
/// must reach the first line at the top and the last at the bottom.
pub fn eye_level(scrolled: f64, scrollable: f64, height: f64) -> f64 {
    const USUAL: f64 = 0.35;
    let ramp = (height.min(scrollable) / 2.0).max(1.0);
    USUAL * (scrolled / ramp).min(1.0)
        + (1.0 - USUAL) * (1.0 - (scrollable - scrolled) / ramp).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use gyoji_core::{Pins, replay, unpack};
    use gyoji_scenario::Play;

    use super::*;
    use crate::deeds::{Deed, deeds, tally};

    /// The sample's header and first turns. It has seven rounds of talk, and then a vote.
    fn night_mail(turns: usize) -> Arc<Story> {
        let log =
            unpack(include_bytes!("../../../examples/logs/six-models-werewolf.jsonl.gz")).unwrap();
        let records =
            Vec::from_iter(log.split_inclusive(|&byte| byte == b'\n').take(turns + 1)).concat();
        Arc::new(Story::new(&replay::<Play>(&records, &Pins::default())).unwrap())
    }

    fn whole() -> Reading {
        Reading::new(night_mail(99), None)
    }

    #[test]
    fn a_talk_is_read_from_its_top_and_the_thread_keeps_it_through_the_vote() {
        let mut reading = whole();
        assert!(reading.thread().0.is_empty());
        reading.leap(true);
        assert_eq!((reading.turn(), reading.focus, reading.anchor), (7, 1, 1));
        let vote = reading.index + 1;
        reading.leap(true);
        assert_eq!(
            (reading.focus, reading.anchor, reading.thread()),
            (vote + 2, vote, (1..vote + 3, 0))
        );
        let scene = reading.scene(reading.index);
        assert_eq!(tally(scene.so_far())[1], ("odile", vec!["pia"]));
        assert_eq!(deeds(&scene)[&(Deed::Vote, "lazlo")], "pia");
        assert!(scene.is_gone("pia") && scene.roles.is_empty() && scene.ending().is_none());
        reading.leap(true);
        assert_eq!(reading.scene(reading.index).roles["pia"], "vampire");
    }

    #[test]
    fn every_moment_is_shown_again_by_its_own_description() {
        for seat in [None, Some(3), Some(u32::MAX)] {
            let (mut reader, mut linked) = (whole(), whole());
            reader.show(None, None, seat, false);
            for index in 0..=reader.timeline.last() {
                reader.go_to(index);
                linked.show(Some(reader.turn() as u32), reader.step(), seat, false);
                assert_eq!((linked.index, linked.describe()), (index, reader.describe()));
            }
        }
    }

    #[test]
    fn an_echo_of_the_moment_stops_no_playback_and_moves_no_focus() {
        let mut reading = whole();
        reading.leap(true);
        reading.show(Some(7), None, None, false);
        assert_eq!(reading.focus, 1);
        reading.play_or_pause();
        reading.show(Some(1), Some(1), None, false);
        assert_eq!((reading.index, reading.is_playing), (1, true));
        reading.show(Some(2), None, None, false);
        assert!(!reading.is_playing);
    }

    #[test]
    fn a_live_game_carries_along_only_a_reader_who_is_looking_at_its_latest_line() {
        for (focus, turn) in [(13, 3), (12, 2)] {
            let mut reading = Reading::new(night_mail(2), None);
            reading.show(None, None, None, true);
            assert_eq!(reading.index, 13);
            reading.focus = focus;
            reading.update(night_mail(3));
            assert_eq!((reading.turn(), reading.edition), (turn, 0));
        }
    }

    #[test]
    fn a_range_bounds_the_reader_the_thread_and_the_moments() {
        let mut reading = Reading::new(night_mail(99), Some((2, 3)));
        assert_eq!((reading.index, reading.excerpt()), (8, Some((2, 3))));
        reading.leap(true);
        assert_eq!((reading.turn(), reading.thread()), (3, (8..20, 7)));
        assert_eq!((reading.calendar(), reading.key_moments().len()), (vec![1], 1));
    }

    #[test]
    fn the_eye_reaches_both_ends_of_a_thread_however_little_it_scrolls() {
        for scrollable in [10.0, 5000.0] {
            let levels =
                [0.0, 0.5, 1.0].map(|share| eye_level(share * scrollable, scrollable, 500.0));
            assert_eq!(levels, [0.0, 0.35, 1.0]);
        }
    }
}
