//! The moments of a game in order, and how a reader moves among them.

use gyoji_core::Game;
use gyoji_landwars::{Chapter, Seat, State, Story};

const BATTLE_MS: u32 = 900;
const TURN_MS: u32 = 2400;
const TICKS_APART: usize = 56;

/// Turn 0 is the start of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub turn: usize,
    pub step: Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// So many of the turn's attacks have been resolved. At 0, only the reinforcements have.
    Attacks(usize),
    End,
}

impl Moment {
    /// `attacks` is `None` for the end of the turn.
    pub fn new(turn: usize, attacks: Option<usize>) -> Self {
        Self { turn, step: attacks.map_or(Step::End, Step::Attacks) }
    }

    pub fn chapter(self, story: &Story) -> Option<&Chapter> {
        story.chapters.get(self.turn.checked_sub(1)?)
    }

    pub fn state(self, story: &Story) -> State {
        match (self.chapter(story), self.step) {
            (Some(chapter), Step::Attacks(attacks)) => chapter.state_after(attacks),
            _ => story.after(self.turn).state().clone(),
        }
    }
}

/// A game's moments, and a reader's place among them.
#[derive(Clone)]
pub struct Timeline {
    moments: Vec<Moment>,
    /// The author's turns, until the reader asks for all.
    range: Option<(usize, usize)>,
    pub index: usize,
    /// The seat through whose eyes the board is shown.
    pub eyes: Option<Seat>,
    pub is_playing: bool,
    pub speed: u32,
}

fn moments_of(story: &Story) -> Vec<Moment> {
    let mut moments = vec![Moment::new(0, None)];
    for (turn, chapter) in (1..).zip(&story.chapters) {
        let steps = (0..=chapter.attacks().count()).map(Step::Attacks).chain([Step::End]);
        moments.extend(steps.map(|step| Moment { turn, step }));
    }
    moments
}

impl Timeline {
    /// Starts at the latest moment, which is the one that the headline speaks of.
    pub fn new(story: &Story, range: Option<(usize, usize)>) -> Self {
        let moments = moments_of(story);
        let mut timeline =
            Self { moments, range, index: 0, eyes: None, is_playing: false, speed: 1 };
        timeline.settle(usize::MAX);
        timeline
    }

    pub fn moment(&self) -> Moment {
        self.moments[self.index]
    }

    /// The index of a moment, or of the nearest that there is.
    pub fn find(&self, wanted: Moment) -> usize {
        self.moments.partition_point(|&moment| moment < wanted).min(self.moments.len() - 1)
    }

    /// The first and last index that the reader can reach.
    pub fn bounds(&self) -> (usize, usize) {
        let latest = self.moments[self.moments.len() - 1].turn;
        let (first, last) = self.range.unwrap_or((0, latest));
        let first = self.find(Moment::new(first.min(latest), Some(0)));
        (first, self.find(Moment::new(last, None)))
    }

    /// The first and last turn that can be reached, if they are not all.
    pub fn excerpt(&self) -> Option<(usize, usize)> {
        let (first, last) = self.bounds();
        (last - first + 1 < self.moments.len())
            .then(|| (self.moments[first].turn, self.moments[last].turn))
    }

    /// The turns that end within the bounds, with how far along them each does, in thousandths.
    /// A turn is left out if its number would touch that of the next.
    pub fn turn_ends(&self) -> Vec<(usize, usize)> {
        let (first, last) = self.bounds();
        let along = |index: usize| ((index - first) * 1000).checked_div(last - first).unwrap_or(0);
        let ends = (first..=last).rev().filter(|&index| self.moments[index].step == Step::End);
        let mut ends = Vec::from_iter(ends.map(|index| (self.moments[index].turn, along(index))));
        ends.dedup_by(|earlier, later| later.1 - earlier.1 < TICKS_APART);
        ends
    }

    /// How long the present moment stays while the game plays.
    pub fn pause_ms(&self) -> u32 {
        let is_between_turns = self.moment().step == Step::End && self.index > 0;
        (if is_between_turns { TURN_MS } else { BATTLE_MS }) / self.speed
    }

    fn settle(&mut self, index: usize) {
        let (first, last) = self.bounds();
        self.index = index.clamp(first, last);
        // A seat sees the board once a turn, and never between battles.
        while self.eyes.is_some() && self.moment().step != Step::End {
            self.index += 1;
        }
        self.is_playing &= self.index < last;
    }

    /// Takes a later copy of the log. Only a reader at the latest moment is carried along.
    pub fn extend(&mut self, story: &Story) {
        let (moment, was_at_latest) = (self.moment(), self.index == self.moments.len() - 1);
        self.moments = moments_of(story);
        self.settle(if was_at_latest { usize::MAX } else { self.find(moment) });
    }

    /// Goes where the page's author asks. A page that only echoes the reader's own moment does not
    /// stop the playback.
    pub fn show(&mut self, moment: Option<Moment>, eyes: Option<Seat>) {
        let index = match moment {
            Some(moment) => self.find(moment),
            None if self.range.is_some() => 0,
            None => self.moments.len() - 1,
        };
        self.is_playing &= index == self.index;
        self.eyes = eyes;
        self.settle(index);
    }

    pub fn show_all_turns(&mut self) {
        self.range = None;
    }

    pub fn go_to(&mut self, index: usize) {
        self.is_playing = false;
        self.settle(index);
    }

    /// Goes to a moment that the reader chose, even if the author's turns or a seat's view lack it.
    pub fn visit(&mut self, moment: Moment) {
        let (index, (first, last)) = (self.find(moment), self.bounds());
        self.range.take_if(|_| !(first..=last).contains(&index));
        self.eyes.take_if(|_| moment.step != Step::End);
        self.go_to(index);
    }

    pub fn look_through(&mut self, eyes: Option<Seat>) {
        self.eyes = eyes;
        self.settle(self.index);
    }

    pub fn leap(&mut self, forward: bool) {
        let Moment { turn, step } = self.moment();
        let turn =
            if forward { turn + usize::from(step == Step::End) } else { turn.saturating_sub(1) };
        self.go_to(self.find(Moment::new(turn, None)));
    }

    pub fn step(&mut self, forward: bool) {
        match self.eyes {
            Some(_) => self.leap(forward),
            None => self.go_to(if forward { self.index + 1 } else { self.index.saturating_sub(1) }),
        }
    }

    pub fn play_on(&mut self) {
        self.settle(self.index + 1);
    }

    /// At the end, it plays from the start.
    pub fn play_or_pause(&mut self) {
        self.is_playing = !self.is_playing;
        self.settle(if self.is_playing && self.index == self.bounds().1 { 0 } else { self.index });
    }

    pub fn change_speed(&mut self) {
        self.speed = if self.speed == 4 { 1 } else { self.speed * 2 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::six_models;

    fn after(turns: usize) -> Story {
        let mut story = six_models();
        story.chapters.truncate(turns);
        story
    }

    fn at(turn: usize, attacks: Option<usize>) -> Timeline {
        let mut timeline = Timeline::new(&six_models(), None);
        timeline.show(Some(Moment::new(turn, attacks)), None);
        timeline
    }

    #[test]
    fn a_leap_on_finishes_the_turn_and_a_leap_back_goes_to_the_end_of_the_last() {
        for (from, forward, to) in [(Some(2), true, 3), (None, true, 4), (Some(2), false, 2)] {
            let mut timeline = at(3, from);
            timeline.leap(forward);
            assert_eq!(timeline.moment(), Moment::new(to, None));
        }
    }

    #[test]
    fn a_moment_that_the_game_lacks_gives_the_nearest() {
        assert_eq!(at(1, Some(99)).moment(), Moment::new(1, None));
        assert_eq!(at(99, Some(1)).moment(), Moment::new(12, None));
    }

    #[test]
    fn the_state_follows_the_attacks() {
        let story = six_models();
        let captures =
            |attacks| Moment::new(1, attacks).state(&story).standings(Seat::ALL)[0].captures;
        assert_eq!([Some(0), Some(1), None].map(captures), [0, 1, 1]);
    }

    #[test]
    fn a_seat_sees_only_the_ends_of_turns_until_the_reader_chooses_a_battle() {
        let mut timeline = at(3, Some(2));
        timeline.look_through(Some(Seat::ALL[1]));
        assert_eq!(timeline.moment(), Moment::new(3, None));
        timeline.step(false);
        assert_eq!(timeline.moment(), Moment::new(2, None));
        timeline.visit(Moment::new(5, Some(3)));
        assert_eq!((timeline.moment(), timeline.eyes), (Moment::new(5, Some(3)), None));
    }

    #[test]
    fn the_authors_turns_hold_until_the_reader_chooses_another() {
        let mut timeline = Timeline::new(&six_models(), Some((4, 6)));
        timeline.show(None, None);
        assert_eq!(
            (timeline.moment(), timeline.excerpt()),
            (Moment::new(4, Some(0)), Some((4, 6)))
        );
        timeline.go_to(usize::MAX);
        assert_eq!(timeline.moment(), Moment::new(6, None));
        assert_eq!(timeline.turn_ends().first(), Some(&(6, 1000)));
        let mut asked_for_all = timeline.clone();
        asked_for_all.show_all_turns();
        timeline.visit(Moment::new(7, None));
        assert_eq!([timeline.excerpt(), asked_for_all.excerpt()], [None, None]);
        assert_eq!(timeline.moment().turn, 7);
    }

    #[test]
    fn play_starts_again_from_the_end_and_stops_there() {
        let mut timeline = Timeline::new(&after(1), None);
        timeline.play_or_pause();
        timeline.change_speed();
        let mut pauses = Vec::new();
        while timeline.is_playing {
            pauses.push(timeline.pause_ms());
            timeline.play_on();
        }
        assert_eq!((pauses, timeline.moment()), (vec![450; 3], Moment::new(1, None)));
    }

    #[test]
    fn an_echo_of_the_moment_does_not_stop_play_but_another_moment_does() {
        let mut timeline = at(2, Some(1));
        timeline.play_or_pause();
        timeline.show(Some(Moment::new(2, Some(1))), None);
        assert!(timeline.is_playing);
        timeline.show(Some(Moment::new(5, None)), None);
        assert!(!timeline.is_playing);
    }

    #[test]
    fn a_new_turn_carries_along_only_a_reader_at_the_latest() {
        let mut following = Timeline::new(&after(3), None);
        let mut behind = following.clone();
        behind.step(false);
        let place = behind.moment();
        [&mut following, &mut behind].into_iter().for_each(|it| it.extend(&after(5)));
        assert_eq!([following.moment(), behind.moment()], [Moment::new(5, None), place]);
        behind.extend(&after(0));
        assert_eq!(behind.moment(), Moment::new(0, None));
    }
}
